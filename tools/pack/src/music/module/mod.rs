//! Reads MOD, S3M, XM and IT files, and plays them while a pack is built.

mod clock;
mod player;

use xmrs::prelude::{InstrumentType, Module, Sample};

use self::clock::Clock;
pub use self::player::{Channel, Player};
use crate::Diagnostic;

/// Frames in a second.
pub const RATE: u32 = 48_000;

/// Whether the file has a tracker module's signature, whatever its name.
pub fn is_module(file: &[u8]) -> bool {
    file.starts_with(b"Extended Module:") || file.starts_with(b"IMPM") || file.get(44..48) == Some(b"SCRM") || Module::load_mod(file).is_ok()
}

/// A module that is ready to play.
pub struct Song {
    module: Module,
    clock: Clock,
    /// The rate that the player is told.
    rate: u32,
}

impl Song {
    pub fn read(file: &[u8], _warnings: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut module = Module::load(file).map_err(|error| Diagnostic::new(format!("the module is damaged: {error}"), "save it again from a tracker"))?;
        let clock = Clock::take_from(&mut module)?;
        let rate = if module.origin.is_some_and(|format| format.is_mod()) { 48_439 } else { RATE };
        Ok(Self { module, clock, rate })
    }

    /// The frames in one pass.
    pub fn length(&self) -> usize {
        self.clock.ticks.iter().sum()
    }

    /// The frame that the song goes back to after a pass.
    pub fn repeat_from(&self) -> usize {
        self.clock.ticks[..self.clock.repeat_tick].iter().sum()
    }

    /// The frame of each beat in the first pass.
    pub fn beats(&self) -> &[usize] {
        &self.clock.beats
    }

    /// Every sample that is not empty.
    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        let instruments = self.module.instrument.iter().filter_map(|it| match &it.instr_type {
            InstrumentType::Default(sampled) => Some(sampled),
            _ => None,
        });
        instruments.flat_map(|it| it.sample.iter().flatten()).filter(|sample| !sample.is_empty())
    }

    pub fn player(&self) -> Player<'_> {
        Player::new(self)
    }
}
