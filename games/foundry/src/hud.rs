//! What is drawn over a stage as it is played.

use destructure_kit::prelude::*;

use crate::assets::{fonts, points, sprites};

const BOSS_COLOUR: Colour = Colour::rgb(248, 168, 40);

#[inline(never)]
pub fn draw(boss: Option<Health>, view: &View, canvas: &mut Canvas) {
    let (assets, corner) = (*canvas.assets(), canvas.view().min);
    // These are shown all the time, and one sprite costs much less than icons and text.
    let mut gauge = |art, place, count: u8| {
        let sprite = Sprite::new(art).at(corner + assets.point(place)).ticks(count.into());
        canvas.draw(sprite.depth(Depth::Front).essential());
    };
    gauge(sprites::HEARTS_COUNT, points::HUD_HEALTH, view.hero.health.left());
    if let Some(lives) = view.hero.lives {
        gauge(sprites::LIVES_COUNT, points::HUD_LIVES, lives);
    }
    if let Some(health) = boss {
        let bar = Rect::new(assets.point(points::HUD_BOSS), Vec2::px(86, 7));
        canvas.ui(fonts::TEXT).coloured(BOSS_COLOUR).bar(bar, health.left(), health.most());
    }
}
