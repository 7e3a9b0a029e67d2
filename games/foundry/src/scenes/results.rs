//! The two ways in which a stage ends.

use destructure_engine::prelude::*;

use super::Destination;
use super::style::{self, Time};
use crate::assets::{effects, sprites};
use crate::campaign::Campaign;
use crate::stage::Stage;

/// A jump that was meant for the stage must not dismiss its result.
const DEAF_TICKS: u32 = 45;
/// Lines come one after another, which also spreads the work of painting them.
pub const BEAT: u32 = 6;
/// A bare level starts again by itself after this long.
const BARE_TICKS: u32 = 150;

#[derive(Clone, State)]
pub struct Cleared {
    seconds: u16,
    is_record: bool,
    ticks: u32,
}

impl Cleared {
    pub fn begin(cx: &mut Context, campaign: &mut Campaign, stage: &Stage) -> Self {
        let seconds = u16::try_from(stage.played_for() / 60).unwrap_or(u16::MAX);
        Self { seconds, is_record: !campaign.is_bare() && campaign.record(cx, seconds), ticks: 0 }
    }

    pub fn tick(&mut self, cx: &mut Context, campaign: &Campaign) -> Option<Destination> {
        self.ticks = self.ticks.wrapping_add(1);
        fireworks(cx);
        let is_dismissed = self.ticks > DEAF_TICKS && style::is_dismissed(cx);
        if campaign.is_bare() {
            (is_dismissed || self.ticks > BARE_TICKS).then_some(Destination::Stage)
        } else if campaign.is_at_last_stage() {
            is_dismissed.then_some(Destination::Ending)
        } else {
            is_dismissed.then_some(Destination::Select)
        }
    }

    #[inline(never)]
    pub fn draw(&self, canvas: &mut Canvas) {
        style::ui(canvas, |ui| {
            ui.panel(Rect::px(56, 24, 128, 56));
            if self.ticks > BEAT {
                style::heading(ui, 31, "STAGE CLEAR");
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

pub fn fireworks(cx: &mut Context) {
    if cx.ticks().is_multiple_of(32) {
        let place = Vec2::px(cx.rng.int(16..224), cx.rng.int(16..96));
        cx.particles.emit(effects::SPARKLE, cx.camera.view().min + place);
    }
}

#[derive(Clone, Default, State)]
pub struct GameOver {
    menu: Menu,
}

impl GameOver {
    const ITEMS: [&str; 2] = ["Try again", "Choose a stage"];

    pub fn tick(&mut self, cx: &mut Context) -> Option<Destination> {
        match style::tick_menu(cx, &mut self.menu, Self::ITEMS.len())? {
            MenuEvent::Chosen(0) => Some(Destination::Stage),
            MenuEvent::Chosen(_) => Some(Destination::Select),
            _ => None,
        }
    }

    #[inline(never)]
    pub fn draw(&self, stage: &Stage, canvas: &mut Canvas) {
        style::pose(canvas, stage, sprites::HERO_HURT);
        style::ui(canvas, |ui| {
            ui.panel(Rect::px(56, 24, 128, 60));
            style::heading(ui, 31, "GAME OVER");
            ui.menu(Rect::px(66, 50, 112, 28), &self.menu, Self::ITEMS);
        });
    }
}
