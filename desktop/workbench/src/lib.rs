//! The workbench: change a game while it runs, and go back in time.
//!
//! ```text
//! app ─┬→ window                           the operating system's window and input
//!      └→ panels → workbench ─┬→ share     a guest's stand-in for the game, and a host's guests
//!                             └→ local → runner ─┬→ rebuild → store  builds on each save or edit
//!                                                └→ time             replays history on the game
//! ```
//!
//! It serves the `destructure` command, and makes no promise of stability.

#![deny(clippy::print_stderr, clippy::print_stdout)]

mod app;
mod captures;
mod command;
mod guesses;
mod local;
mod names;
mod notices;
mod panels;
mod rebuild;
mod runner;
mod share;
mod store;
mod task;
mod time;
mod view;
mod window;
mod workbench;

pub use app::{join, open};
pub use destructure_share::Scope;
pub use rebuild::Toolchain;
pub use share::{Join, Share};
pub use workbench::Setup;
