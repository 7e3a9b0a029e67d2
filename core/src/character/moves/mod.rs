//! The full tick of a character. `sequence` reads from top to bottom, and calls each move in turn.

mod context;
mod jump;
mod ladder;
mod sequence;
mod travel;
mod walk;

pub use context::Tick;
pub use walk::approach;
