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
/// From a coordinate to its strip of 32 px.
const STRIP_SHIFT: u32 = FRACTION + 5;

/// Call it at each sleep check, before pending velocities are applied.
///
/// All fall asleep in one step, as any that was left would wake the rest.
#[inline(always)]
pub fn check(store: &mut Store<'_>) {
    Overlay::Sleep.load();
    check_all(store);
}

#[inner_kernel(sleep)]
fn check_all(store: &mut Store<'_>) {
    // What has just been let go has got nowhere yet either, so none sleeps near anything that moves.
    // Lifts and characters are looked at first, as they rule out the most.
    let (mut driven, mut place) = (0, 0);
    let count = if store.len() < store.proxies.len() { store.len() } else { store.proxies.len() };
    while place < count {
        let proxy = store.proxies[place];
        place += 1;
        if proxy.key & Proxy::SLOW != 0 && proxy.index() < store.slots.len() {
            let slot = &store.slots[proxy.index()];
            if !slot.is(flag::DYNAMIC | flag::SENSOR) && travel(slot) >= WALKING_TRAVEL {
                driven |= columns(slot);
            }
        }
    }
    driven = widened(driven);

    let (mut busy, mut stalled, mut any) = (0, SlotSet::EMPTY, false);
    let mut place = 0;
    while place < count {
        let index = store.proxies[place].index();
        place += 1;
        if index >= store.slots.len() || index >= store.cold_slots.len() {
            continue;
        }
        let (slot, cold) = (&store.slots[index], &mut store.cold_slots[index]);
        if slot.flags & (flag::AWAKE | flag::NEVER_SLEEPS) == flag::AWAKE {
            if driven >> ((slot.now[X].low >> STRIP_SHIFT) & 31) & 1 != 0 {
                cold.stalls = 0;
            } else if has_stalled(slot, cold) && travel(slot) < HIT_TRAVEL {
                stalled.insert(index);
                any = true;
            } else if slot.is(flag::MOVED) {
                busy |= columns(slot);
            }
        }
    }
    busy = widened(busy) | driven;

    let mut place = 0;
    while any && place < count {
        let (proxy, slots) = (&mut store.proxies[place], &mut *store.slots);
        let index = proxy.index();
        place += 1;
        if index >= slots.len() || columns(&slots[index]) & busy != 0 {
            continue;
        }
        let slot = &mut slots[index];
        if stalled.contains(index) {
            slot.flags = slot.flags & !(flag::AWAKE | flag::MOVED) | flag::ASLEEP;
            (slot.was, proxy.key) = (slot.now, proxy.key & !Proxy::MOVING | Proxy::SLOW);
        } else if slot.flags & (flag::CHARACTER | flag::LINKED) == flag::CHARACTER {
            // He may be following a raft that shakes, and must not wake it again.
            slot.flags &= !flag::MOVED;
        }
    }
}

#[inline(always)]
const fn travel(slot: &Slot) -> i32 {
    max(slot.travel(X).abs(), slot.travel(Y).abs())
}

/// Some strips, and those beside them.
#[inline(always)]
const fn widened(columns: u32) -> u32 {
    columns | rotated(columns, 1) | rotated(columns, -1)
}

/// The strips that a body is in, modulo 32.
#[inline(always)]
const fn columns(slot: &Slot) -> u32 {
    let (first, last) = (slot.now[X].low >> STRIP_SHIFT, slot.now[X].high >> STRIP_SHIFT);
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
