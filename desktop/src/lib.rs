//! Runs a Destructure game in a window, or with none, pixel for pixel as the console does.
//!
//! A game reaches it through `destructure_engine::main!`. Its tests use [`Session`] and [`Replay`].

mod controls;
mod entry;
mod files;
mod fit;
mod picture;
pub mod platform;
mod play;
mod remote;
mod replay;
mod session;
mod sound;
mod unspawned;

pub use picture::Picture;
pub use replay::{Replay, ReplayError};
pub use session::Session;
