//! The bodies that `flat` cannot finish: on slopes, in water, and at corners.

use destructure_macros::kernel_or_rom;

use super::cells::{Walls, lines, tiles_in, tiles_near};
use super::{circles, flat, slopes, water};
use crate::level::{Cursor, Tile};
use crate::physics::geometry::{X, Y};
use crate::physics::store::{Slot, Store, Surroundings, flag};

/// Solves the bodies at these slots, and adds the walls that they meet to `walls`.
///
/// Those that a flat sweep must still finish are moved to the front of the list. Returns how many
/// they are.
#[kernel_or_rom(terrain)]
pub fn solve<const KERNEL: bool>(
    store: &mut Store<'_>,
    bodies: &mut [u8],
    walls: &mut Walls,
) -> usize {
    let mut cursor = Cursor::<KERNEL>::new(&store.shared.terrain);
    let (mut at, mut unfinished, revision) = (0, 0, store.shared.terrain.revision());
    while at < bodies.len() {
        let index = bodies[at] as usize;
        at += 1;
        if index >= store.slots.len() || index >= store.cold_slots.len() {
            continue;
        }
        let (slot, cold) = (&mut store.slots[index], &mut store.cold_slots[index]);
        flat::clamp_both_axes::<KERNEL>(slot);
        let around = look_around(slot, &mut cold.around, &mut cursor, revision);
        if around.is(Tile::WATER) {
            water::float(slot, &mut cursor, store.shared.gravity, cold.buoyancy);
        }
        if slot.is(flag::CIRCLE) && around.is(Tile::WALLS) {
            cold.rolled += circles::roll(slot, &mut cursor, walls);
        } else if around.is(Tile::SLOPE) {
            walls.sides |= slopes::slide(slot, &mut cursor);
        } else {
            slot.flags &= if around.is(Tile::WATER) { !0 } else { !flag::COMPLEX_TERRAIN };
            if flat::needs_sweep(slot) && unfinished < bodies.len() {
                bodies[unfinished] = index as u8;
                unfinished += 1;
            }
        }
        if slot.is(flag::CRUSHED) {
            store.shared.crushed.insert(index);
        }
    }
    unfinished
}

/// Call it after that sweep. If a box landed, friction may have taken it aside to a slope, at which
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
fn look_around<const KERNEL: bool>(
    slot: &Slot,
    known: &mut Surroundings,
    cursor: &mut Cursor<'_, KERNEL>,
    revision: u16,
) -> Tile {
    let area = [slot.now[X].union(slot.was[X]), slot.now[Y].union(slot.was[Y])];
    let ((left, right), (top, bottom)) = (lines(area[X]), lines(area[Y]));
    let place = (left << 16) as u32 | top as u16 as u32;
    let extent = (right - left + 1) as u32 | ((bottom - top) << 8) as u32 | (revision as u32) << 16;
    if place != known.place || extent != known.extent {
        (known.place, known.extent, known.kinds) = (place, extent, tiles_near(cursor, &area));
    }
    known.kinds
}
