//! Gives each line of each layer its scroll: waves, haze, line parallax and a game's own table.

use core::ops::Range;

use super::numbering::Numbering;
use super::requests::Requests;
use super::table::{Lines, add_column, fill_column};
use crate::math::{Angle, FRACTION, pixel};
use crate::video::effects::{Effects, LineParallax, Waves};
use crate::video::frame::{LINES, register};
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::view::View;

/// What is added to a layer's scroll register on each line: x, plus y in the high half.
type Deltas = [u32; LINES];

/// Added to both halves of the register, where it changes nothing as maps wrap at 256. A delta can
/// then be negative, and borrow nothing from the high half.
const BIAS: u32 = 0x4000_4000;

/// For each size from 1, one wave in 64 steps.
static WAVES: [[i8; 64]; Waves::MAX_SIZE as usize] = {
    let (mut table, mut at) = ([[0; _]; _], 0);
    while at < 64 * table.len() {
        let (sine, size) =
            (Angle::from_bits((1024 * at) as u16).sin().to_bits(), at as i32 / 64 + 1);
        let pixels = (sine.abs() * size + (1 << (FRACTION - 1))) >> FRACTION;
        table[at / 64][at % 64] = (pixels * sine.signum()) as i8;
        at += 1;
    }
    table
};

/// Some lines of some layers, and how they move.
#[derive(Clone, Copy)]
struct Band {
    layers: u8,
    top: u8,
    bottom: u8,
    motion: Motion,
}

#[derive(Clone, Copy)]
enum Motion {
    /// `phase` is that of the top line, in lines.
    Wave { size: u8, length_log2: u8, phase: u8, is_vertical: bool },
    /// The top line's shift and what each further one adds, in 2²⁴ths of a pixel.
    Slope { first: u32, step: u32 },
    /// By the game's own table.
    Own,
}

/// The bands of one frame.
#[repr(C)]
pub struct Shifts {
    /// Whether a table has the layers' scroll, or would if any of its bands were on the screen.
    is_watching: bool,
    /// The layers that the bands move.
    layers: u8,
    /// Those of each of the waves, of the line parallax, and of a game's own table.
    wave_layers: [u8; Effects::MOST],
    slope_layers: u8,
    own_layers: u8,
    /// The camera that they were gathered for, and a count that changes whenever time moves them.
    gathered_for: [i32; 3],
    bands: heapless::Vec<Band, { Effects::MOST + 2 }>,
}

impl Shifts {
    pub const fn new() -> Self {
        Self {
            is_watching: false,
            layers: 0,
            wave_layers: [0; _],
            slope_layers: 0,
            own_layers: 0,
            gathered_for: [0; 3],
            bands: heapless::Vec::new(),
        }
    }

    /// Finds the hardware layers of each effect. Those of the `mosaic` get none that moves lines up
    /// or down, as a block's row might then be off the screen.
    pub fn plan(
        &mut self,
        effects: &Effects,
        requests: &Requests,
        numbering: &Numbering<'_>,
        mosaic: u8,
    ) {
        let level = numbering.level().filter(|(_, layer)| layer.record.header.can_widen());
        let movable = level.fold(0, |bits, (number, _)| bits | 1 << number);
        let bits = |set| numbering.bits(set) & movable;
        for (layers, waves) in self.wave_layers.iter_mut().zip(&effects.waves) {
            *layers = bits(&waves.layers) & if waves.is_haze { !mosaic } else { u8::MAX };
        }
        self.slope_layers = effects.line_parallax.as_ref().map_or(0, |it| bits(&it.layers));
        self.own_layers =
            if requests.tally.has_shifts { bits(&requests.shifted) & !mosaic } else { 0 };
        self.is_watching =
            !effects.waves.is_empty() || self.slope_layers != 0 || numbering.has_affine;
    }

    /// Whether the camera or the clock has moved any line since this was last asked.
    #[inline(always)]
    pub fn have_moved(&mut self, view: &View<'_>) -> bool {
        if !self.is_watching {
            return false;
        }
        let (effects, clock, [x, y]) =
            (view.screen.effects(), view.screen.clock(), view.camera.corner());
        let mut steps = match &effects.line_parallax {
            Some(parallax) if !parallax.drift.is_zero() => clock,
            _ => 0,
        };
        for waves in &effects.waves {
            steps = steps.wrapping_add(risen(waves, clock).unsigned_abs());
        }
        let [old_x, old_y, old_steps] =
            core::mem::replace(&mut self.gathered_for, [x, y, steps as i32]);
        old_steps != steps as i32 || old_x != x || old_y != y
    }

    /// Finds the bands that are on the screen. False if there are none.
    #[inline(always)]
    pub fn gather(&mut self, view: &View<'_>, numbering: &Numbering<'_>) -> bool {
        let (effects, clock, camera) =
            (view.screen.effects(), view.screen.clock(), view.camera.corner());
        self.layers = 0;
        self.bands.clear();
        for (waves, layers) in effects.waves.iter().zip(self.wave_layers) {
            self.add(wave_band(waves, layers, camera, clock));
        }
        if let Some(parallax) = &effects.line_parallax {
            self.add(slope_band(parallax, self.slope_layers, numbering, camera, clock));
        }
        self.add(Some(Band {
            layers: self.own_layers,
            top: 0,
            bottom: LINES as u8,
            motion: Motion::Own,
        }));
        self.layers != 0
    }

    #[inline(always)]
    fn add(&mut self, band: Option<Band>) {
        if let Some(band) = band.filter(|it| it.layers != 0) {
            self.layers |= band.layers;
            let _ = self.bands.push(band);
        }
    }

    /// The first register that the bands change, and the one after the last.
    #[inline(always)]
    pub fn registers(&self) -> [u8; 2] {
        let moves = |layer: &u8| self.layers >> layer & 1 != 0;
        match (0..4).find(moves).zip((0..4).rfind(moves)) {
            Some((first, last)) => [register::scroll(first), register::scroll(last + 1)],
            None => [u8::MAX, 0],
        }
    }

    /// Writes every scroll register that a table has.
    #[inline(never)]
    pub fn write(&self, lines: &mut Lines<'_>, scroll: &[[u16; 2]; 4], requests: &Requests) {
        let (mut deltas, mut moved, mut known) = ([0; LINES], 0..0, 0);
        for (layer, &[x, y]) in (0..).zip(scroll) {
            if !lines.has(register::scroll(layer)) {
                continue;
            }
            // Layers mostly share their bands, and so their deltas.
            let its = |band: &&Band| band.layers >> layer & 1 != 0;
            let bands = self.bands.iter().fold(0, |bands, band| bands << 1 | u8::from(its(&band)));
            if bands != core::mem::replace(&mut known, bands) {
                if !moved.is_empty() {
                    deltas.fill(0);
                }
                moved = sum(self.bands.iter().filter(its), requests, &mut deltas);
            }
            let scroll = (u32::from(x) | u32::from(y) << 16) + BIAS;
            let (pitch, column) = (lines.pitch, lines.column(register::scroll(layer)));
            fill_column(column, pitch, moved.start, scroll);
            add_column(&mut column[moved.start * pitch..], pitch, &deltas[moved.clone()], scroll);
            fill_column(&mut column[moved.end * pitch..], pitch, LINES - moved.end, scroll);
        }
    }
}

/// How many lines some waves have risen.
#[inline(always)]
fn risen(waves: &Waves, clock: u32) -> i32 {
    clock.wrapping_mul(waves.speed as u32) as i32 >> 4
}

#[inline(always)]
fn wave_band(waves: &Waves, layers: u8, [x, y]: [i32; 2], clock: u32) -> Option<Band> {
    let Waves { area, is_haze, length_log2, .. } = *waves;
    let [top, bottom] = on_screen([pixel(area.min.y) - y, pixel(area.max.y) - y])?;
    // They swell as their area comes into view.
    let shown = (pixel(area.max.x) - x).min(x + WIDTH - pixel(area.min.x));
    let size = i32::from(waves.size.min(Waves::MAX_SIZE)).min((shown + 15) >> 4);
    let length_log2 = length_log2.min(6);
    let phase = risen(waves, clock).wrapping_add(y + i32::from(top)) as u8;
    let motion = Motion::Wave { size: size as u8, length_log2, phase, is_vertical: is_haze };
    (size > 0).then_some(Band { layers, top, bottom, motion })
}

#[inline(never)]
fn slope_band(
    LineParallax { rows, rates, drift, .. }: &LineParallax,
    layers: u8,
    numbering: &Numbering<'_>,
    camera: [i32; 2],
    clock: u32,
) -> Option<Band> {
    let (_, front) = numbering.level().find(|(number, _)| layers >> number & 1 != 0)?;
    let header = &front.record.header;
    let first = rows[0] - header.scroll(camera)[1] - header.origin[1];
    let [top, bottom] = on_screen([first, first + rows[1] - rows[0]])?;

    // All of this wraps, and only the low eight bits of a shift in pixels matter.
    let [top_rate, bottom_rate] = rates.map(|it| it.to_bits() << (24 - FRACTION));
    let slope = bottom_rate.wrapping_sub(top_rate) / (rows[1] - rows[0] - 1).max(1);
    let rate = top_rate.wrapping_add(slope.wrapping_mul(i32::from(top) - first));
    let drifted = (i64::from(drift.to_bits()) * i64::from(clock)) >> FRACTION;
    let travel = camera[0].wrapping_add(drifted as i32);
    let [first, step] = [rate, slope].map(|it| it.wrapping_mul(travel) as u32);
    Some(Band { layers, top, bottom, motion: Motion::Slope { first, step } })
}

#[inline(always)]
fn on_screen([top, bottom]: [i32; 2]) -> Option<[u8; 2]> {
    let (top, bottom) = (top.max(0), bottom.min(HEIGHT));
    (top < bottom).then_some([top as u8, bottom as u8])
}

/// Adds bands to deltas that are all zero, and gives the lines that they span.
#[inline(never)]
fn sum<'a>(
    bands: impl Iterator<Item = &'a Band>,
    requests: &Requests,
    deltas: &mut Deltas,
) -> Range<usize> {
    let (mut all, mut has_haze, mut has_own) = (0..0, false, false);
    for band in bands {
        let lines = usize::from(band.top)..usize::from(band.bottom);
        let is_alone = all.end <= lines.start || lines.end <= all.start;
        let part = &mut deltas[lines.clone()];
        match band.motion {
            Motion::Wave { size, length_log2, phase, is_vertical } => {
                let wave = Wave {
                    steps: &WAVES[usize::from(size - 1) % WAVES.len()],
                    first: usize::from(phase) << (6 - length_log2),
                    stride: 64 >> length_log2,
                    unit: if is_vertical { 16 } else { 0 },
                };
                match part.get_mut(..1 << length_log2).filter(|_| is_alone) {
                    Some(period) => {
                        wave.fill(period);
                        repeat(part, 1 << length_log2);
                    }
                    None => add(part, |line| wave.delta(line)),
                }
                has_haze |= is_vertical;
            }
            Motion::Slope { first, step } => {
                add(part, |line| first.wrapping_add(step.wrapping_mul(line as u32)) >> 24);
            }
            Motion::Own => {
                let shifts = &requests.shifts;
                add(part, |line| {
                    let [x, y] = shifts[line % LINES];
                    (-i32::from(x) - (i32::from(y) << 16)) as u32
                });
                has_own = true;
            }
        }
        all =
            if all.is_empty() { lines } else { all.start.min(lines.start)..all.end.max(lines.end) };
    }
    if has_haze {
        let reach = if has_own { LINES / 2 } else { Effects::MOST * usize::from(Waves::MAX_SIZE) };
        for line in (0..reach).chain(LINES - reach..LINES) {
            keep_on_screen(line as i32, &mut deltas[line]);
        }
    }
    all
}

#[inline(always)]
fn add(deltas: &mut [u32], delta: impl Fn(usize) -> u32) {
    deltas.iter_mut().enumerate().for_each(|(line, it)| *it = it.wrapping_add(delta(line)));
}

/// One of [`WAVES`], from a step of it on.
struct Wave {
    steps: &'static [i8; 64],
    first: usize,
    stride: usize,
    /// The bit of the register that a pixel is.
    unit: u32,
}

impl Wave {
    #[inline(always)]
    fn delta(&self, line: usize) -> u32 {
        (self.steps[(self.first + line * self.stride) % 64] as u32) << self.unit
    }

    /// The second half of a period mirrors the first.
    #[inline(never)]
    fn fill(self, period: &mut [u32]) {
        let (first, second) = period.split_at_mut(period.len() / 2);
        for (line, (first, second)) in first.iter_mut().zip(second).enumerate() {
            *first = self.delta(line);
            *second = first.wrapping_neg();
        }
    }
}

/// Copies the first so many to the rest.
#[inline(always)]
fn repeat(deltas: &mut [u32], mut done: usize) {
    while done < deltas.len() {
        let (from, to) = deltas.split_at_mut(done);
        let count = done.min(to.len());
        to[..count].copy_from_slice(&from[..count]);
        done += count;
    }
}

/// Only the screen's own lines are sure to be in video memory, so a line must show one of those.
#[inline(always)]
fn keep_on_screen(line: i32, delta: &mut u32) {
    // The map's other 96 rows are taken as half under the screen and half over it.
    let down = (delta.wrapping_add(0x8000) >> 16) as i32;
    let shown = ((line + down + 48) & 255) - 48;
    if !(0..HEIGHT).contains(&shown) {
        *delta = delta.wrapping_add(((shown.clamp(0, HEIGHT - 1) - shown) << 16) as u32);
    }
}
