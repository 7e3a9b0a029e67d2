//! The tiles that a character is in, cached, as his cells change only every few ticks.

use super::rects::{Edges, IN_CELL, NO_AREA, between_y, centre_line};
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::math::{Fix, Rect};

/// What is in some whole cells, and under them. It is only a cache, and not part of the state.
#[derive(Clone, Copy, Debug, Default)]
pub struct TileCache {
    area: Rect,
    kinds: Tile,
    /// The tile in every cell of the row below, if that was looked at and is a plain floor.
    floor: Option<Tile>,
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
            (self.area, self.floor) = (Edges { left, top, right, bottom }.rect(), None);
            self.kinds = terrain.kinds_in(&self.area);
        }
        self.kinds
    }

    /// The tile under the whole of the box that was last asked about, if it stands on a level floor
    /// of one kind, and is in no other. Otherwise [`Tile::EMPTY`].
    #[inline(always)]
    pub fn level_floor(&mut self, terrain: &Terrain, feet: i32) -> Tile {
        let area = Edges::of(self.area);
        if feet != area.bottom || self.kinds.is(Tile::FLOORS) {
            return Tile::EMPTY;
        }
        if let Some(floor) = self.floor {
            return floor;
        }
        let (mut column, row) = (area.left >> CELL_SHIFT, feet >> CELL_SHIFT);
        let mut floor = terrain.tile_by_call(Cell { column, row });
        while floor.is(Tile::FLOORS) && column + 1 < area.right >> CELL_SHIFT {
            column += 1;
            if terrain.tile_by_call(Cell { column, row }).to_bits() != floor.to_bits() {
                floor = Tile::EMPTY;
            }
        }
        floor = if floor.is(Tile::FLOORS) && !floor.is(Tile::SLOPE) { floor } else { Tile::EMPTY };
        self.floor = Some(floor);
        floor
    }

    /// Whether a level floor is known to be at this height, all the way from `left` to `right`.
    #[inline(always)]
    pub const fn has_level_floor(&self, left: Fix, right: Fix, y: Fix) -> bool {
        let area = Edges::of(self.area);
        matches!(self.floor, Some(floor) if floor.is(Tile::FLOORS))
            && y.to_bits() == area.bottom
            && area.left <= left.to_bits()
            && right.to_bits() <= area.right
    }

    /// The edges of its columns, if they have a level floor at this height and none of some kinds.
    #[inline(always)]
    pub fn level_columns(&self, y: Fix, unwanted: Tile) -> Option<[Fix; 2]> {
        let [left, right] = [self.area.min.x, self.area.max.x];
        (self.has_level_floor(left, right, y) && !self.kinds.is(unwanted)).then_some([left, right])
    }

    /// Whether an area is known to hold no wall and no floor.
    #[inline(always)]
    pub const fn is_air(&self, area: Edges) -> bool {
        let known = Edges::of(self.area);
        !self.kinds.is(Tile::FLOORS)
            && (area.left - known.left)
                | (area.top - known.top)
                | (known.right - area.right)
                | (known.bottom - area.bottom)
                >= 0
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
