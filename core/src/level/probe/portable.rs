//! The probes in Rust.

use super::surface::Surface;
use crate::level::grid::{CELL, Cell, Cells};
use crate::level::terrain::Terrain;
use crate::level::tile::{Slope, Tile};
use crate::math::{Facing, Fix, Rect, px};

const SIDE: i32 = px(CELL).to_bits();

pub fn tile(terrain: &Terrain, cell: Cell) -> u32 {
    terrain.tile(cell).to_bits().into()
}

pub fn kinds_in(terrain: &Terrain, area: &Rect) -> Tile {
    Cells::under(*area).iter().fold(Tile::EMPTY, |kinds, cell| kinds | terrain.tile(cell))
}

pub fn highest(terrain: &Terrain, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
    let Cells { first, last } = Cells::under(*area);
    let twice_middle = (area.min.x + area.max.x + facing.apply(Fix::DELTA)).to_bits();
    let mut best = Surface { y: area.max.y, tile: Tile::EMPTY };
    let (mut row, mut best_distance) = (first.row, 0);
    while Fix::from_bits(row * SIDE) < best.y {
        for column in first.column..=last.column {
            let (cell, top) = (Cell { column, row }, Fix::from_bits(row * SIDE));
            let tile = terrain.tile(cell);
            let y = match tile.slope() {
                Some(slope) => {
                    top + Fix::from_bits(SIDE - slope_height(terrain, cell, slope, area))
                }
                None if tile.is(Tile::SOLID) => top,
                None if tile.is(Tile::ONE_WAY) && top >= one_ways_from => top,
                None => continue,
            };
            let distance = (2 * column * SIDE + SIDE - twice_middle).abs();
            if (y, distance) < (best.y, best_distance) {
                (best.y, best.tile, best_distance) = (y, tile, distance);
            }
        }
        row += 1;
    }
    best
}

/// The greatest height of a slope under an area.
fn slope_height(terrain: &Terrain, cell: Cell, slope: Slope, area: &Rect) -> i32 {
    let (mut left, mut right) = (i32::from(slope.left), i32::from(slope.right));
    // A slope that passes from one row to the next within a column is stored as two parts, each
    // cut off at the edge that they share. Their sum is the true line.
    let rows_away = i32::from(left.min(right) == 0) - i32::from(left.max(right) == CELL);
    if rows_away != 0
        && let Some(other) = terrain.tile(Cell { row: cell.row + rows_away, ..cell }).slope()
    {
        let edge = if rows_away > 0 { CELL } else { 0 };
        let (more_left, more_right) = (i32::from(other.left) - edge, i32::from(other.right) - edge);
        let (rise, more_rise) = (right - left, more_right - more_left);
        if more_left * more_right == 0 && rise * more_rise > 0 && (rise + more_rise).abs() <= CELL {
            (left, right) = (left + more_left, right + more_right);
        }
    }
    let uphill = if left > right { area.min.x } else { area.max.x };
    let at = (uphill.to_bits() - cell.column * SIDE).clamp(0, SIDE);
    (left * (SIDE - at) + right * at) >> 3
}
