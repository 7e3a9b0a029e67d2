//! Bodies against tiles.
//!
//! `flat` does the common case, and `slow_path` sends the rest to `slopes`, `circles` and `water`.

mod cells;
mod circles;
mod fit;
pub mod flat;
mod slopes;
mod slow_path;
mod water;

pub use cells::{CELL, tiles_in};
pub use fit::fit_body;
pub use slopes::walk;
pub use slow_path::solve_slow;
