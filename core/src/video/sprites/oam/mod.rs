//! Places hardware sprites in the object attribute memory (OAM), within its limits: 128 entries,
//! 32 affine matrices and the cycles of each scanline. It knows nothing of what they show.

mod entry;
mod list;
mod matrices;
mod scanlines;

pub use entry::{Entry, OamTemplate};
pub use list::{OamList, OamState};
pub use matrices::Stretch;
