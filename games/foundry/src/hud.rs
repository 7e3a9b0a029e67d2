//! What is drawn over a stage as it is played.

use destructure_kit::prelude::*;

use crate::assets::{fonts, points, sprites};

const BOSS_COLOUR: Colour = Colour::rgb(248, 168, 40);
/// From one row of hearts to the next, and from a partner's head to his.
const ROW: Vec2 = Vec2::px(0, 10);
const INDENT: Vec2 = Vec2::px(10, 0);
/// From a head's corner to its origin, in the middle of its bottom edge.
const HEAD: Vec2 = Vec2::px(4, 8);
/// Where on the screen the head of a partner who is off it can be.
const RIM: Rect = Rect::px(6, 48, 228, 106);

/// The places of the hearts and the lives, which are too slow to look up on every frame.
#[derive(Clone, Default, State)]
pub struct Hud([Vec2; 2]);

impl Hud {
    pub fn read_places(&mut self, assets: &Pack) {
        self.0 = [points::HUD_HEALTH, points::HUD_LIVES].map(|id| assets.point(id));
    }

    #[inline(never)]
    pub fn show(&self, view: &View, boss: Option<Health>, canvas: &mut Canvas) {
        let (hero, corner) = (view.hero, canvas.view().min);
        // These are shown all the time, and one sprite costs much less than icons and text.
        let mut gauge = |art, place: Vec2, count: u8| {
            let sprite = Sprite::new(art).at(corner + place).ticks(count.into());
            canvas.draw(sprite.depth(Depth::Front).essential());
        };
        gauge(sprites::HEARTS_COUNT, self.0[0], hero.health.left());
        if let Some(lives) = hero.lives {
            gauge(sprites::LIVES_COUNT, self.0[1], lives);
        }
        if view.heroes().nth(1).is_some() && !view.is_hidden {
            self.show_partners(view, canvas);
        }
        if let Some(health) = boss {
            let bar = Rect::new(canvas.assets().point(points::HUD_BOSS), Vec2::px(86, 7));
            canvas.ui(fonts::TEXT).coloured(BOSS_COLOUR).bar(bar, health.left(), health.most());
        }
    }

    /// Each one's hearts, under the viewer's own, and which way he is if he is off the screen.
    #[inline(never)]
    fn show_partners(&self, view: &View, canvas: &mut Canvas) {
        let (screen, viewer) = (canvas.view(), view.hero.player());
        let mut draw = |sprite: Sprite| canvas.draw(sprite.depth(Depth::Front));
        for hero in view.heroes().filter(|hero| hero.player() != viewer) {
            let is_earlier =
                |it: &&Hero| it.player() != viewer && it.player().index() <= hero.player().index();
            let row = view.heroes().filter(is_earlier).count();
            let place = screen.min + self.0[0] + ROW * px(row as i32);
            let head = hero.coloured(Sprite::new(sprites::HERO_HEAD));
            draw(head.at(place + HEAD));
            draw(
                Sprite::new(sprites::HEARTS_COUNT)
                    .at(place + INDENT)
                    .ticks(hero.health.left().into()),
            );
            if hero.is_active() && !hero.character.rect().overlaps(screen) {
                let (Rect { min, max }, Vec2 { x, y }) = (RIM.moved(screen.min), hero.centre());
                draw(head.at(Vec2::new(x.clamp(min.x, max.x), y.clamp(min.y, max.y))));
            }
        }
    }
}

impl Plugin for Hud {}
