use destructure_engine::prelude::*;

use super::options::Options;
use super::{Destination, style};
use crate::assets::sounds;
use crate::campaign::Campaign;

#[derive(Clone, Default, State)]
pub struct Pause {
    menu: Menu,
    options: Option<Options>,
    is_over: bool,
}

impl Pause {
    pub fn begin(cx: &mut Context) -> Self {
        cx.world.set_paused(true);
        cx.audio.play(sounds::PAUSE);
        Self::default()
    }

    fn items(campaign: &Campaign) -> [&'static str; 4] {
        let last = if campaign.is_bare() { "Restart level" } else { "Leave stage" };
        ["Resume", "Last checkpoint", "Options", last]
    }

    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Option<Destination> {
        if self.options.is_some() {
            self.options.take_if(|options| options.tick(cx, campaign));
            return None;
        }
        let event = style::tick_menu(cx, &mut self.menu, Self::items(campaign).len())?;
        match event {
            _ if cx.pad().pressed(Button::Start) => self.is_over = true,
            MenuEvent::Chosen(0) | MenuEvent::Cancelled => self.is_over = true,
            MenuEvent::Chosen(1) => return Some(Destination::Checkpoint),
            MenuEvent::Chosen(2) => self.options = Some(Options::default()),
            MenuEvent::Chosen(_) if campaign.is_bare() => return Some(Destination::Stage),
            MenuEvent::Chosen(_) => return Some(Destination::Select),
            _ => {}
        }
        None
    }

    pub const fn is_over(&self) -> bool {
        self.is_over
    }

    #[inline(never)]
    pub fn draw(&self, campaign: &Campaign, canvas: &mut Canvas) {
        style::ui(canvas, |ui| {
            if let Some(options) = &self.options {
                return options.draw(campaign, ui);
            }
            ui.panel(Rect::px(56, 32, 128, 88));
            style::heading(ui, 39, "PAUSED");
            ui.menu(Rect::px(64, 58, 112, 56), &self.menu, Self::items(campaign));
        });
    }
}
