//! What a game changes between steps: which bodies and links exist, where they are, and the tiles.

pub mod bodies;
mod body_def;
pub mod grip;
pub mod impulses;
pub mod links;
pub mod placement;
pub mod properties;
pub mod push;
mod riders;
pub mod tiles;

pub use body_def::{BodyDef, SpawnError};
pub use links::{LinkDef, LinkError};
pub use properties::KindError;
