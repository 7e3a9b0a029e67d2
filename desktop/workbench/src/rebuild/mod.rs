//! Builds the game's assets and code again when their files change.

mod rebuilder;
mod toolchain;
mod watcher;

pub use rebuilder::{Built, Rebuilder};
pub use toolchain::Toolchain;
