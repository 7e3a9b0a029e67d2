use destructure_kit::prelude::*;

use super::style::{self, STYLE};
use crate::assets::{points, sprites};
use crate::campaign::Campaign;

pub const ITEMS: [&str; 3] = ["Start", "Options", "Play together"];

#[inline(never)]
pub fn draw(menu: &Menu, campaign: &Campaign, canvas: &mut Canvas) {
    let [logo, at] = [points::MENUS_LOGO, points::MENUS_TITLE].map(|id| canvas.assets().point(id));
    STYLE.ui(canvas, |ui| {
        ui.sprite(Sprite::new(sprites::LOGO).at(logo));
        if !campaign.stage.is_hidden() {
            ui.menu(Rect::new(at, Vec2::px(104, 42)), menu, ITEMS);
            if campaign.save_is_newer {
                let warning =
                    "This save is from a newer Foundry.\nErase it in Options to save again.";
                style::line(ui, 134, warning);
            }
        }
    });
}
