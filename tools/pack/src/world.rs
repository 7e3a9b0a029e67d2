//! Levels that lie side by side, as an editor has them.

use serde::{Deserialize, Serialize};

/// An LDtk world, or a Tiled `.world`.
#[derive(Serialize, Deserialize)]
pub(crate) struct World {
    pub name: String,
    pub members: Vec<Member>,
}

/// A level's place in a world.
#[derive(Serialize, Deserialize)]
pub(crate) struct Member {
    /// Its name in the pack.
    pub level: String,
    /// Where its map's origin lies, in pixels.
    pub origin: [i64; 2],
    pub depth: i32,
}

/// What a Tiled map is to the `.world` files around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Membership {
    /// None lists it.
    Alone,
    /// It is taken out of its world, and keeps only its name.
    Apart,
    /// It is played beside the others.
    Joined,
}
