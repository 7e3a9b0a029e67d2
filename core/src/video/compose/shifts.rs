//! Gives each line of each layer its scroll: waves, haze, line parallax and a game's own table.

use core::ops::Range;

use super::numbering::Numbering;
use super::requests::Requests;
use super::table::{Lines, fill_column, write_column};
use crate::math::{Angle, FRACTION, pixel};
use crate::video::effects::{Effects, LineParallax, Waves};
use crate::video::frame::{LINES, register};
use crate::video::screen_size::{HEIGHT, WIDTH};

/// What is added to a layer's scroll register on each line: x, plus y in the high half.
type Deltas = [u32; LINES];

/// Added to both halves of the register, where it changes nothing as maps wrap at 256. A delta can
/// then be negative, and borrow nothing from the high half.
const BIAS: u32 = 0x4000_4000;

/// One wave, in 64ths.
static SINES: [i8; 64] = {
    let (mut table, mut at) = ([0; _], 0);
    while at < table.len() {
        table[at] = (Angle::from_bits(1024 * at as u16).sin().to_bits() >> (FRACTION - 6)) as i8;
        at += 1;
    }
    table
};

/// Some lines of some layers, and how they move.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Band {
    layers: u8,
    top: u8,
    bottom: u8,
    motion: Motion,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Motion {
    /// `phase` is that of the top line, in lines.
    Wave { size: u8, length_log2: u8, phase: u8, is_vertical: bool },
    /// The top line's shift and what each further one adds, in 2²⁴ths of a pixel.
    Slope { first: u32, step: u32 },
    /// By the game's own table.
    Own,
}

/// All that decides the lines' scroll on one frame, but a game's own table.
#[derive(Clone, PartialEq, Eq)]
pub struct Shifts {
    scroll: [u32; 4],
    bands: heapless::Vec<Band, { Effects::MOST + 2 }>,
}

impl Shifts {
    pub const NONE: Self = Self { scroll: [0; 4], bands: heapless::Vec::new() };

    /// Gathers those of a frame, and gives the layers that they move.
    #[inline]
    pub fn gather(
        &mut self,
        effects: &Effects,
        requests: &Requests,
        numbering: &Numbering<'_>,
        camera: [i32; 2],
        clock: u32,
    ) -> u8 {
        for waves in &effects.waves {
            self.add(wave_band(waves, numbering, camera, clock));
        }
        if let Some(parallax) = &effects.line_parallax {
            self.add(slope_band(parallax, numbering, camera, clock));
        }
        if requests.has_shifts {
            let layers = numbering.bits(&requests.shifted);
            self.add(Some(Band { layers, top: 0, bottom: LINES as u8, motion: Motion::Own }));
        }
        if self.bands.is_empty() {
            return 0;
        }
        let level = numbering.level().filter(|(_, layer)| layer.record.header.can_widen());
        let movable = level.fold(0, |bits, (number, _)| bits | 1 << number);
        self.bands.iter_mut().fold(0, |all, band| {
            band.layers &= movable;
            all | band.layers
        })
    }

    pub fn set_scroll(&mut self, scroll: &[[u16; 2]; 4]) {
        self.scroll = scroll.map(|[x, y]| (u32::from(x) | u32::from(y) << 16) + BIAS);
    }

    fn add(&mut self, band: Option<Band>) {
        if let Some(band) = band {
            let _ = self.bands.push(band);
        }
    }

    /// Writes every scroll register that a table has.
    #[inline(never)]
    pub fn write(&self, lines: &mut Lines<'_>, requests: &Requests) {
        let (mut deltas, mut moved, mut known) = ([0; LINES], 0..0, 0);
        for (layer, &scroll) in (0..).zip(&self.scroll) {
            if !lines.has(register::scroll(layer)) {
                continue;
            }
            // Layers mostly share their bands, and so their deltas.
            let its = |band: &&Band| band.layers >> layer & 1 != 0;
            let bands = self.bands.iter().fold(0, |bands, band| bands << 1 | u8::from(its(&band)));
            if bands != core::mem::replace(&mut known, bands) {
                deltas[moved].fill(0);
                moved = sum(self.bands.iter().filter(its), requests, &mut deltas);
            }
            let (pitch, column) = (lines.pitch, lines.column(register::scroll(layer)));
            fill_column(column, pitch, moved.start, scroll);
            let shifted = deltas[moved.clone()].iter().map(|delta| scroll.wrapping_add(*delta));
            write_column(&mut column[moved.start * pitch..], pitch, shifted);
            fill_column(&mut column[moved.end * pitch..], pitch, LINES - moved.end, scroll);
        }
    }
}

fn wave_band(
    waves: &Waves,
    numbering: &Numbering<'_>,
    [x, y]: [i32; 2],
    clock: u32,
) -> Option<Band> {
    let Waves { area, is_haze, length_log2, .. } = *waves;
    let [top, bottom] = on_screen([pixel(area.min.y) - y, pixel(area.max.y) - y])?;
    // They swell as their area comes into view.
    let shown = (pixel(area.max.x) - x).min(x + WIDTH - pixel(area.min.x));
    let size = i32::from(waves.size.min(Waves::MAX_SIZE)).min((shown + 15) >> 4);
    let length_log2 = length_log2.min(6);
    let risen = clock.wrapping_mul(waves.speed as u32) >> 4;
    let phase = risen.wrapping_add((y + i32::from(top)) as u32) as u8 % (1 << length_log2);
    let motion = Motion::Wave { size: size as u8, length_log2, phase, is_vertical: is_haze };
    (size > 0).then(|| Band { layers: numbering.bits(&waves.layers), top, bottom, motion })
}

fn slope_band(
    LineParallax { layers, rows, rates, drift }: &LineParallax,
    numbering: &Numbering<'_>,
    camera: [i32; 2],
    clock: u32,
) -> Option<Band> {
    let layers = numbering.bits(layers);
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
                let (length, unit) = (1 << length_log2, if is_vertical { 16 } else { 0 });
                let wave = |line: usize| {
                    let sine = SINES[((line + usize::from(phase)) << (6 - length_log2)) % 64];
                    (((i32::from(sine) * i32::from(size) + 32) >> 6) << unit) as u32
                };
                if is_alone { repeat(part, length, wave) } else { add(part, wave) }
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
        all = if all.is_empty() { lines } else { all.start.min(lines.start)..all.end.max(lines.end) };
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

/// Works out one period, and copies it to the rest.
#[inline(always)]
fn repeat(deltas: &mut [u32], period: usize, delta: impl Fn(usize) -> u32) {
    let mut done = period.min(deltas.len());
    deltas[..done].iter_mut().enumerate().for_each(|(line, it)| *it = delta(line));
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
