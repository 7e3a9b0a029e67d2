//! Moves a body out of the tiles that it was spawned in, teleported into, or built over with.

use super::cells::{CELL, tiles_in};
use super::ground::Tiles;
use crate::level::{Terrain, Tile};
use crate::physics::geometry::{Span, Spans, X, Y};
use crate::physics::store::{Slot, Store, flag};

/// Fits a dynamic body into the terrain where it has appeared. It must have no proxy meanwhile.
pub fn fit_body(store: &mut Store<'_>, index: usize) {
    let (slot, terrain) = (&mut store.slots[index], &store.shared.terrain);
    let around = tiles_in(terrain, slot.now);
    if around.is(Tile::WALLS | Tile::WATER) {
        slot.flags |= flag::COMPLEX_TERRAIN;
    }
    let exit = match around {
        _ if around.is(Tile::SLOPE) => lift_onto_slope(slot, terrain),
        _ if around.is(Tile::SOLID) => shortest_exit(terrain, slot.now),
        _ => None,
    };
    if let Some((axis, by)) = exit {
        slot.now[axis].shift(by);
        slot.was[axis].shift(by);
    }
}

/// The shortest move of up to two cells that takes an area out of solid tiles.
fn shortest_exit(terrain: &Terrain, area: Spans) -> Option<(usize, i32)> {
    let moves = [(Y, 0), (X, 0), (Y, CELL), (X, CELL)].into_iter().flat_map(|(axis, more)| {
        let Span { low, high } = area[axis];
        [(axis, -((high - 1) & (CELL - 1)) - 1 - more), (axis, CELL - (low & (CELL - 1)) + more)]
    });
    let is_free = |&(axis, by): &(usize, i32)| {
        let mut there = area;
        there[axis].shift(by);
        !tiles_in(terrain, there).is(Tile::WALLS)
    };
    moves.filter(is_free).min_by_key(|(_, by)| by.abs())
}

/// The move that takes a body up out of a slope that it has appeared in.
fn lift_onto_slope(slot: &Slot, mut terrain: &Terrain) -> Option<(usize, i32)> {
    let [mut x, y] = slot.now;
    if slot.radius() != 0 {
        x = Span { low: x.middle() - 1, high: x.middle() + 1 };
    }
    let feet = Span { low: y.high - 2 * CELL, high: y.high };
    terrain.ground(&[x, feet], i32::MAX).map(|ground| (Y, ground.y - y.high))
}
