//! When a picture appears: once the game has stopped hiding it, and the art has had time to load.
//!
//! That time is estimated from the pack, never measured, so that both platforms show the same
//! pixels. It is no part of the state, so new art or a faster renderer changes no tick of play.

use super::camera::Camera;
use super::cuts::{Aged, Cut, Load};
use super::fade::Fade;
use super::layers::cost::{self, HIDDEN_TICK_CYCLES};
use super::layers::record::PictureRecord;
use super::screen::Screen;
use super::view::{LoadStep, View};
use crate::assets::{Pack, PictureId};
use crate::level::Level;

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
    /// The screen's clock on the last frame, if the picture had appeared and faded in by then.
    settled_at: u32,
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
    /// Not an `Option`, which would cost every frame another read.
    const UNSETTLED: u32 = u32::MAX / 2;

    pub const fn new() -> Self {
        Self { estimated_for: None, ticks: [0; 2], settled_at: Self::UNSETTLED }
    }

    /// What this frame is spent on if the picture is hidden, and the fade that is over it.
    #[inline]
    pub fn step(&mut self, view: &View<'_>) -> (Option<LoadStep>, Fade) {
        // A load sets the clock back, and a rewind makes it jump.
        let is_cut = matches!(view.cuts.cut, Some(Aged { age: 1, .. }));
        if self.settled_at.wrapping_add(1) == view.screen.clock() && !is_cut {
            self.settled_at = view.screen.clock();
            return (None, *view.screen.present_fade());
        }
        self.step_unsettled(view)
    }

    #[inline(never)]
    fn step_unsettled(&mut self, view: &View<'_>) -> (Option<LoadStep>, Fade) {
        let View { screen, pack, cuts, .. } = view;
        let (load, cut) = (&cuts.load, &cuts.cut);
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
        let told_ticks = load.map_or(0, |it| it.event.hidden_ticks);
        let level_ticks = load_ticks.max(told_ticks);
        let since_load = load.map_or(u8::MAX, |it| it.age.saturating_sub(level_ticks));
        let slow_cut = cut.filter(|_| cut_ticks > 0);
        let since_cut = match slow_cut {
            Some(_) if screen.is_hidden() => 0,
            Some(cut) => cut.age.saturating_sub(cut_ticks),
            None => u8::MAX,
        };
        let ready_for = since_load.min(since_cut);

        // A level that is late fades in as it would have on time.
        let is_late =
            slow_cut.map_or(load_ticks > told_ticks, |it| it.event.load_age < level_ticks);
        let (fade, fade_in) = (*screen.present_fade(), *screen.fade_when_hidden());
        let late_fade =
            if is_late && !fade_in.is_fade_out() { fade_in.after(ready_for) } else { Fade::NONE };
        let fade = fade.max(late_fade);
        // From a clock of zero, a load would look like the next tick.
        let is_settled = ready_for > 0 && late_fade.is_done() && screen.clock() > 0;
        self.settled_at = if is_settled { screen.clock() } else { Self::UNSETTLED };
        if ready_for > 0 {
            return (None, fade);
        }
        let step = match slow_cut.map(|it| it.age).or(load.map(|it| it.age)) {
            Some(0 | 1) => LoadStep::Setup,
            Some(2) => LoadStep::Sprites,
            _ if is_late && !screen.is_hidden() => LoadStep::LayersOnly,
            _ => LoadStep::Layers,
        };
        (Some(step), fade.opaque())
    }
}

/// The ticks that a level's picture takes to load with the camera on its start and nothing preloaded,
/// and the ticks for which the game is told that it is hidden.
pub fn first_load_ticks(pack: &Pack, level: &Level) -> Option<(u8, u8)> {
    let picture = PictureRecord::open(pack.record(level.picture())?)?;
    let mut camera = Camera::new();
    camera.enter(level.bounds());
    camera.cut_to(level.start());
    camera.end_tick();
    let load = Load {
        corner: camera.corner(),
        preloaded_ticks: 0,
        loaded_ticks: 0,
        hidden_ticks: Screen::NEW_LEVEL_TICKS,
    };
    Some((load_ticks(&picture, load), load.hidden_ticks))
}

#[cold]
fn estimate(picture: &PictureRecord, load: Option<Load>, cut: Option<Cut>) -> [u8; 2] {
    let load_ticks = load.map_or(0, |load| load_ticks(picture, load));
    let after_cut = cut.map_or(0, |Cut { corners, load_age, previous }| {
        let load_left = load_ticks.saturating_sub(load_age);
        let cut_was_loading = previous.is_some_and(|it| it.age < cut_ticks(picture, it.event));
        if load_left == 0 && !cut_was_loading {
            return cut_ticks(picture, corners);
        }
        // The place that it has left never arrived, so nothing of that can be kept.
        hidden_ticks(cost::view_cycles(picture, None, corners[1]), 0).saturating_add(load_left)
    });
    [load_ticks, after_cut]
}

/// None, if the cut fits in one frame.
fn cut_ticks(picture: &PictureRecord, [from, to]: [[i32; 2]; 2]) -> u8 {
    let cycles = cost::view_cycles(picture, Some(from), to);
    if cycles <= HIDDEN_TICK_CYCLES / 2 { 0 } else { hidden_ticks(cycles, 0) }
}

fn load_ticks(picture: &PictureRecord, load: Load) -> u8 {
    let Load { corner, preloaded_ticks, loaded_ticks, .. } = load;
    let bytes = cost::tiles_bytes(picture);
    let preloaded = if bytes <= PRELOAD_BYTES { u32::from(preloaded_ticks) } else { 0 };
    let worked = u32::from(loaded_ticks);
    let done = preloaded * PRELOAD_CYCLES + worked * HIDDEN_TICK_CYCLES;
    let tiles = cost::tiles_cycles(picture).saturating_sub(done);
    let uploads = (bytes.div_ceil(cost::UPLOAD_BYTES) as u32).saturating_sub(worked);
    hidden_ticks(tiles.saturating_add(cost::view_cycles(picture, None, corner)), uploads)
}

fn hidden_ticks(cycles: u32, upload_ticks: u32) -> u8 {
    let ticks = cycles.saturating_add(SPRITES_CYCLES).div_ceil(HIDDEN_TICK_CYCLES);
    u8::try_from(ticks.max(upload_ticks)).unwrap_or(u8::MAX).saturating_add(Load::FIRST_STEPS)
}
