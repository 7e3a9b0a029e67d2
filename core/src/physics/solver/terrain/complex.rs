//! The bodies that `flat` cannot finish: on slopes, in water, and at corners.

use destructure_macros::kernel_or_rom;

use super::cells::{Walls, lines, swept_area, tiles_in};
use super::{circles, flat, ramp, slopes, water};
use crate::level::{Cursor, Terrain, Tile};
use crate::physics::geometry::{X, Y};
use crate::physics::store::{Ramp, Slot, SlotSet, Store, Surroundings, flag};

/// Floats the bodies at these slots, and solves those that only creep along a slope.
///
/// Those that need a [`sweep`] are moved to the front of the list, and it returns how many they
/// are. Those that a flat sweep will do for are added to `flat`.
#[kernel_or_rom(terrain)]
pub fn solve<const KERNEL: bool>(
    store: &mut Store<'_>,
    bodies: &mut [u8],
    flat: &mut SlotSet,
) -> usize {
    let (slots, cold_slots, shared) = (&mut *store.slots, &mut *store.cold_slots, &mut *store.shared);
    let (mut at, mut kept) = (0, 0);
    let (revision, gravity) = (shared.terrain.revision(), shared.gravity);
    while at < bodies.len() {
        let index = bodies[at] as usize;
        at += 1;
        if index >= slots.len() || index >= cold_slots.len() {
            continue;
        }
        let (slot, cold) = (&mut slots[index], &mut cold_slots[index]);
        flat::clamp_both_axes::<KERNEL>(slot);
        if slot.is(flag::CRUSHED) {
            shared.crushed.insert(index);
        }
        let around = look_around(slot, &mut cold.around, &shared.terrain, revision);
        if around.is(Tile::WATER) {
            water::float(slot, &shared.terrain, gravity, cold.buoyancy);
        }
        if around.is(if slot.is(flag::CIRCLE) { Tile::WALLS } else { Tile::SLOPE }) {
            if !(may_creep(slot, around) && ramp::creep(slot, cold.around.ramp, around))
                && kept < bodies.len()
            {
                bodies[kept] = index as u8;
                kept += 1;
            }
        } else {
            slot.flags &= if around.is(Tile::WATER) { !0 } else { !flag::COMPLEX_TERRAIN };
            if flat::needs_sweep(slot) {
                flat.insert(index);
            }
        }
    }
    kept
}

/// Water would have moved it since it looked around.
#[inline(always)]
const fn may_creep(slot: &Slot, around: Tile) -> bool {
    !slot.is(flag::CIRCLE | flag::BOUNCY | flag::REPORTS) && !around.is(Tile::WATER)
}

/// Takes boxes along slopes and circles round corners, and adds the walls that they meet to `walls`.
#[kernel_or_rom(slopes)]
pub fn sweep<const KERNEL: bool>(store: &mut Store<'_>, mut bodies: &[u8], walls: &mut Walls) {
    let mut cursor = Cursor::<KERNEL>::new(&store.shared.terrain);
    while let [index, rest @ ..] = bodies
        && let index = *index as usize
        && index < store.slots.len()
        && index < store.cold_slots.len()
    {
        bodies = rest;
        let (slot, cold) = (&mut store.slots[index], &mut store.cold_slots[index]);
        if slot.is(flag::CIRCLE) {
            cold.rolled += circles::roll(slot, &mut cursor, walls);
            continue;
        }
        let around = Tile::from_bits(cold.around.kinds as u16);
        if cold.around.ramp.top == Ramp::UNKNOWN.top
            && may_creep(slot, around)
            && slot.is(flag::WAS_SUPPORTED)
            && slot.travel(X).abs() < ramp::CREEP_TRAVEL
        {
            cold.around.ramp = ramp::find(&mut cursor, slot, around);
        }
        walls.sides |= slopes::slide(slot, &mut cursor);
    }
}

/// Call it after a flat sweep. If a box landed, friction may have taken it aside to a slope, at which
/// the sweep gives up. The next step climbs the slope, but a wall cannot wait.
pub fn finish(store: &mut Store<'_>, index: usize) {
    let (slot, terrain) = (&mut store.slots[index], &store.shared.terrain);
    if slot.is(flag::COMPLEX_TERRAIN)
        && slot.is(flag::SUPPORTED)
        && !slot.is(flag::CIRCLE)
        && tiles_in(terrain, slot.now).is(Tile::SOLID)
    {
        slopes::slide(slot, &mut Cursor::<false>::new(terrain));
    }
}

/// Every kind of tile on a body's way. Most bodies are in the same cells as in the last step.
#[inline(always)]
fn look_around(slot: &Slot, known: &mut Surroundings, terrain: &Terrain, revision: u16) -> Tile {
    let area = swept_area(slot);
    let ((left, right), (top, bottom)) = (lines(area[X]), lines(area[Y]));
    let place = (left << 16) as u32 | top as u16 as u32;
    let extent = (right - left + 1) as u32 | ((bottom - top) << 8) as u32 | (revision as u32) << 16;
    if place != known.place || extent != known.extent {
        let kinds = tiles_in(terrain, area).to_bits() as u8;
        *known = Surroundings { place, extent, kinds, ramp: Ramp::UNKNOWN };
    }
    Tile::from_bits(known.kinds as u16)
}
