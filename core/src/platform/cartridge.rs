//! What a ROM's code, the tool that finishes the ROM, and an emulator that watches it agree on.
//!
//! Code is linked with an empty [`Contents`]. The tool appends the pack and fills it in, so a
//! change of level needs no compiler.

use crate::input::Input;
use crate::state::{Reader, State};

/// The symbol of the [`Contents`], in ROM.
pub const CONTENTS_SYMBOL: &str = "DESTRUCTURE_CONTENTS";
/// The symbol of the [`Progress`], in RAM.
pub const PROGRESS_SYMBOL: &str = "DESTRUCTURE_PROGRESS";
/// Starts each line of a state that a ROM has written to the log.
pub const DUMP_PREFIX: &str = "state ";
/// Where the console maps the cartridge.
pub const ROM_START: u32 = 0x0800_0000;
/// After its replay, a ROM shows the last picture for this many frames.
pub const PICTURE_FRAMES: u32 = 180;
/// It then shows its verdict for this many, and starts over with the picture.
pub const VERDICT_FRAMES: u32 = 360;

/// Where things are in a finished ROM. It has no padding, so its `State` bytes are its layout.
#[derive(Clone, Copy, Debug, Default, State)]
#[repr(C)]
pub struct Contents {
    /// The assets.
    pub pack: Span,
    /// [`Run`]s to play in place of the buttons. At address zero if there are none.
    pub replay: Span,
    /// The save that the replay starts from, as [`SaveBytes`](super::SaveBytes).
    pub save: Span,
    /// The desktop's checksum after the replay, for the ROM's verdict. At address zero for no verdict.
    pub final_checksum: Span,
    /// 1 if the state is checksummed on every tick, which takes longer than a frame.
    pub checksums: u32,
    /// With that, the tick whose state goes to mGBA's log: in lines of [`DUMP_PREFIX`] and hex digits.
    pub dump_tick: u32,
    /// How many linked consoles share the replay, each playing its own column. With 0, one plays it all.
    pub linked: u32,
    /// The checksum of the code and the pack, by which linked consoles know that they are alike.
    pub build: u32,
}

/// Some bytes of the ROM.
#[derive(Clone, Copy, Debug, Default, State)]
#[repr(C)]
pub struct Span {
    /// Of the first, as the console sees it.
    pub address: u32,
    /// How many.
    pub length: u32,
}

/// What the ROM has last put on the screen. It has no padding either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[repr(C)]
pub struct Progress {
    /// The tick that is shown.
    pub tick: u32,
    /// The checksum of that tick's state, if [`Contents::checksums`] asks for it.
    pub checksum: u32,
    /// How many frames since the first tick's have shown no new one.
    pub dropped_frames: u32,
}

/// How long the console waits for the cartridge: for a first access, and for each that follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// 3 and 1 cycles, as retail cartridges and most flash carts allow.
    #[default]
    Fast,
    /// 4 and 2, as at power-on.
    Slow,
}

impl Timing {
    /// The bits of WAITCNT that set it.
    const BITS: u16 = 0b1_1100;

    /// Its WAITCNT, with the prefetch on and the longest wait for the save memory.
    pub const fn waitcnt(self) -> u16 {
        match self {
            Self::Fast => 0x4317,
            Self::Slow => 0x4303,
        }
    }

    /// The one that a WAITCNT sets.
    pub const fn of(waitcnt: u16) -> Self {
        if waitcnt & Self::BITS == 0 { Self::Slow } else { Self::Fast }
    }
}

/// The same input for some ticks: one line of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Run {
    /// How many.
    pub ticks: u32,
    /// What is held.
    pub input: Input,
}

impl Run {
    /// The input of each of its ticks.
    pub fn inputs(self) -> impl Iterator<Item = Input> {
        core::iter::repeat_n(self.input, self.ticks as usize)
    }
}

/// The input of each tick of some runs that were written one after the other.
pub fn play_back(runs: &[u8]) -> impl Iterator<Item = Input> {
    let mut runs = Reader::new(runs);
    core::iter::from_fn(move || runs.read().ok()).flat_map(Run::inputs)
}

/// What a ROM leaves for `destructure profile`: its latest marks, in a ring.
#[repr(C)]
pub struct Log {
    /// How many marks there have been.
    pub count: u32,
    /// Mark `n` is at `n % MARKS`.
    pub marks: [Mark; Log::MARKS],
}

impl Log {
    /// Its symbol, in RAM.
    pub const SYMBOL: &str = "DESTRUCTURE_PROFILE";
    /// Room for 256 scopes in a tick.
    pub const MARKS: usize = 512;
}

/// The beginning or the end of a scope. It has no padding, so its `State` bytes are its layout.
#[derive(Clone, Copy, Debug, State)]
#[repr(C)]
pub struct Mark {
    /// The address of the scope's name, or zero for an end.
    pub name: u32,
    /// In bytes.
    pub name_length: u32,
    /// The console's clock.
    pub cycles: u32,
}
