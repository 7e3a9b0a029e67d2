//! Reads MOD, S3M, XM and IT files, and plays them while a pack is built.
//!
//! `xmrs` parses and `xmrsplayer` plays, but a song is laid out between them here. `xmrs` would
//! follow nested loops for gigabytes, and share one channel's slides with any channel that has
//! the same notes.
//!
//! In order: `file` loads, `instruments` and `pitch` correct what was loaded, `effects` reads a
//! cell, `order` follows the order list, `voice` rewrites cells for the player, `tracks` lays
//! them out, and `player` plays them.

mod effects;
mod file;
mod instruments;
mod order;
mod pitch;
mod player;
#[cfg(test)]
mod tests;
mod tracks;
mod voice;
#[cfg(test)]
pub(crate) mod written;

use xmrs::prelude::{Module, Sample};

use self::file::File;
use self::order::Clock;
use self::pitch::Tuning;
pub use self::player::{Channel, Player};
use crate::Diagnostic;

/// Frames in a second.
pub const RATE: u32 = 48_000;

/// Whether a file has a module's signature, whatever its name.
pub fn is_module(file: &[u8]) -> bool {
    file::format_of(file).is_some()
}

/// A module that is ready to play.
pub struct Song {
    module: Module,
    clock: Clock,
    /// The rate that the player is told, which sets the pitch.
    player_rate: u32,
}

impl Song {
    /// Reads any of the four formats, and warns of what is left out.
    pub fn read(file: &[u8], warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let (file, mut module) = File::load(file)?;
        instruments::correct(&file, &mut module, warnings);
        let (rows, clock) = order::follow(&file, &module, warnings)?;
        let tuning = Tuning::apply(&file, &mut module, &rows);
        tracks::lay_out(&file, &mut module, rows, &tuning)?;
        module.song_loop_to = Some(clock.repeat_tick as u32);
        Ok(Self { module, clock, player_rate: tuning.player_rate })
    }

    /// The frames in one pass.
    pub fn length(&self) -> usize {
        self.clock.length
    }

    /// The frame that the song goes back to.
    pub fn repeat_from(&self) -> usize {
        self.clock.ticks[..self.clock.repeat_tick].iter().sum()
    }

    /// The frame of each beat in the first pass.
    pub fn beats(&self) -> &[usize] {
        &self.clock.beats
    }

    /// Every sample that is not empty, once for each instrument that has it.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        let instruments = self.module.instrument.iter().filter_map(instruments::sampled);
        instruments.flat_map(|it| it.sample.iter().flatten()).filter(|sample| !sample.is_empty())
    }

    /// A player at the start of the song.
    pub fn player(&self) -> Player<'_> {
        Player::new(self)
    }
}

/// Refuses a count that is over its limit.
fn check(count: usize, most: usize, what: &str, remedy: &str) -> Result<(), Diagnostic> {
    if count <= most {
        return Ok(());
    }
    Err(Diagnostic::new(format!("the module is over the limit of {most} {what}"), remedy))
}
