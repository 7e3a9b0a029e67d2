//! A platformer engine for the Game Boy Advance, with a desktop twin.
//!
//! This crate makes every decision a game makes, in fixed point and without an allocator, so that
//! both platforms reach the same state and draw the same pixels.

#![cfg_attr(not(test), no_std)]
// A ROM is built with unstable features in any case, as it builds `core` itself.
#![cfg_attr(target_os = "none", feature(optimize_attribute))]

// The derive macros name this crate by its full path, here as everywhere.
extern crate self as destructure_engine;

pub mod assets;
pub mod audio;
mod cable;
pub mod character;
pub mod debug;
pub mod input;
pub mod level;
mod log;
pub mod math;
pub mod memory;
pub mod multiplayer;
pub mod particles;
pub mod physics;
pub mod platform;
pub mod prelude;
pub mod profile;
pub mod runtime;
pub mod save;
pub mod state;
pub mod story;
pub mod ui;
pub mod video;
