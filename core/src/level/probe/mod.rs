//! The two questions that are asked of an area of tiles: a character's inner loops.
//!
//! The Rust is the definition, and what the desktop runs. The GBA runs its twin in assembly.

#[cfg_attr(target_os = "none", path = "arm.rs")]
#[cfg_attr(not(target_os = "none"), path = "portable.rs")]
mod machine;

use super::{Terrain, Tile};
use crate::math::{Facing, Fix, Rect};

/// The top of something solid.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub y: Fix,
    pub tile: Tile,
    /// Every kind of tile that was looked at: those in the rows down to it.
    pub passed: Tile,
}

impl Terrain {
    /// Every kind of tile in an area.
    #[inline(always)]
    pub(crate) fn kinds_in(&self, area: &Rect) -> Tile {
        machine::kinds_in(self, area)
    }

    /// The highest top of any tile that reaches into an area, or its bottom edge and
    /// [`Tile::EMPTY`] if there is none.
    ///
    /// One-way tiles count if their top is at `one_ways_from` or under it. Of equally high tiles, the
    /// one nearest the middle is taken, and of those the one that lies the way of `facing`.
    #[inline(always)]
    pub(crate) fn highest(&self, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
        machine::highest(self, area, one_ways_from, facing)
    }
}
