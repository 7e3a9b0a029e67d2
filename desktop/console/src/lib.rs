//! The software console: runs a game, draws its frames and mixes its sound as the hardware would.
//!
//! It needs an allocator and no operating system. A shell, such as a window, gives a [`Console`]
//! each frame's input and takes its pixels, samples and saves.
//!
//! It is not meant for games, and makes no promise of stability.

#![no_std]

extern crate alloc;

mod console;
mod display;
mod hardware;

pub use console::Console;
pub use display::{Display, VideoMemory};
pub use hardware::{Outputs, SaveOutput, SoundOutput};
