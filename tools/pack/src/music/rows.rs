//! Follows a module's jumps, loops and changes of tempo, to the rows in the order they are heard.

use std::collections::BTreeMap;

use destructure_engine::runtime::{CLOCK_HZ, FRAME_CYCLES};

use super::xm::{Module, Slot};
use crate::Diagnostic;

pub struct Song {
    pub rows: Vec<Row>,
    /// The module's channels that have notes. Each becomes a voice.
    pub channels: Vec<usize>,
    /// In the game's ticks, which here are called frames, as a tracker has ticks of its own.
    pub frames: f64,
    pub repeat_from: f64,
}

pub struct Row {
    pub pattern: u8,
    pub number: usize,
    /// Of all the module's channels.
    pub slots: Vec<Slot>,
    /// The frame that it starts on.
    pub start: f64,
    pub ticks: u32,
    pub frames_a_tick: f64,
    /// From 0 to 64.
    pub global_volume: u8,
}

/// A cue's tick has 16 bits.
const MOST_FRAMES: f64 = 65_000.0;

pub fn lay_out(module: &Module) -> Result<Song, Diagnostic> {
    let blank = vec![Slot::default(); 64 * module.channels];
    let (mut ticks_a_row, mut bpm, mut global_volume) = (module.ticks_a_row, module.bpm, 64);
    let (mut rows, mut frames) = (Vec::new(), 0.0);
    let mut cursor = Cursor::default();
    let mut starts = BTreeMap::new();

    let repeat_from = loop {
        if cursor.position >= module.order.len() {
            cursor.position = module.restart;
        }
        let pattern = module.order[cursor.position];
        let slots = module.patterns.get(usize::from(pattern)).unwrap_or(&blank);
        let length = slots.len() / module.channels;
        if cursor.row >= length {
            cursor.row = 0;
        }
        if let Some(start) = starts.insert((cursor.position, cursor.row, cursor.passes), frames) {
            break start;
        }

        let slots = &slots[cursor.row * module.channels..][..module.channels];
        let mut held_for = 1;
        for slot in slots {
            match (slot.effect, slot.parameter) {
                (0xF, value @ 1..0x20) => ticks_a_row = value.into(),
                (0xF, value @ 0x20..) => bpm = value.into(),
                (0xE, value @ 0xE0..=0xEF) => held_for = 1 + u32::from(value & 0xF),
                (0x10, value) => global_volume = value.min(64),
                _ => {}
            }
        }
        let ticks = u32::from(ticks_a_row) * held_for;
        let frames_a_tick = 2.5 / f64::from(bpm) * f64::from(CLOCK_HZ) / f64::from(FRAME_CYCLES);
        let (number, start) = (cursor.row, frames);
        let slots = slots.to_vec();
        cursor.leave(&slots, length);
        rows.push(Row { pattern, number, slots, start, ticks, frames_a_tick, global_volume });
        frames += f64::from(ticks) * frames_a_tick;
        if frames > MOST_FRAMES {
            let remedy = "shorten it, and let it repeat";
            return Err(Diagnostic::new("the tune is over 18 minutes long", remedy));
        }
    };

    let has_notes = |&channel: &usize| rows.iter().any(|row: &Row| row.slots[channel].has_note());
    let channels = (0..module.channels).filter(has_notes).collect();
    Ok(Song { rows, channels, frames, repeat_from })
}

#[derive(Default)]
struct Cursor {
    position: usize,
    row: usize,
    /// Where `E6x` goes back to, and how often it has.
    mark: usize,
    passes: u8,
}

impl Cursor {
    fn leave(&mut self, slots: &[Slot], pattern_length: usize) {
        let (mut position, mut row, mut goes_back) = (None, None, false);
        for slot in slots {
            let (high, low) = (slot.parameter >> 4, slot.parameter & 0xF);
            match (slot.effect, high, low) {
                (0xB, ..) => position = Some(slot.parameter.into()),
                (0xD, ..) => row = Some(usize::from(10 * high + low)),
                (0xE, 6, 0) => self.mark = self.row,
                (0xE, 6, times) if !goes_back => {
                    goes_back = self.passes < times;
                    self.passes = if goes_back { self.passes + 1 } else { 0 };
                }
                _ => {}
            }
        }
        self.row = if goes_back { self.mark } else { self.row + 1 };
        if position.is_some() || row.is_some() || self.row >= pattern_length {
            let position = position.unwrap_or(self.position + 1);
            *self = Self { position, row: row.unwrap_or(0), ..Self::default() };
        }
    }
}
