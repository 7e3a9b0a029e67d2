//! The bodies that `flat` cannot finish: on slopes, in water, at corners, bouncing or reporting.

use super::cells::{Walls, add_walls, tiles_in};
use super::{circles, flat, slopes, water};
use crate::level::{Terrain, Tile};
use crate::physics::geometry::{X, Y};
use crate::physics::solver::bounce::{self, MIN_BOUNCE_SPEED};
use crate::physics::solver::contacts;
use crate::physics::store::{Side, Slot, Store, flag};

/// Solves one body with a flag of `SLOW_TERRAIN`. `sweep_body` is the kernel for flat tiles.
pub fn solve_slow(store: &mut Store<'_>, index: usize, sweep_body: fn(&mut Slot, &Terrain) -> u32) {
    let (slot, terrain) = (&mut store.slots[index], &store.shared.terrain);
    let (before, mut walls) = (slot.velocity(), Walls::new());
    if !slot.is(flag::COMPLEX_TERRAIN) {
        add_walls(&mut walls, sweep_body(slot, terrain));
    }
    if slot.is(flag::COMPLEX_TERRAIN) {
        flat::clamp_edges(slot, X);
        flat::clamp_edges(slot, Y);
        let around = tiles_in(terrain, [X, Y].map(|axis| slot.now[axis].union(slot.was[axis])));
        if around.is(Tile::WATER) {
            water::float(slot, terrain, store.shared.gravity, store.cold_slots[index].buoyancy);
        }
        if slot.is(flag::CIRCLE) && around.is(Tile::WALLS) {
            circles::roll(slot, terrain, &mut walls);
        } else if around.is(Tile::SLOPE) {
            slopes::slide(slot, terrain, &mut walls);
        } else {
            slot.flags &= if around.is(Tile::WATER) { !0 } else { !flag::COMPLEX_TERRAIN };
            add_walls(&mut walls, sweep_body(slot, terrain));
        }
    }
    let flags = slot.flags;
    for wall in walls {
        let closing = wall.dot(before);
        if flags & flag::BOUNCY != 0 && closing > MIN_BOUNCE_SPEED {
            let change =
                closing + bounce::returned_speed(store, closing, store.cold_slots[index].bounce);
            bounce::deflect(store, index, before, wall, -change);
        }
        if flags & flag::REPORTS != 0 {
            contacts::record(store, index, None, Side::facing(wall), closing);
        }
    }
}
