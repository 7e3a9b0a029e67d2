//! Buoyancy and drag in water tiles.

use destructure_macros::kernel_or_rom;

use super::cells::{CELL, lines};
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::geometry::{PX, X, Y, max, min};
use crate::physics::store::{Slot, WetRows};

/// How much of a body's height is under water, at its middle. It is not positive if none is.
#[inline(always)]
pub fn depth<const KERNEL: bool>(slot: &Slot, known: &mut WetRows, terrain: &Terrain) -> i32 {
    let ([x, y], column) = (slot.swept_area(), slot.was[X].middle() >> CELL_SHIFT);
    let (nth, first) = ((column - (x.low >> CELL_SHIFT) + 1) as u8, y.low >> CELL_SHIFT);
    if known.column != nth {
        known.column = nth;
        return read::<KERNEL>(known, terrain, slot, column);
    }
    depth_in_rows(slot, first + known.start as i32, first + known.end as i32)
}

/// The same from the tiles. Their rows are remembered, unless there are dry ones between them.
#[kernel_or_rom(terrain)]
fn read<const KERNEL: bool>(wet: &mut WetRows, terrain: &Terrain, slot: &Slot, column: i32) -> i32 {
    let (first, last) = lines(slot.swept_area()[Y]);
    let (mut tiles, mut depth) = (terrain.down_from(Cell { column, row: first }), 0);
    let (mut row, mut start, mut end) = (0, 0, 0);
    while first + row <= last {
        if tiles.read().is(Tile::WATER) {
            depth += max(depth_in_rows(slot, first + row, first + row + 1), 0);
            if end == 0 {
                start = row;
            } else if end != row {
                wet.column = 0;
            }
            end = row + 1;
        }
        row += 1;
    }
    (wet.start, wet.end) = (start as u8, end as u8);
    depth
}

#[inline(always)]
const fn depth_in_rows(slot: &Slot, start: i32, end: i32) -> i32 {
    min(slot.was[Y].high, end * CELL) - max(slot.was[Y].low, start * CELL)
}

/// Water lifts and slows a body by as much of it as is under.
#[inline(always)]
pub fn float(slot: &mut Slot, depth: i32, gravity: i32, buoyancy: u8) {
    if depth <= 0 {
        return;
    }
    let under = in_256ths(depth, max(slot.was[Y].size(), PX));
    let lift = slot.gravity_step(gravity) * buoyancy as i32 / 16 * under / 256;
    let drag = [slot.travel(X) * (under + 64) / 4096, slot.travel(Y) * (under + 64) / 4096];
    // Gravity is in its travel already, and is not to be slowed before it is balanced.
    slot.now[X].shift(-drag[X]);
    slot.now[Y].shift(-drag[Y] - lift + lift * (under + 64) / 2048);
}

/// `part * 256 / whole`, by long division.
#[inline(always)]
const fn in_256ths(part: i32, whole: i32) -> i32 {
    /// The remainder is over the low byte, and the quotient grows in it.
    #[inline(always)]
    const fn digit(both: i32, whole: i32) -> i32 {
        if 2 * both >= whole << 8 { 2 * both - ((whole << 8) - 1) } else { 2 * both }
    }
    #[inline(always)]
    const fn four_digits(both: i32, whole: i32) -> i32 {
        digit(digit(digit(digit(both, whole), whole), whole), whole)
    }
    if part >= whole { 256 } else { four_digits(four_digits(part << 8, whole), whole) & 0xFF }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_division_is_exact() {
        for whole in [PX, 16 * PX - 3, 300 * PX + 1] {
            for part in (0..=whole).step_by(7) {
                assert_eq!(in_256ths(part, whole), part * 256 / whole);
            }
        }
    }
}
