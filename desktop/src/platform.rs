//! What the `destructure` command, the workbench and `main!` need of this crate. **Not promised.**
//!
//! Anything here may change or go in any release. A game and its tests need none of it.

pub use destructure_console::Display;
#[cfg(target_family = "wasm")]
pub use destructure_web::power_on;

#[doc(inline)]
pub use crate::__entry as entry;
#[cfg(feature = "player")]
pub use crate::play::{BuiltIn, check_files, fit_pictures, play, run};
pub use crate::replay::{replay_for_cable, replay_for_rom};

/// Writes files whole or not at all.
pub mod files {
    pub use crate::files::{Draft, Taken, Temporary, temporary_in, write};
    pub use crate::wav::WavFile;
}

/// Drives a game, which may run in another process.
pub mod remote {
    pub use crate::remote::*;
}
