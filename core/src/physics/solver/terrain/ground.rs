//! Finds the floor under a box, and how far it can go along one.

use destructure_macros::kernel_or_rom;

use super::cells::{CELL, lines, tiles_in, tiles_near};
use crate::level::{CELL_SHIFT, Cell, Cursor, Slope, Terrain, Tile};
use crate::physics::geometry::{PX, Span, Spans, X, Y, clamp, max, min};

/// The highest floor in an area.
#[derive(Clone, Copy)]
pub struct Ground {
    pub y: i32,
    pub tile: Tile,
    /// How far it rises over a cell to the right, in pixels, where it is highest.
    pub rise: i32,
}

/// The terrain as it is read: during a step through a [`Cursor`], and between steps directly.
pub trait Tiles {
    fn tile(&mut self, cell: Cell) -> Tile;

    fn kinds_in(&mut self, area: &Spans) -> Tile;

    /// One-way tiles count only from `feet` down.
    fn ground(&mut self, area: &Spans, feet: i32) -> Option<Ground>;
}

impl<const KERNEL: bool> Tiles for Cursor<'_, KERNEL> {
    #[inline(always)]
    fn tile(&mut self, cell: Cell) -> Tile {
        Cursor::tile(self, cell)
    }

    #[inline(always)]
    fn kinds_in(&mut self, area: &Spans) -> Tile {
        tiles_near(self, area)
    }

    #[inline(always)]
    fn ground(&mut self, area: &Spans, feet: i32) -> Option<Ground> {
        #[kernel_or_rom(slopes)]
        fn ground<const KERNEL: bool>(
            cursor: &mut Cursor<'_, KERNEL>,
            area: &Spans,
            feet: i32,
        ) -> Option<Ground> {
            find_ground(cursor, area, feet)
        }
        ground(self, area, feet)
    }
}

impl Tiles for &Terrain {
    #[inline(always)]
    fn tile(&mut self, cell: Cell) -> Tile {
        self.tile_by_call(cell)
    }

    #[inline(always)]
    fn kinds_in(&mut self, area: &Spans) -> Tile {
        tiles_in(self, *area)
    }

    fn ground(&mut self, area: &Spans, feet: i32) -> Option<Ground> {
        find_ground(self, area, feet)
    }
}

#[inline(always)]
fn find_ground(tiles: &mut impl Tiles, area: &Spans, feet: i32) -> Option<Ground> {
    let ((first, last), (mut row, last_row)) = (lines(area[X]), lines(area[Y]));
    let mut best = Ground { y: i32::MAX, tile: Tile::EMPTY, rise: 0 };
    while row <= last_row && best.y == i32::MAX {
        let (top, mut column) = (row * CELL, first - 1);
        while column < last {
            column += 1;
            let tile = tiles.tile(Cell { column, row });
            if !tile.is(Tile::FLOORS) {
                continue;
            }
            let (mut y, mut rise) = (top, 0);
            if let Some(Slope { left, right }) = tile.slope() {
                rise = right as i32 - left as i32;
                let corner = if rise > 0 { area[X].high } else { area[X].low } - column * CELL;
                y += CELL - left as i32 * PX - rise * clamp(corner, 0, CELL) / 8;
                rise = if corner as u32 <= CELL as u32 { rise } else { 0 };
            } else if !tile.is(Tile::SOLID) && top < feet {
                continue;
            }
            if y < best.y {
                best = Ground { y, tile, rise };
            }
        }
        row += 1;
    }
    if best.y < area[Y].high { Some(best) } else { None }
}

/// How far a box can go of `dx`, at most a cell, and how far up a slope that takes it.
#[inline(always)]
pub fn walk(tiles: &mut impl Tiles, [x, y]: Spans, dx: i32) -> (i32, i32) {
    let edge = if dx > 0 { x.high } else { x.low };
    let ahead = Span { low: edge + min(dx, 0), high: edge + max(dx, 0) };
    let ground = if dx == 0 { None } else { tiles.ground(&[ahead, y], i32::MAX) };
    let Some(ground) = ground else { return (dx, 0) };
    let (rise, reach) = (y.high - ground.y, x.union(ahead));
    let top = y.low - rise;
    if rise <= min(dx.abs() + PX, CELL)
        && (top >> CELL_SHIFT == y.low >> CELL_SHIFT
            || !tiles.kinds_in(&[reach, Span::at(top)]).is(Tile::WALLS))
        && (ground.tile.is(Tile::SLOPE)
            || tiles.kinds_in(&[reach, Span { low: ground.y, ..y }]).is(Tile::SLOPE))
    {
        return (dx, rise);
    }
    // It stops at the side of the next cell, if it would have entered one.
    let side = if dx > 0 { (ahead.high - 1) & -CELL } else { (ahead.low & -CELL) + CELL };
    (if ahead.low <= side && side <= ahead.high { side - edge } else { 0 }, 0)
}
