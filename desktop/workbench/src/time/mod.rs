//! Rewinding: the history of a run, and moving the game to any tick of it.

mod chunks;
mod history;
mod timeline;

pub use timeline::{BUDGET, Resumed, TICKS_PER_SECOND, Timeline, Trails};
