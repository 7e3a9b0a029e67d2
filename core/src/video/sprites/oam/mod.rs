//! Places hardware sprites in the object attribute memory (OAM), within its limits.
//!
//! Those are 128 entries, 32 affine matrices and the cycles of each scanline. Nothing here knows
//! what a sprite shows.

mod entry;
mod list;
mod marks;
mod matrices;
mod scanlines;

pub use entry::{Entry, OamTemplate};
pub use list::{OamList, OamState};
pub use marks::Marks;
pub use matrices::{Matrix, Stretch, reciprocal};
