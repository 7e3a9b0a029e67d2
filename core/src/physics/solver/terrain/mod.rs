//! Bodies against tiles.
//!
//! `stage` has `flat` do the common case, and `complex` the rest, with `slopes`, `circles` and `water`.

mod cells;
mod circles;
mod complex;
mod fit;
pub mod flat;
mod ground;
mod slopes;
mod stage;
mod water;

pub use cells::{CELL, tiles_in};
pub use fit::fit_body;
pub use ground::walk;
pub use stage::solve;
