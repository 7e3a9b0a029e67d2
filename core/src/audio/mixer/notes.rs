//! Plays a tune that is stored as notes.

use destructure_macros::inner_kernel;

use super::bus::{Buses, Gains, Run};
use super::cost;
use super::voice::Voice;
use crate::audio::record::{Notes, TICK_BLOCKS, cue};

/// A place in a tune.
pub struct NotePlayer {
    /// The block that the parts have come to, if any.
    position: Option<u32>,
    parts: [Part; Notes::VOICES],
}

/// A voice, and its place in its cues.
#[derive(Clone, Copy)]
struct Part {
    voice: Voice,
    /// As a cue has them.
    gains: u16,
    /// The blocks until the next cue, and where that is.
    wait: u16,
    next: u32,
}

impl Part {
    const fn at(next: u32) -> Self {
        Self { voice: Voice::STOPPED, gains: 0, wait: 0, next }
    }

    /// Says whether there is one. Damaged cues read as zeros once they have run out.
    #[inline(always)]
    fn take_cue(&mut self, notes: &Notes) -> bool {
        let (cues, next) = (notes.cues, &mut (self.next as usize));
        let bits = read(cues, next) as u16;
        if bits & cue::SAMPLE != 0 {
            let (number, position) = (read(cues, next), read_wide(cues, next));
            self.voice = match notes.sample(number as usize) {
                Some(sample) => Voice::new(sample, position >> 8, (position << 8) as u16, 0),
                None => Voice::STOPPED,
            };
        }
        if bits & cue::SPEED != 0 {
            self.voice.set_speed(read_wide(cues, next));
        }
        if bits & cue::GAINS != 0 {
            self.gains = read(cues, next) as u16;
        }
        (self.wait, self.next) = (bits >> cue::WAIT_SHIFT, *next as u32);
        *next <= cues.len()
    }
}

#[inline(always)]
fn read(cues: &[u16], next: &mut usize) -> u32 {
    let value = if *next < cues.len() { cues[*next] as u32 } else { 0 };
    *next += 1;
    value
}

#[inline(always)]
fn read_wide(cues: &[u16], next: &mut usize) -> u32 {
    read(cues, next) | read(cues, next) << 16
}

impl NotePlayer {
    pub const fn new() -> Self {
        Self { position: None, parts: [Part::at(0); _] }
    }

    pub fn forget(&mut self) {
        self.position = None;
    }

    /// The cues say all about every voice at the tune's start and at its loop's, so going to either is
    /// quick. Any other place is reached only by a rewind, and by playing up to it in silence.
    #[inline(always)]
    pub fn seek(&mut self, notes: &Notes, loop_start: u32, position: u32, buses: &mut Buses) {
        if self.position == Some(position) {
            return;
        }
        let is_in_loop = position >= loop_start;
        for (part, cues) in self.parts.iter_mut().zip(notes.voices) {
            *part = Part::at(cues[usize::from(is_in_loop)]);
        }
        let from = if is_in_loop { loop_start } else { 0 };
        self.position = Some(from);
        for at in (from..position).step_by(TICK_BLOCKS) {
            self.play(
                notes,
                buses,
                Run { at: 0, count: TICK_BLOCKS.min((position - at) as usize) },
                0,
            );
        }
    }

    /// Adds its next blocks to a run of the tick's. The volume is in 256ths.
    #[inner_kernel(sound)]
    pub fn play(&mut self, notes: &Notes, buses: &mut Buses, run: Run, volume: u32) {
        if let Some(position) = &mut self.position {
            *position += run.count as u32;
        }
        let (end, mut voice) = (run.at + run.count, 0);
        while voice < notes.voices.len() && voice < Notes::VOICES {
            buses.cycles.add(cost::VOICE);
            let (part, mut at) = (&mut self.parts[voice], run.at);
            while at < end {
                if part.wait == 0 {
                    buses.cycles.add(cost::CUE);
                    if !part.take_cue(notes) {
                        break;
                    }
                    continue;
                }
                let count =
                    if end - at < part.wait as usize { end - at } else { part.wait as usize };
                let (left, right) = (part.gains as u32 & 0xFF, part.gains as u32 >> 8);
                let gains = Gains::new((left * volume + 128) >> 8, (right * volume + 128) >> 8);
                part.voice.play(buses, Run { at, count }, gains);
                (at, part.wait) = (at + count, part.wait - count as u16);
            }
            voice += 1;
        }
    }
}
