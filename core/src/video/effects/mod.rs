//! The effects that a game can ask of the whole screen, as plain values in its own units.
//!
//! These are state. `compose` turns them into the hardware's registers and tables.

mod affine;
mod cycle;
mod layer_set;
mod scanlines;
mod settings;
mod shade;
mod transition;

pub use affine::{AffineLayer, Floor};
pub(super) use affine::{AffineView, FOCAL_LENGTH};
pub use cycle::Cycle;
pub use layer_set::{LayerSet, short_name};
pub use scanlines::{Gradient, LineParallax, Waves};
pub use settings::Effects;
pub use shade::Shade;
pub use transition::Transition;
