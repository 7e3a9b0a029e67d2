//! The probes as methods of `Terrain`, whichever machine runs them.

use super::machine;
use super::surface::Surface;
use crate::level::grid::Cell;
use crate::level::terrain::Terrain;
use crate::level::tile::Tile;
use crate::math::{Facing, Fix, Rect};

impl Terrain {
    /// [`tile`](Self::tile), as a call to code that is always in IWRAM.
    #[inline(always)]
    pub(crate) fn tile_by_call(&self, cell: Cell) -> Tile {
        Tile::from_bits(machine::tile(self, cell) as u16)
    }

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
