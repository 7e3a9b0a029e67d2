//! What is drawn over a stage as it is played.

use destructure_kit::prelude::*;

use crate::assets::{fonts, points, sprites};

const BOSS_COLOUR: Colour = Colour::rgb(248, 168, 40);

/// The places of the hearts and the lives, which are too slow to look up on every frame.
#[derive(Clone, Default, State)]
pub struct Hud([Vec2; 2]);

impl Hud {
    pub fn read_places(&mut self, assets: &Pack) {
        self.0 = [points::HUD_HEALTH, points::HUD_LIVES].map(|id| assets.point(id));
    }

    #[inline(never)]
    pub fn show(&self, hero: &Hero, boss: Option<Health>, canvas: &mut Canvas) {
        let corner = canvas.view().min;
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
}

impl Plugin for Hud {}
