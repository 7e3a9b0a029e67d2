//! Runs a Destructure game in a window, or with none, pixel for pixel as the console does.
//!
//! A game reaches [`run`] through `destructure_engine::main!`. Its tests use [`Session`] and
//! [`Replay`].

#[doc(hidden)]
pub mod controls;
#[doc(hidden)]
pub mod display;
#[doc(hidden)]
pub mod files;
mod headless;
mod picture;
#[doc(hidden)]
pub mod remote;
mod replay;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod save_file;
mod session;
#[doc(hidden)]
pub mod sound;
mod trace;
#[doc(hidden)]
pub mod window;

pub use picture::Picture;
pub use replay::{Replay, ReplayError};
pub use runner::run;
pub use session::Session;
