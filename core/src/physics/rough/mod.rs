//! The bodies that the kernel hands back from the terrain: those among slopes or in water, circles
//! at corners, and those that bounce or report.

mod boxes;
mod circles;

pub(super) use boxes::walk;

use super::kernel::direction::Unit;
use super::kernel::tiles;
use super::slot::{PX, Slot, Span, Spans, X, Y, flag, rect};
use super::special::{LEAST_BOUNCE, facing, velocity};
use super::{Side, World};
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};

/// The side of a cell.
pub(super) const CELL: i32 = 1 << CELL_SHIFT;

/// The walls that a body met, each as the direction from the body into it.
type Walls = heapless::Vec<Unit, 4>;

impl World<'_> {
    /// Does for a special body what the kernel does for a plain one.
    pub(super) fn confine_special(
        &mut self,
        index: usize,
        confine: fn(&mut Slot, &Terrain) -> u32,
    ) {
        let (slot, terrain) = (&mut self.slots[index], &self.shared.terrain);
        let (before, mut walls) = (velocity(slot), Walls::new());
        if !slot.is(flag::ROUGH) {
            note_edges(&mut walls, confine(slot, terrain));
        }
        if slot.is(flag::ROUGH) {
            tiles::restrain(slot, X);
            tiles::restrain(slot, Y);
            let around = survey(terrain, [X, Y].map(|axis| slot.now[axis].union(slot.was[axis])));
            if around.is(Tile::WATER) {
                float(slot, terrain, self.shared.gravity, self.details[index].buoyancy);
            }
            if slot.is(flag::ROUND) && around.is(Tile::WALLS) {
                circles::roll(slot, terrain, &mut walls);
            } else if around.is(Tile::SLOPE) {
                boxes::slide(slot, terrain, &mut walls);
            } else {
                slot.flags &= if around.is(Tile::WATER) { !0 } else { !flag::ROUGH };
                note_edges(&mut walls, confine(slot, terrain));
            }
        }
        let flags = slot.flags;
        for wall in walls {
            let closing = wall.dot(before);
            if flags & flag::BOUNCY != 0 && closing > LEAST_BOUNCE {
                let change = closing + self.bounced(closing, self.details[index].bounce);
                self.deflect(index, before, wall, -change);
            }
            if flags & flag::REPORTS != 0 {
                self.record(index, None, facing(wall), closing);
            }
        }
    }

    /// Fits a dynamic body that is not in the order into the terrain where it has appeared.
    pub(super) fn arrive(&mut self, index: usize) {
        let (slot, terrain) = (&mut self.slots[index], &self.shared.terrain);
        let around = survey(terrain, slot.now);
        if around.is(Tile::WALLS | Tile::WATER) {
            slot.flags |= flag::ROUGH;
        }
        let way_out = match around {
            _ if around.is(Tile::SLOPE) => boxes::lift_onto_slope(slot, terrain),
            _ if around.is(Tile::SOLID) => way_out(terrain, slot.now),
            _ => None,
        };
        if let Some((axis, by)) = way_out {
            slot.now[axis].shift(by);
            slot.was[axis].shift(by);
        }
    }
}

fn note_edges(walls: &mut Walls, edges: u32) {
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

/// The rows or columns that a span covers.
const fn lines(span: Span) -> core::ops::Range<i32> {
    span.low >> CELL_SHIFT..((span.high - 1) >> CELL_SHIFT) + 1
}

/// Every kind of tile in an area.
#[inline(always)]
pub(super) fn survey(terrain: &Terrain, area: Spans) -> Tile {
    terrain.kinds_in(&rect(area))
}

/// The shortest move of up to two cells that takes an area out of solid tiles.
fn way_out(terrain: &Terrain, area: Spans) -> Option<(usize, i32)> {
    let moves = [(Y, 0), (X, 0), (Y, CELL), (X, CELL)].into_iter().flat_map(|(axis, more)| {
        let Span { low, high } = area[axis];
        [(axis, -((high - 1) & (CELL - 1)) - 1 - more), (axis, CELL - (low & (CELL - 1)) + more)]
    });
    let is_free = |&(axis, by): &(usize, i32)| {
        let mut there = area;
        there[axis].shift(by);
        !survey(terrain, there).is(Tile::WALLS)
    };
    moves.filter(is_free).min_by_key(|(_, by)| by.abs())
}

/// Water lifts and slows a body by as much of it as is under.
fn float(slot: &mut Slot, terrain: &Terrain, gravity: i32, buoyancy: u8) {
    let (column, y) = (slot.was[X].middle() >> CELL_SHIFT, slot.was[Y]);
    let wet = lines(y).filter(|&row| terrain.tile(Cell { column, row }).is(Tile::WATER));
    let depth: i32 = wet.map(|row| y.high.min((row + 1) * CELL) - y.low.max(row * CELL)).sum();
    let under = depth * 256 / y.size().max(PX);
    let lift = slot.fall(gravity) * i32::from(buoyancy) / 16 * under / 256;
    let drag = [X, Y].map(|axis| slot.travel(axis) * (under + 64) / 4096);
    if depth > 0 {
        // Gravity is in its travel already, and is not to be slowed before it is balanced.
        slot.now[X].shift(-drag[X]);
        slot.now[Y].shift(-drag[Y] - lift + lift * (under + 64) / 2048);
    }
}
