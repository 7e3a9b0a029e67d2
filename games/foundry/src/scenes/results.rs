//! The end of a stage that is won.

use destructure_kit::prelude::*;

use super::ending::Ending;
use super::style::{self, BEAT, STYLE, Time};
use super::{Next, Screen};
use crate::assets::sprites;
use crate::campaign::Campaign;
use crate::feedback::fireworks;

/// A jump that was meant for the stage must not dismiss its result.
const DEAF_TICKS: u32 = 45;
/// A bare level starts again by itself after this long.
const BARE_TICKS: u32 = 150;

#[derive(Clone, State)]
pub struct Cleared {
    seconds: u16,
    is_record: bool,
    ticks: u32,
}

impl Cleared {
    pub fn begin(cx: &mut Context, campaign: &mut Campaign) -> Self {
        let seconds = u16::try_from(campaign.played_for() / 60).unwrap_or(u16::MAX);
        Self { seconds, is_record: !campaign.is_bare() && campaign.record(cx, seconds), ticks: 0 }
    }

    pub fn tick(&mut self, cx: &mut Context, campaign: &mut Campaign) -> Next {
        for hero in campaign.stage.heroes_mut().filter(|hero| hero.character.is_grounded()) {
            hero.pose.get_or_insert(Animator::new(sprites::HERO_WIN)).advance();
        }
        self.ticks = self.ticks.wrapping_add(1);
        fireworks(cx);
        let is_dismissed = self.ticks > DEAF_TICKS && style::is_dismissed(cx);
        let is_over = is_dismissed || campaign.is_bare() && self.ticks > BARE_TICKS;
        is_over.then(|| match () {
            () if campaign.is_bare() => Screen::Play.go(),
            () if campaign.is_at_last_stage() => Screen::Ending(Ending::new()).go(),
            () => Screen::select(campaign).go(),
        })
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas) {
        STYLE.ui(canvas, |ui| {
            ui.panel(Rect::px(56, 24, 128, 56));
            if self.ticks > BEAT {
                STYLE.heading(ui, 31, "STAGE CLEAR");
            }
            let caption = if self.is_record { "New best" } else { "Time" };
            if self.ticks > 4 * BEAT {
                style::line(ui, 46, format_args!("{caption} {}", Time(self.seconds)));
            }
            if self.ticks > DEAF_TICKS {
                style::prompt(ui, 61, self.ticks);
            }
        });
    }
}
