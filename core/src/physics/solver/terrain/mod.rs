//! Bodies against tiles.
//!
//! `stage` has `flat` do the common case. `complex` takes the rest through `water` and `ramp`, and
//! `slopes` and `circles` sweep what is left after that.

mod cells;
mod circles;
mod complex;
mod fit;
pub mod flat;
mod ground;
mod ramp;
mod slopes;
mod stage;
mod water;

pub use cells::{CELL, tiles_in};
pub use fit::fit_body;
pub use ground::walk;
pub use stage::solve;
