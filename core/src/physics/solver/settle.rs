//! Puts bodies to sleep that keep moving and get nowhere.
//!
//! Most bodies fall asleep in `integrate`, by being still. But with one pass over the pairs, a few
//! that are wedged or afloat together can pass a shake round for ever.

use destructure_macros::inner_kernel;

use crate::math::FRACTION;
use crate::memory::overlay::Overlay;
use crate::physics::geometry::{PX, X, Y, max};
use crate::physics::store::{ColdSlot, Proxy, Slot, SlotSet, Store, flag};

/// A body that is found within this many pixels of one place at so many checks has stalled.
const RANGE: i32 = 3;
const CHECKS: u8 = 3;
/// The travel of both edges, from which a dynamic body has just been hit, or another is under way.
const HIT_TRAVEL: i32 = 4 * PX;
const WALKING_TRAVEL: i32 = PX;

/// Call it at each sleep check, before pending velocities are applied.
///
/// All fall asleep in one step, as any that was left would wake the rest.
#[inline(always)]
pub fn check(store: &mut Store<'_>) {
    Overlay::Sleep.load();
    check_all(store);
    Overlay::Solver.load();
}

#[inner_kernel(sleep)]
fn check_all(store: &mut Store<'_>) {
    let (mut index, mut busy_columns, mut stalled, mut any) = (0, 0, SlotSet::EMPTY, false);
    while index < store.slots.len() && index < store.cold_slots.len() {
        let (slot, cold) = (&mut store.slots[index], &mut store.cold_slots[index]);
        index += 1;
        if slot.is(flag::ASLEEP | flag::NEVER_SLEEPS | flag::SENSOR)
            || !slot.is(flag::AWAKE | flag::SLOW_PATH)
        {
            continue;
        }
        let travel = max(slot.travel(X).abs(), slot.travel(Y).abs());
        let (is_stalled, is_busy) = match slot.is(flag::AWAKE) {
            true => (has_stalled(slot, cold) && travel < HIT_TRAVEL, slot.is(flag::MOVED)),
            // He may be following a raft that shakes, and must not wake it again.
            false => (
                slot.flags & (flag::CHARACTER | flag::LINKED) == flag::CHARACTER
                    && travel < WALKING_TRAVEL,
                travel >= WALKING_TRAVEL,
            ),
        };
        if is_stalled {
            stalled.insert(index - 1);
            any = true;
        } else if is_busy {
            busy_columns |= columns(slot);
        }
    }
    // What has just been let go has got nowhere yet either, so none sleeps near anything that moves.
    busy_columns |= rotated(busy_columns, 1) | rotated(busy_columns, -1);
    let mut place = if any { 0 } else { store.len() };
    while place < store.len() && place < store.proxies.len() {
        let (proxy, slots) = (&mut store.proxies[place], &mut *store.slots);
        let index = proxy.index();
        place += 1;
        if index < slots.len()
            && stalled.contains(index)
            && columns(&slots[index]) & busy_columns == 0
        {
            let slot = &mut slots[index];
            slot.flags &= !flag::MOVED;
            if slot.is(flag::AWAKE) {
                slot.flags ^= flag::AWAKE | flag::ASLEEP;
                (slot.was, proxy.key) = (slot.now, proxy.key & !Proxy::MOVING | Proxy::SLOW);
            }
        }
    }
}

/// The strips of 32 px that a body is in, modulo 32.
#[inline(always)]
const fn columns(slot: &Slot) -> u32 {
    let (first, last) = (slot.now[X].low >> (FRACTION + 5), slot.now[X].high >> (FRACTION + 5));
    rotated(u32::MAX >> max(31 - (last - first), 0), first)
}

/// `rotate_left`, which is a call into ROM.
#[inline(always)]
const fn rotated(bits: u32, by: i32) -> u32 {
    bits << (by & 31) | bits >> (-by & 31)
}

#[inline(always)]
fn has_stalled(slot: &Slot, cold: &mut ColdSlot) -> bool {
    const EDGES: u32 = flag::LEFT | flag::RIGHT | flag::TOP | flag::BOTTOM;
    let place =
        [(slot.now[X].middle() >> FRACTION) as i16, (slot.now[Y].middle() >> FRACTION) as i16];
    let (x, y) = (place[X].wrapping_sub(cold.anchor[X]), place[Y].wrapping_sub(cold.anchor[Y]));
    if max((x as i32).abs(), (y as i32).abs()) > RANGE {
        (cold.anchor, cold.stalls) = (place, 0);
    } else if cold.stalls < CHECKS {
        cold.stalls += 1;
    }
    // What touches nothing is in flight or swinging, unless it is in water.
    cold.stalls >= CHECKS
        && slot.is(EDGES | flag::COMPLEX_TERRAIN)
        && !slot.is(flag::DEEP_OVERLAP | flag::CRUSHED)
}
