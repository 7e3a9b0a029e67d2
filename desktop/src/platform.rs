//! What the `destructure` command, the workbench and `main!` need of this crate. **Not promised.**
//!
//! Anything here may change or go in any release. A game and its tests need none of it.

pub use destructure_console::Display;

#[doc(inline)]
pub use crate::__entry as entry;
pub use crate::controls::{Bindings, Gamepads, Keyboard};
pub use crate::play::{BuiltIn, Pace, PlayOptions, ProgramOptions};
pub use crate::play::{exit_status, run, run_with, saves_folder};
pub use crate::replay::replay_for_rom;

/// Writes files whole or not at all.
pub mod files {
    pub use crate::files::{Draft, write};
    pub use crate::sound::WavFile;
}

/// Drives a game that runs in another process, through its standard streams.
pub mod remote {
    pub use crate::remote::*;
}
