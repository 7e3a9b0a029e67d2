//! The full tick of a character. `sequence` reads from top to bottom, and calls each move in turn.

mod context;
mod holding;
mod jump;
mod ladder;
mod overhead;
mod pushing;
mod sequence;
mod travel;
mod walk;

pub use context::{Effects, Tick};
pub use holding::{follow_pull, toward};
pub use overhead::STRENGTH;
pub use pushing::keep_pushing;
pub use walk::approach;
