//! The hero's health, on the screen.

use destructure_engine::prelude::*;

use crate::play::View;
use crate::plugin::Plugin;

const ICONS: [SpriteId; 2] = [SpriteId::named("heart/full"), SpriteId::named("heart/empty")];

/// Shows the hero's health in the top left corner, with the sprites `heart/full` and `heart/empty`.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Hearts;

impl Plugin for Hearts {
    fn draw(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let (health, mut ui) = (view.hero.health, canvas.ui(view.style.font));
        ui.icons(Vec2::px(6, 5), Vec2::px(10, 0), health.left(), health.most(), ICONS);
    }
}
