//! The hero's health, on the screen.

use destructure_engine::prelude::*;

use crate::play::View;
use crate::plugin::Plugin;

const ICONS: [SpriteId; 2] = [SpriteId::named("heart/full"), SpriteId::named("heart/empty")];

/// Shows the hero's health in the top left corner, with the sprites `heart/full` and `heart/empty` of
/// up to 10×10 px; and under it his lives, if they are counted.
#[derive(Clone, Default, State)]
#[non_exhaustive]
pub struct Hearts;

impl Plugin for Hearts {
    #[inline(never)]
    fn draw_ui(&self, view: &View<'_, '_>, canvas: &mut Canvas<'_>) {
        let (health, mut ui) = (view.hero.health, canvas.ui(view.style.font));
        ui.icons(Vec2::px(10, 13), Vec2::px(10, 0), health.left(), health.most(), ICONS);
        if let Some(lives) = view.hero.lives.filter(|_| !view.is_hidden) {
            ui.label(Vec2::px(6, 15), format_args!("x{lives}"));
        }
    }
}
