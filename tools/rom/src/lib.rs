//! From a game's source to a ROM, and from a ROM to what it does in the emulator.
//!
//! It serves the `destructure` command and the tests, and makes no promise of stability.

pub mod cargo;
mod cartridge;
mod heard;
mod kernels;
mod linked;
mod memory;
mod profile;
mod program;
pub mod toolchain;
mod twin;
mod watch;

pub use cargo::Package;
pub use cartridge::{Cartridge, Rom};
pub use heard::{Heard, WrongSound};
pub use kernels::{Callee, StrayCall, check_kernels, kernels, stray_calls};
pub use linked::Linked;
pub use memory::{EWRAM_START, Ewram, IWRAM_START, Iwram, Memory};
pub use profile::Profile;
pub use program::{Function, Program};
pub use twin::{DesktopTick, Difference, Twin};
pub use watch::{Pacing, Running};
