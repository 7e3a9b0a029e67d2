//! Buoyancy and drag in water tiles.

use super::cells::{CELL, lines};
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::geometry::{PX, X, Y};
use crate::physics::store::Slot;

/// Water lifts and slows a body by as much of it as is under.
pub fn float(slot: &mut Slot, terrain: &Terrain, gravity: i32, buoyancy: u8) {
    let (column, y) = (slot.was[X].middle() >> CELL_SHIFT, slot.was[Y]);
    let wet = lines(y).filter(|&row| terrain.tile(Cell { column, row }).is(Tile::WATER));
    let depth: i32 = wet.map(|row| y.high.min((row + 1) * CELL) - y.low.max(row * CELL)).sum();
    let under = depth * 256 / y.size().max(PX);
    let lift = slot.gravity_step(gravity) * i32::from(buoyancy) / 16 * under / 256;
    let drag = [X, Y].map(|axis| slot.travel(axis) * (under + 64) / 4096);
    if depth > 0 {
        // Gravity is in its travel already, and is not to be slowed before it is balanced.
        slot.now[X].shift(-drag[X]);
        slot.now[Y].shift(-drag[Y] - lift + lift * (under + 64) / 2048);
    }
}
