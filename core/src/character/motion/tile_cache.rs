//! The tiles that a character is in, cached, as his cells change only every few ticks.

use super::rects::{Edges, IN_CELL, NO_AREA, between_y, centre_line};
use crate::level::{Terrain, Tile};
use crate::math::{Fix, Rect};

/// What is in some whole cells. It is only a cache, and not part of the state.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileCache {
    area: Rect,
    kinds: Tile,
}

impl TileCache {
    /// Every kind of tile that a box is in.
    #[inline(always)]
    pub fn kinds_in(&mut self, terrain: &Terrain, rect: &Rect) -> Tile {
        let (me, known) = (Edges::of(*rect), Edges::of(self.area));
        let (left, top) = (me.left & !IN_CELL, me.top & !IN_CELL);
        let (right, bottom) = ((me.right + IN_CELL) & !IN_CELL, (me.bottom + IN_CELL) & !IN_CELL);
        if (left ^ known.left) | (top ^ known.top) | (right ^ known.right) | (bottom ^ known.bottom)
            != 0
        {
            self.area = Edges { left, top, right, bottom }.rect();
            self.kinds = terrain.kinds_in(&self.area);
        }
        self.kinds
    }

    /// An area that is known to hold no wall and no floor.
    #[inline(always)]
    pub const fn air(&self) -> Rect {
        if self.kinds.is(Tile::FLOORS) { NO_AREA } else { self.area }
    }
}

/// Whether the centre of a box is in water.
pub fn is_under_water(terrain: &Terrain, rect: Rect) -> bool {
    let waist = rect.centre().y;
    terrain.kinds_in(&between_y(centre_line(rect), waist, waist + Fix::DELTA)).is(Tile::WATER)
}
