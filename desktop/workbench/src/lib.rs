//! The workbench: change a game while it runs, and go back in time.
//!
//! ```text
//! app ─┬→ window                      the operating system's window and input
//!      └→ panels → workbench ─┬→ rebuild → store  builds again on each save or edit
//!                             └→ time             replays history on the game, in its own process
//! ```
//!
//! It serves the `destructure` command, and makes no promise of stability.

#![deny(clippy::print_stderr, clippy::print_stdout)]

mod app;
mod captures;
mod guesses;
mod names;
mod notices;
mod panels;
mod rebuild;
mod store;
mod task;
mod time;
mod window;
mod workbench;

pub use app::open;
pub use rebuild::Toolchain;
pub use workbench::Setup;
