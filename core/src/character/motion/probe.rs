//! The two questions that a character asks of the tiles. They are its inner loops, hence the raw bits.

use destructure_macros::kernel;

use crate::level::{CELL, Cell, Cells, Slope, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, px};

const SIDE: i32 = px(CELL).to_bits();

/// The top of something solid.
#[derive(Clone, Copy)]
pub(in crate::character) struct Surface {
    pub y: Fix,
    pub tile: Tile,
}

/// Every kind of tile in an area.
#[kernel]
pub(in crate::character) fn kinds_in(terrain: &Terrain, area: &Rect) -> Tile {
    let Cells { first, last } = Cells::under(*area);
    let mut kinds = Tile::EMPTY;
    let mut cell = first;
    while cell.row <= last.row {
        kinds = kinds.or(terrain.tile(cell));
        cell = if cell.column < last.column {
            Cell { column: cell.column + 1, ..cell }
        } else {
            Cell { column: first.column, row: cell.row + 1 }
        };
    }
    kinds
}

/// The highest top of any tile that reaches into an area, or its bottom edge and
/// [`Tile::EMPTY`] if there is none.
///
/// One-way tiles count if their top is at `one_ways_from` or under it. Of equally high tiles, the
/// one nearest the middle is taken, and of those the one that lies the way he is `facing`.
#[kernel]
pub(in crate::character) fn highest(
    terrain: &Terrain,
    area: &Rect,
    one_ways_from: Fix,
    facing: Facing,
) -> Surface {
    let Cells { first, last } = Cells::under(*area);
    let (left, right, bottom) = (area.min.x.to_bits(), area.max.x.to_bits(), area.max.y.to_bits());
    let twice_middle = left + right + facing.apply(Fix::DELTA).to_bits();
    let (mut best_y, mut best_tile, mut best_distance) = (bottom, Tile::EMPTY, 0);

    let mut row = first.row;
    while row * SIDE < best_y {
        let top = row * SIDE;
        let mut column = first.column;
        while column <= last.column {
            let cell = Cell { column, row };
            let (tile, x) = (terrain.tile(cell), column * SIDE);
            column += 1;
            let y = if let Some(slope) = tile.slope() {
                let (from, to) = ((left - x).max(0), (right - x).min(SIDE));
                top + SIDE - slope_height(terrain, cell, slope, from, to)
            } else if tile.is(Tile::SOLID)
                || tile.is(Tile::ONE_WAY) && top >= one_ways_from.to_bits()
            {
                top
            } else {
                continue;
            };
            let distance = (2 * x + SIDE - twice_middle).abs();
            if y < best_y || y == best_y && distance < best_distance {
                (best_y, best_tile, best_distance) = (y, tile, distance);
            }
        }
        row += 1;
    }
    Surface { y: Fix::from_bits(best_y), tile: best_tile }
}

/// The greatest height of a slope between two distances from its cell's left edge.
#[inline(always)]
fn slope_height(terrain: &Terrain, cell: Cell, slope: Slope, from: i32, to: i32) -> i32 {
    let (mut left, mut right) = (slope.left as i32, slope.right as i32);
    // A slope that passes from one row to the next within a column is stored as two parts, each
    // cut off at the edge that they share. Their sum is the true line.
    let rows_away = i32::from(left.min(right) == 0) - i32::from(left.max(right) == CELL);
    let neighbour = Cell { row: cell.row + rows_away, ..cell };
    if rows_away != 0
        && let Some(other) = kinds_in(terrain, &neighbour.rect()).slope()
    {
        let edge = if rows_away > 0 { CELL } else { 0 };
        let (more_left, more_right) = (other.left as i32 - edge, other.right as i32 - edge);
        let (rise, more_rise) = (right - left, more_right - more_left);
        if more_left * more_right == 0 && rise * more_rise > 0 && (rise + more_rise).abs() <= CELL {
            (left, right) = (left + more_left, right + more_right);
        }
    }
    let at = if left > right { from } else { to };
    (left * (SIDE - at) + right * at) >> 3
}
