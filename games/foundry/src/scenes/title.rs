use destructure_engine::prelude::*;

use super::options::Options;
use super::{Destination, style};
use crate::assets::{points, sprites};
use crate::campaign::Campaign;
use crate::stage::Stage;

const ITEMS: [&str; 2] = ["Start", "Options"];

#[derive(Clone, Default, State)]
pub struct Title {
    menu: Menu,
    options: Option<Options>,
}

impl Title {
    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Option<Destination> {
        if self.options.is_some() {
            self.options.take_if(|options| options.tick(cx, campaign));
            return None;
        }
        match style::tick_menu(cx, &mut self.menu, ITEMS.len())? {
            MenuEvent::Chosen(0) => return Some(Destination::Select),
            MenuEvent::Chosen(_) => self.options = Some(Options::default()),
            _ => {}
        }
        None
    }

    #[inline(never)]
    pub fn draw(&self, campaign: &Campaign, stage: &Stage, canvas: &mut Canvas) {
        style::pose(canvas, stage, sprites::HERO_IDLE);
        let [logo, menu] =
            [points::MENUS_LOGO, points::MENUS_TITLE].map(|id| canvas.assets().point(id));
        style::ui(canvas, |ui| {
            if let Some(options) = &self.options {
                return options.draw(campaign, ui);
            }
            ui.sprite(Sprite::new(sprites::LOGO).at(logo));
            if stage.site().is_hidden() {
                return;
            }
            ui.menu(Rect::new(menu, Vec2::px(72, 28)), &self.menu, ITEMS);
            if campaign.save_is_newer {
                let warning =
                    "This save is from a newer Foundry.\nErase it in Options to save again.";
                style::line(ui, 134, warning);
            }
        });
    }
}
