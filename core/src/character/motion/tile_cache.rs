//! The tiles that a character is in, cached, as his cells change only every few ticks.

use super::rects::{NO_AREA, between_y, centre_line};
use crate::level::{Cell, Cells, Terrain, Tile};
use crate::math::{Fix, Rect};

/// What is in some whole cells. It is only a cache, and not part of the state.
#[derive(Clone, Copy, Debug)]
pub struct TileCache {
    /// The first and the last column and row. They are small, as a game may have many characters.
    cells: [i16; 4],
    kinds: Tile,
}

impl Default for TileCache {
    fn default() -> Self {
        Self { cells: [i16::MAX, i16::MAX, 0, 0], kinds: Tile::SOLID }
    }
}

impl TileCache {
    /// Every kind of tile that a box is in.
    #[inline(always)]
    pub fn kinds_in(&mut self, terrain: &Terrain, rect: &Rect) -> Tile {
        let (Cells { first, last }, known) = (Cells::under(*rect), self.cells());
        if first != known.first || last != known.last {
            self.cells =
                [first.column as i16, first.row as i16, last.column as i16, last.row as i16];
            self.kinds = terrain.kinds_in(rect);
        }
        self.kinds
    }

    /// An area that is known to hold no wall and no floor.
    #[inline(always)]
    pub const fn air(&self) -> Rect {
        if self.kinds.is(Tile::FLOORS) { NO_AREA } else { self.cells().rect() }
    }

    #[inline(always)]
    const fn cells(&self) -> Cells {
        let [left, top, right, bottom] = self.cells;
        Cells {
            first: Cell { column: left as i32, row: top as i32 },
            last: Cell { column: right as i32, row: bottom as i32 },
        }
    }
}

/// Whether the centre of a box is in water.
pub fn is_under_water(terrain: &Terrain, rect: Rect) -> bool {
    let waist = rect.centre().y;
    terrain.kinds_in(&between_y(centre_line(rect), waist, waist + Fix::DELTA)).is(Tile::WATER)
}
