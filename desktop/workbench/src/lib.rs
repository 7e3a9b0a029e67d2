//! The workbench: change a game while it runs, and go back in time.
//!
//! ```text
//! app ─┬→ window                      the operating system's window and input
//!      └→ panels → workbench ─┬→ rebuild → store  builds again on each save or edit
//!                             └→ time → client    replays history on the game, in its own process
//! ```
//!
//! It serves the `destructure` command, and makes no promise of stability.

mod app;
mod captures;
mod client;
mod notices;
mod panels;
mod rebuild;
mod store;
mod task;
mod time;
mod window;
mod workbench;

pub use app::open;
pub use client::Program;
pub use rebuild::Toolchain;
pub use workbench::Setup;
