//! What is drawn over a stage as it is played.

use destructure_engine::prelude::*;

use crate::assets::{fonts, points, sprites};
use crate::enemies::BOSS_HEALTH;
use crate::hero::HEARTS;
use crate::stage::Stage;

const BOSS_COLOUR: Colour = Colour::rgb(248, 168, 40);

pub fn draw(stage: &Stage, canvas: &mut Canvas) {
    let Some(hero) = stage.hero() else { return };
    let assets = *canvas.assets();
    let mut ui = canvas.ui(fonts::TEXT);
    let hearts = [sprites::HUD_HEALTH_FULL, sprites::HUD_HEALTH_EMPTY];
    ui.icons(assets.point(points::HUD_HEALTH), Vec2::px(8, 0), hero.health, HEARTS, hearts);
    if let Some(lives) = stage.lives() {
        let at = assets.point(points::HUD_LIVES);
        ui.sprite(Sprite::new(sprites::HUD_HEAD).at(at));
        ui.label(at + Vec2::px(10, -2), char::from(b'0' + lives));
    }
    if let Some(health) = stage.site().enemies.boss_health() {
        let bar = Rect::new(assets.point(points::HUD_BOSS), Vec2::px(86, 7));
        ui.coloured(BOSS_COLOUR).bar(bar, health, BOSS_HEALTH);
    }
}
