//! What is drawn over a stage as it is played.

use destructure_kit::prelude::*;

use crate::assets::{fonts, points, sprites};

const BOSS_COLOUR: Colour = Colour::rgb(248, 168, 40);
/// From one row of hearts to the next, and from a player's head to them.
const ROW: Vec2 = Vec2::px(0, 10);
const INDENT: Vec2 = Vec2::px(10, 0);
/// From a head's corner to its origin, in the middle of its bottom edge.
const HEAD: Vec2 = Vec2::px(4, 8);
/// Where on the screen the head of a partner who is off it can be.
const RIM: Rect = Rect::px(6, 54, 228, 104);

/// The places of the hearts and the lives, which are too slow to look up on every frame.
#[derive(Clone, Default, State)]
pub struct Hud([Vec2; 2]);

impl Hud {
    pub fn read_places(&mut self, assets: &Pack) {
        self.0 = [points::HUD_HEALTH, points::HUD_LIVES].map(|id| assets.point(id));
    }

    #[inline(never)]
    pub fn show(&self, hero: &Hero, is_alone: bool, boss: Option<Health>, canvas: &mut Canvas) {
        let corner = canvas.view().min + if is_alone { Vec2::ZERO } else { INDENT };
        // These are shown all the time, and one sprite costs much less than icons and text.
        let mut gauge = |art, place: Vec2, count: u8| {
            let sprite = Sprite::new(art).at(corner + place).ticks(count.into());
            canvas.draw(sprite.depth(Depth::Front).essential());
        };
        gauge(sprites::HEARTS_COUNT, self.0[0], hero.health.left());
        if let Some(lives) = hero.lives {
            gauge(sprites::LIVES_COUNT, self.0[1], lives);
        }
        if let Some(health) = boss {
            let bar = Rect::new(canvas.assets().point(points::HUD_BOSS), Vec2::px(86, 7));
            canvas.ui(fonts::TEXT).coloured(BOSS_COLOUR).bar(bar, health.left(), health.most());
        }
    }

    /// Whose the hearts are; each partner's, under those; and which way he is, if he is off the screen.
    #[inline(never)]
    pub fn show_party(&self, view: &View, canvas: &mut Canvas) {
        let (screen, viewer) = (canvas.view(), view.hero.player());
        let mut draw = |sprite: Sprite| canvas.draw(sprite.depth(Depth::Front));
        let head = |hero: &Hero| hero.coloured(Sprite::new(sprites::HERO_HEAD));
        let mut row = screen.min + self.0[0];
        draw(head(view.hero).at(row + HEAD));
        for player in Player::ALL.into_iter().filter(|&it| it != viewer) {
            let Some(hero) = view.heroes().find(|it| it.player() == player) else { continue };
            row += ROW;
            draw(head(hero).at(row + HEAD));
            draw(
                Sprite::new(sprites::HEARTS_COUNT)
                    .at(row + INDENT)
                    .ticks(hero.health.left().into()),
            );
            if hero.is_active() && !hero.character.rect().overlaps(screen) {
                let (Rect { min, max }, Vec2 { x, y }) = (RIM.moved(screen.min), hero.centre());
                draw(head(hero).at(Vec2::new(x.clamp(min.x, max.x), y.clamp(min.y, max.y))));
            }
        }
    }
}

impl Plugin for Hud {}
