use destructure_kit::prelude::*;

use super::style::{self, BEAT, STYLE, Time};
use super::{Next, Screen};
use crate::assets::{fonts, sounds};
use crate::campaign::Campaign;
use crate::feedback::{fireworks, quietly};

const STORY: &str = "The furnace goes out with a sigh, and one by one the pistons stop.\x0C\
    For the first time in years, a crate leaves the works the same shape as it went in.\x0C\
    Well. Nearly the same shape.";

#[derive(Clone, State)]
pub struct Ending {
    dialogue: Dialogue,
    told_for: u32,
}

impl Ending {
    pub const fn new() -> Self {
        Self { dialogue: Dialogue::new(fonts::TEXT, Rect::px(24, 12, 192, 52)), told_for: 0 }
    }

    pub const fn is_told(&self) -> bool {
        self.dialogue.is_closed()
    }

    pub fn tick(&mut self, cx: &mut Context) -> Next {
        if self.is_told() {
            self.told_for = self.told_for.wrapping_add(1);
            fireworks(cx);
            return style::is_dismissed(cx).then(|| Screen::Title(Menu::new()).go());
        }
        match self.dialogue.tick(cx.any_pad(), &cx.assets, STORY)? {
            DialogueEvent::Typed if cx.ticks() & 3 != 0 => {}
            DialogueEvent::Typed => cx.audio.play(quietly(sounds::MENU_MOVE)),
            _ => cx.audio.play(sounds::MENU_ACCEPT),
        }
        None
    }

    #[inline(never)]
    pub fn draw(&self, campaign: &Campaign, canvas: &mut Canvas) {
        STYLE.ui(canvas, |ui| {
            if !self.is_told() {
                return ui.dialogue(&self.dialogue, STORY);
            }
            let total = campaign.records.best.into_iter().flatten().fold(0, u16::saturating_add);
            ui.panel(Rect::px(48, 12, 144, 68));
            STYLE.heading(ui, 19, "THE END");
            if self.told_for > 4 * BEAT {
                style::line(ui, 34, "Thanks for playing!");
            }
            if self.told_for > 8 * BEAT {
                style::line(ui, 46, format_args!("Best total {}", Time(total)));
                style::prompt(ui, 61, self.told_for);
            }
        });
    }
}
