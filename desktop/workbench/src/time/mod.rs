//! Rewinding: the history of a run, and moving the game to any tick of it.

mod chunks;
mod history;
mod observations;
mod resumed;
mod timeline;

pub use history::Author;
pub use timeline::{BUDGET, FieldEdit, OBSERVED_TICKS, TICKS_PER_SECOND, Timeline, Trails};
