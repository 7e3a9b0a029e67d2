//! Runs Game Boy Advance ROMs in libmgba, a frame at a time, and says how each frame was spent.
//!
//! It serves the `destructure` command and the tests, and makes no promise of stability.

#![expect(unsafe_code, reason = "this crate is the binding to libmgba")]

mod cable;
mod console;
mod ffi;
mod library;

pub use cable::{Cable, Faults};
pub use console::{Console, Log, Tally};
pub use library::{INSTALL_HELP, check};
