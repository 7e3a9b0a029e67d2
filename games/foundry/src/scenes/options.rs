use destructure_engine::prelude::*;

use super::style;
use crate::campaign::Campaign;
use crate::progress::Volume;

const MUSIC: usize = 0;
const EFFECTS: usize = 1;
const ERASE: usize = 2;
const ITEMS: usize = 4;

/// A panel over the title or the pause menu.
#[derive(Clone, Default, State)]
pub struct Options {
    menu: Menu,
    erasing: Erasing,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
enum Erasing {
    #[default]
    No,
    Asked,
    Done,
}

impl Options {
    /// True when it is closed.
    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> bool {
        let Some(event) = style::tick_menu(cx, &mut self.menu, ITEMS) else { return false };
        let was_asked = core::mem::take(&mut self.erasing) == Erasing::Asked;
        match event {
            MenuEvent::Adjusted(MUSIC, way) => campaign.progress.music.turn(way),
            MenuEvent::Adjusted(EFFECTS, way) => campaign.progress.effects.turn(way),
            MenuEvent::Chosen(ERASE) if was_asked => {
                campaign.erase(cx);
                self.erasing = Erasing::Done;
            }
            MenuEvent::Chosen(ERASE) => self.erasing = Erasing::Asked,
            MenuEvent::Chosen(_) | MenuEvent::Cancelled => {
                campaign.save(cx);
                return true;
            }
            _ => {}
        }
        campaign.progress.apply_volumes(cx);
        false
    }

    pub fn draw(&self, campaign: &Campaign, ui: &mut Ui) {
        let erase = match self.erasing {
            Erasing::No => "Erase progress",
            Erasing::Asked => "A again to erase",
            Erasing::Done => "Erased",
        };
        ui.panel(Rect::px(48, 32, 144, 88));
        style::heading(ui, 39, "OPTIONS");
        ui.menu(Rect::px(56, 58, 128, 56), &self.menu, ["Music", "Sounds", erase, "Back"]);
        for (y, volume) in [(61, campaign.progress.music), (73, campaign.progress.effects)] {
            ui.coloured(style::GOLD).bar(Rect::px(118, y, 66, 7), volume.0, Volume::LOUDEST);
        }
    }
}
