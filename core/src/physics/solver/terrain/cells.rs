//! Reads the tiles under a body, and lists the walls that it meets.

use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::geometry::{Span, Spans, Unit, X, Y, rect};
use crate::physics::store::Side;

/// The side of a cell.
pub const CELL: i32 = 1 << CELL_SHIFT;

/// The rows or columns that a span covers.
pub const fn lines(span: Span) -> core::ops::Range<i32> {
    span.low >> CELL_SHIFT..((span.high - 1) >> CELL_SHIFT) + 1
}

/// Every kind of tile in an area.
#[inline(always)]
pub fn tiles_in(terrain: &Terrain, area: Spans) -> Tile {
    terrain.kinds_in(&rect(area))
}

/// All that is in the cells of one row (for `Y`) or column (for `X`) that a span covers.
pub fn scan(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    let mut all = Tile::EMPTY;
    let (mut at, last) = (across.low >> CELL_SHIFT, (across.high - 1) >> CELL_SHIFT);
    while at <= last {
        let (column, row) = if axis == Y { (at, line) } else { (line, at) };
        all = all.merged(terrain.tile(Cell { column, row }));
        at += 1;
    }
    all
}

/// The walls that a body met, each as the direction from the body into it.
pub type Walls = heapless::Vec<Unit, 4>;

/// Adds the walls that stopped these edges, which are given as flags.
pub fn add_walls(walls: &mut Walls, edges: u32) {
    for (side, wall) in [
        (Side::Bottom, Unit::along(Y)),
        (Side::Top, Unit::along(Y).reversed()),
        (Side::Right, Unit::along(X)),
        (Side::Left, Unit::along(X).reversed()),
    ] {
        if edges & side.flag() != 0 && !walls.contains(&wall) {
            let _ = walls.push(wall);
        }
    }
}
