//! The bodies that `flat` cannot finish: on slopes, in water, and at corners.

use destructure_macros::kernel_or_rom;

use super::cells::{Walls, lines, tiles_in};
use super::{circles, flat, ramp, slopes, water};
use crate::level::{Cursor, Terrain, Tile};
use crate::physics::geometry::{X, Y};
use crate::physics::store::{ColdSlot, Ramp, Shared, Slot, SlotSet, Store, Surroundings, flag};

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
    let (slots, cold_slots, shared) =
        (&mut *store.slots, &mut *store.cold_slots, &mut *store.shared);
    let (mut at, mut kept) = (0, 0);
    while at < bodies.len() {
        let index = bodies[at] as usize;
        at += 1;
        if index < slots.len() && index < cold_slots.len() {
            match solve_body::<KERNEL>(&mut slots[index], &mut cold_slots[index], shared) {
                Needs::Sweep if kept < bodies.len() => {
                    (bodies[kept], kept) = (index as u8, kept + 1)
                }
                Needs::FlatSweep => flat.insert(index),
                _ => {}
            }
        }
    }
    kept
}

enum Needs {
    Nothing,
    FlatSweep,
    Sweep,
}

/// It is apart from the loop, so as to have every register.
#[kernel_or_rom(terrain)]
fn solve_body<const KERNEL: bool>(
    slot: &mut Slot,
    cold: &mut ColdSlot,
    shared: &mut Shared,
) -> Needs {
    let is_clamped = slot.is(flag::CRUSHED | flag::DEEP_OVERLAP) || flat::may_need_clamping(slot);
    if is_clamped {
        flat::clamp_both_axes::<KERNEL>(slot);
        if slot.is(flag::CRUSHED) {
            shared.crushed.insert(slot.index as usize);
        }
    }
    let around = look_around(slot, &mut cold.around, &shared.terrain);
    if around.is(Tile::WATER) {
        let depth = water::depth::<KERNEL>(slot, &mut cold.around.water, &shared.terrain);
        water::float(slot, depth, shared.gravity, cold.buoyancy);
    }
    if around.is(if slot.is(flag::CIRCLE) { Tile::WALLS } else { Tile::SLOPE }) {
        let has_crept = may_creep(slot, around) && ramp::creep(slot, &cold.around.ramp, around);
        return if has_crept { Needs::Nothing } else { Needs::Sweep };
    }
    if !around.is(Tile::WATER) {
        slot.flags &= !flag::COMPLEX_TERRAIN;
    }
    let needs_sweep = flat::changes_cells(slot) || is_clamped && flat::needs_sweep(slot);
    if needs_sweep { Needs::FlatSweep } else { Needs::Nothing }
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
        let around = cold.around.kinds;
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
fn look_around(slot: &Slot, known: &mut Surroundings, terrain: &Terrain) -> Tile {
    let (area, revision) = (slot.swept_area(), terrain.revision());
    let ((left, right), (top, bottom)) = (lines(area[X]), lines(area[Y]));
    let place = (left << 16) as u32 | top as u16 as u32;
    let extent = (right - left + 1) as u32 | ((bottom - top) << 8) as u32 | (revision as u32) << 16;
    if place != known.place || extent != known.extent {
        let kinds = tiles_in(terrain, area);
        *known = Surroundings { place, extent, kinds, ..Surroundings::UNKNOWN };
    }
    known.kinds
}
