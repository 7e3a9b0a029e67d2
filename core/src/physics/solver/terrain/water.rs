//! Buoyancy and drag in water tiles.

use super::cells::CELL;
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::geometry::{PX, X, Y, max, min};
use crate::physics::store::Slot;

/// Water lifts and slows a body by as much of it as is under.
#[inline(always)]
pub fn float(slot: &mut Slot, terrain: &Terrain, gravity: i32, buoyancy: u8) {
    let (column, y) = (slot.was[X].middle() >> CELL_SHIFT, slot.was[Y]);
    let mut tiles = terrain.down_from(Cell { column, row: y.low >> CELL_SHIFT });
    let (mut from, mut depth) = (y.low, 0);
    while from < y.high {
        let to = min(y.high, (from | (CELL - 1)) + 1);
        if tiles.read().is(Tile::WATER) {
            depth += to - from;
        }
        from = to;
    }
    if depth <= 0 {
        return;
    }
    let under = in_256ths(depth, max(y.size(), PX));
    let lift = slot.gravity_step(gravity) * buoyancy as i32 / 16 * under / 256;
    let drag = [slot.travel(X) * (under + 64) / 4096, slot.travel(Y) * (under + 64) / 4096];
    // Gravity is in its travel already, and is not to be slowed before it is balanced.
    slot.now[X].shift(-drag[X]);
    slot.now[Y].shift(-drag[Y] - lift + lift * (under + 64) / 2048);
}

/// `part * 256 / whole`, by long division.
#[inline(always)]
const fn in_256ths(mut part: i32, whole: i32) -> i32 {
    if part >= whole {
        return 256;
    }
    // The leading one counts the digits.
    let mut digits = 1;
    while digits < 256 {
        (part, digits) = (2 * part, 2 * digits);
        if part >= whole {
            (part, digits) = (part - whole, digits + 1);
        }
    }
    digits - 256
}
