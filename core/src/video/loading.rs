//! When a picture appears: once the game has stopped hiding it, and the art has had time to load.
//!
//! That time is estimated from the pack, never measured, so that both platforms show the same
//! pixels. It is no part of the state, so new art or a faster renderer changes no tick of play.

use super::Screen;
use super::fade::Fade;
use super::layers::cost::{self, HIDDEN_TICK_CYCLES};
use super::layers::record::PictureRecord;
use super::screen::{Aged, Cut, Load};
use super::view::{LoadStep, View};
use crate::assets::PictureId;

/// The hidden ticks that come before any work on the layers: see [`LoadStep`].
const FIRST_STEPS: u8 = 2;
/// Cycles allowed for the sprites that are on the screen when a picture appears.
const SPRITES_CYCLES: u32 = HIDDEN_TICK_CYCLES;
/// Cycles a tick that a preload is taken to have had.
const PRELOAD_CYCLES: u32 = 10_000;
/// The tiles of a picture with more than this may not all fit beside the present one's needs.
const PRELOAD_BYTES: usize = 32 * 1024;

/// Remembers the last estimate, which is slow to make.
pub struct LoadTimer {
    estimated_for: Option<Inputs>,
    /// The ages up to which the load, and the cut, hide the picture.
    ticks: [u8; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Inputs {
    picture: Option<PictureId>,
    /// Its address, which tells it from a rebuilt one.
    pack: usize,
    load: Option<Load>,
    cut: Option<Cut>,
}

impl LoadTimer {
    pub const fn new() -> Self {
        Self { estimated_for: None, ticks: [0; 2] }
    }

    /// What this frame is spent on if the picture is hidden, and the fade that is over it.
    #[inline]
    pub fn step(&mut self, view: &View<'_>) -> (Option<LoadStep>, Fade) {
        match (view.screen.last_load(), view.screen.last_cut()) {
            (None, None) => (None, *view.screen.present_fade()),
            (load, cut) => self.step_after(view, load, cut),
        }
    }

    #[inline(never)]
    fn step_after(
        &mut self,
        View { screen, pack, .. }: &View<'_>,
        load: &Option<Aged<Load>>,
        cut: &Option<Aged<Cut>>,
    ) -> (Option<LoadStep>, Fade) {
        let inputs = Inputs {
            picture: screen.picture(),
            pack: pack.bytes().as_ptr().addr(),
            load: load.map(|it| it.event),
            cut: cut.map(|it| it.event),
        };
        if self.estimated_for != Some(inputs) {
            let picture = inputs.picture.and_then(|id| PictureRecord::open(pack.record(id)?));
            self.ticks = picture.map_or([0; 2], |it| estimate(&it, inputs.load, inputs.cut));
            self.estimated_for = Some(inputs);
        }

        // For how many ticks it has been ready. A cut that needs no time does not count.
        let [load_ticks, cut_ticks] = self.ticks;
        let since_load = load.map_or(u8::MAX, |it| it.age.saturating_sub(load_ticks));
        let slow_cut = cut.filter(|_| cut_ticks > 0 || screen.is_hidden());
        let since_cut = slow_cut.map_or(u8::MAX, |it| it.age.saturating_sub(cut_ticks));
        let ready_for = since_load.min(since_cut);

        let (fade, fade_in) = (*screen.present_fade(), *screen.fade_when_hidden());
        // A picture that is late fades in as it would have on time.
        let is_new_level = load.is_some() && slow_cut.is_none_or(|it| it.event.from.is_none());
        let fade = if is_new_level && !fade_in.is_fade_out() { fade.max(fade_in.after(ready_for)) } else { fade };
        if ready_for > 0 && !screen.is_hidden() {
            return (None, fade);
        }
        let step = match slow_cut.map(|it| it.age).or(load.map(|it| it.age)) {
            Some(0 | 1) => LoadStep::Setup,
            Some(2) => LoadStep::Sprites,
            _ => LoadStep::Layers,
        };
        (Some(step), fade.opaque())
    }
}

/// By how many ticks a level's picture is later than play, if it starts with the screen's corner
/// here and was not preloaded.
pub fn late_ticks(picture: &PictureRecord, corner: [i32; 2]) -> u8 {
    let load = Load { corner, preloaded_ticks: 0, shown_ticks: 0 };
    load_ticks(picture, load).saturating_sub(Screen::NEW_LEVEL_TICKS)
}

#[cold]
fn estimate(picture: &PictureRecord, load: Option<Load>, cut: Option<Cut>) -> [u8; 2] {
    let load_ticks = load.map_or(0, |load| load_ticks(picture, load));
    let cut_ticks = cut.map_or(0, |Cut { from, to, load_age }| {
        let load_left = load_ticks.saturating_sub(load_age);
        let from = from.filter(|_| load_left == 0);
        match cost::view_cycles(picture, from, to) {
            cycles if from.is_some() && cycles <= HIDDEN_TICK_CYCLES / 2 => 0,
            cycles => hidden_ticks(cycles, 0).saturating_add(load_left),
        }
    });
    [load_ticks, cut_ticks]
}

fn load_ticks(picture: &PictureRecord, Load { corner, preloaded_ticks, shown_ticks }: Load) -> u8 {
    let bytes = cost::tiles_bytes(picture);
    let preloaded = if bytes <= PRELOAD_BYTES { u32::from(preloaded_ticks) } else { 0 };
    let worked = u32::from(shown_ticks.saturating_sub(FIRST_STEPS));
    let done = preloaded * PRELOAD_CYCLES + worked * HIDDEN_TICK_CYCLES;
    let tiles = cost::tiles_cycles(picture).saturating_sub(done);
    let uploads = (bytes.div_ceil(cost::UPLOAD_BYTES) as u32).saturating_sub(worked);
    hidden_ticks(tiles.saturating_add(cost::view_cycles(picture, None, corner)), uploads)
}

fn hidden_ticks(cycles: u32, upload_ticks: u32) -> u8 {
    let ticks = cycles.saturating_add(SPRITES_CYCLES).div_ceil(HIDDEN_TICK_CYCLES);
    u8::try_from(ticks.max(upload_ticks)).unwrap_or(u8::MAX).saturating_add(FIRST_STEPS)
}
