//! Follows the order list, with its jumps and loops, until the song repeats.

use std::collections::{BTreeMap, BTreeSet};

use xmrs::prelude::*;
use xmrs::tracker::import::effect::TrackImportEffect as Effect;
use xmrs::tracker::import::raw::PatternSlot;
use xmrs::tracker::import::unit::TrackImportUnit as Unit;

use super::effects::Memory;
use super::file::{File, Format};
use super::{RATE, check};
use crate::Diagnostic;

const MOST_MINUTES: usize = 20;
const MOST_ROWS: usize = 65_536;
const MOST_CELLS: usize = 1 << 21;
const SHORTEN: &str = "shorten the tune, and look for pattern loops inside one another";

/// A row as it is played.
pub struct Row {
    pub tick: u32,
    pub ticks: u8,
    pub frames: usize,
    /// One for each channel.
    pub cells: Vec<Unit>,
}

/// The timing of one pass.
#[derive(Default)]
pub struct Clock {
    /// The frames in each tick.
    pub ticks: Vec<usize>,
    pub length: usize,
    /// The tick that follows the last.
    pub repeat_tick: usize,
    pub beats: Vec<usize>,
}

/// All that decides which row comes next.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    order: usize,
    row: usize,
    /// The passes that are left of each channel's pattern loop.
    loops: BTreeMap<usize, usize>,
}

/// The rows of one pass, and their timing.
pub fn follow(
    file: &File,
    module: &Module,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(Vec<Row>, Clock), Diagnostic> {
    let channels = channels_in_use(file);
    let rows_per_beat = usize::from(module.pattern_highlight.beat);
    let mut memories = vec![Memory::default(); channels];
    let mut cursor =
        Cursor { file, place: Place::default(), loop_starts: BTreeMap::new(), next_start: 0 };
    let mut speed = if module.default_tempo == 0 { 6 } else { module.default_tempo.min(255) };
    let mut bpm = if module.default_bpm < 32 { 125 } else { module.default_bpm.min(1000) };
    let (mut rows, mut clock, mut visited) = (Vec::new(), Clock::default(), BTreeMap::new());

    while let Some(slots) = cursor.settle() {
        if let Some(&tick) = visited.get(&cursor.place) {
            clock.repeat_tick = tick;
            break;
        }
        visited.insert(cursor.place.clone(), clock.ticks.len());
        if cursor.place.row.is_multiple_of(rows_per_beat) {
            clock.beats.push(clock.length);
        }
        let read = slots.iter().zip(&mut memories).map(|(&slot, memory)| memory.read(file, slot));
        let mut cells: Vec<_> = read.collect();
        cells.resize(channels, Unit::default());

        let mut bpm_slide = 0;
        for effect in cells.iter().flat_map(|cell| &cell.song_level) {
            match *effect {
                SongLevelEffect::Speed(given @ 1..) => speed = given,
                SongLevelEffect::Bpm(given) => bpm = given,
                SongLevelEffect::BpmSlide(rate) => bpm_slide += rate,
                _ => {}
            }
        }
        let (repeats, extra_ticks) = cursor.advance(&cells);
        let ticks = (speed + extra_ticks).min(255) as u8;
        for _ in 0..=repeats {
            let again = cells.iter().map(held).collect();
            let cells = std::mem::replace(&mut cells, again);
            let (tick, start) = (clock.ticks.len() as u32, clock.length);
            for tick in 0..ticks {
                if tick > 0 && bpm_slide != 0 {
                    bpm = bpm.saturating_add_signed(bpm_slide).clamp(32, 255);
                }
                // Trackers round a tick down to whole frames.
                let frames = RATE as usize * 5 / 2 / bpm;
                clock.ticks.push(frames);
                clock.length += frames;
            }
            rows.push(Row { tick, ticks, frames: clock.length - start, cells });
        }
        check(clock.length.div_ceil(60 * RATE as usize), MOST_MINUTES, "minutes", SHORTEN)?;
        check(rows.len(), MOST_ROWS, "rows played", SHORTEN)?;
        check(rows.len() * channels, MOST_CELLS, "cells played", SHORTEN)?;
    }

    if memories.iter().any(|memory| memory.has_glissando) {
        warnings.push(Diagnostic::new(
            "glissando is left out, so its slides are smooth",
            "write the steps as notes, or export the tune as a WAV file",
        ));
    }
    let played: BTreeSet<_> = visited.keys().map(|place| place.order).collect();
    let unplayed = file.raw.raw_orders().iter().enumerate().filter(|it| !played.contains(&it.0));
    let unplayed: BTreeSet<_> = unplayed.map(|(_, &pattern)| usize::from(pattern)).collect();
    let patterns = unplayed.into_iter().filter_map(|pattern| file.raw.raw_pattern(pattern));
    if patterns.flatten().flatten().any(|slot| matches!(slot.note, CellNote::Play(_))) {
        warnings.push(Diagnostic::new(
            "the tune never reaches a part of the module's order list, which is left out",
            "if that is another song, save it as a module of its own",
        ));
    }
    Ok((rows, clock))
}

fn channels_in_use(file: &File) -> usize {
    let no_volume = if matches!(file.format, Format::S3m | Format::It) { u8::MAX } else { 0 };
    let is_used = |slot: &PatternSlot| {
        slot.note != CellNote::Empty || slot.effect_type != 0 || slot.volume != no_volume
    };
    let patterns = (0..file.raw.raw_pattern_count()).filter_map(|it| file.raw.raw_pattern(it));
    let last = patterns.flatten().filter_map(|row| row.iter().rposition(is_used)).max();
    last.map_or(0, |last| last + 1)
}

/// What goes on of a cell while its row is delayed.
fn held(cell: &Unit) -> Unit {
    let goes_on = |it: &&Effect| !matches!(it, Effect::Volume(..) | Effect::NoteDelay(_));
    let effects = cell.effects.iter().filter(goes_on).copied().collect();
    Unit { effects, song_level: cell.song_level.clone(), ..Unit::default() }
}

struct Cursor<'a> {
    file: &'a File<'a>,
    place: Place,
    loop_starts: BTreeMap<usize, usize>,
    /// FT2 starts a pattern at the row that the last one looped to.
    next_start: usize,
}

impl<'a> Cursor<'a> {
    /// Moves past markers and missing patterns to a row, unless the song has none.
    fn settle(&mut self) -> Option<&'a [PatternSlot]> {
        let orders = self.file.raw.raw_orders();
        let has_markers = self.file.format != Format::Xm;
        for _ in 0..2 * orders.len() + 2 {
            match orders.get(self.place.order) {
                None => self.place.order = self.file.restart(),
                Some(255) if has_markers => self.place.order = 0,
                Some(254) if has_markers => self.place.order += 1,
                Some(&pattern) if usize::from(pattern) >= self.file.pattern_count() => {
                    self.place.order += 1
                }
                Some(&pattern) => {
                    let rows = self.rows_of(pattern);
                    if self.place.row >= rows.map_or(64, <[_]>::len) {
                        self.place.row = 0;
                    }
                    return Some(rows.map_or(&[], |rows| &rows[self.place.row]));
                }
            }
        }
        None
    }

    /// None for a pattern that is stored empty, which has 64 rows.
    fn rows_of(&self, pattern: u8) -> Option<&'a [Vec<PatternSlot>]> {
        let rows = self.file.raw.raw_pattern(pattern.into());
        rows.filter(|rows| rows.first().is_some_and(|row| !row.is_empty()))
    }

    /// Leaves a row. Gives how many more times it plays, and its extra ticks.
    fn advance(&mut self, cells: &[Unit]) -> (usize, usize) {
        let (mut order, mut row, mut loop_to) = (None, None, None);
        let (mut repeats, mut extra_ticks) = (0, 0);
        let is_lettered = matches!(self.file.format, Format::S3m | Format::It);
        for (channel, cell) in cells.iter().enumerate() {
            match cell.navigation.first() {
                Some(&NavigationEffect::PositionJump(to)) => {
                    (order, row) = (Some(to), row.filter(|_| is_lettered));
                }
                Some(&NavigationEffect::PatternBreak(to)) => row = Some(to),
                Some(&NavigationEffect::PatternDelay { quantity, tempo: true }) => {
                    repeats = quantity
                }
                Some(&NavigationEffect::PatternDelay { quantity, .. }) => extra_ticks += quantity,
                Some(&NavigationEffect::PatternLoop(times)) => {
                    // ST3 has one loop for all channels.
                    let channel = if self.file.format == Format::S3m { 0 } else { channel };
                    loop_to = self.pattern_loop(channel, times, is_lettered).or(loop_to);
                }
                None => {}
            }
        }
        let pattern = self.file.raw.raw_orders()[self.place.order];
        let is_last = self.place.row + 1 >= self.rows_of(pattern).map_or(64, <[_]>::len);
        match loop_to {
            Some(start) if order.is_none() && (row.is_none() || is_lettered) => {
                self.place.row = start
            }
            _ if is_last || order.is_some() || row.is_some() => {
                let start = std::mem::take(&mut self.next_start);
                let row = row.unwrap_or(if order.is_some() { 0 } else { start });
                let order = order.unwrap_or(self.place.order + 1);
                self.place = Place { order, row, loops: BTreeMap::new() };
                self.loop_starts.clear();
            }
            _ => self.place.row += 1,
        }
        (repeats, extra_ticks)
    }

    /// Gives the row to go back to, if any.
    fn pattern_loop(&mut self, channel: usize, times: usize, moves_start: bool) -> Option<usize> {
        let start = self.loop_starts.entry(channel).or_default();
        if times == 0 {
            *start = self.place.row;
            return None;
        }
        let left = self.place.loops.remove(&channel).unwrap_or(times);
        if left == 0 {
            if moves_start {
                *start = self.place.row + 1;
            }
            return None;
        }
        self.place.loops.insert(channel, left - 1);
        if self.file.format == Format::Xm {
            self.next_start = *start;
        }
        Some(*start)
    }
}
