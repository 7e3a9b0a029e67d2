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
#[inline(never)]
pub fn check(store: &mut Store<'_>) {
    let Some(proxies) = store.proxies.get_mut(..usize::from(store.stats.count)) else { return };
    Overlay::Sleep.load();
    // What has just been let go has got nowhere yet either, so none sleeps near anything that moves.
    // Lifts and characters are looked at first, as they rule out the most.
    let (driven, end) = survey(proxies, store.slots);
    let (driven, mut stalled) = (widened(driven), SlotSet::EMPTY);
    let slots = store.slots.get(..end).unwrap_or_default();
    let busy = find_stalled(slots, store.cold_slots, driven, &mut stalled);
    if stalled.next(0).is_some() {
        put_to_sleep(proxies, store.slots, &stalled, widened(busy) | driven);
    }
}

/// The strips of the lifts and characters that are under way, and where the slots in use end.
#[inner_kernel(sleep)]
fn survey(proxies: &[Proxy], slots: &[Slot]) -> (u32, usize) {
    let (mut driven, mut last, mut place) = (0, 0, 0);
    while place < proxies.len() {
        let proxy = proxies[place];
        place += 1;
        last = if proxy.offset() > last { proxy.offset() } else { last };
        if proxy.key & Proxy::SLOW != 0 && proxy.index() < slots.len() {
            let slot = &slots[proxy.index()];
            if !slot.is(flag::DYNAMIC | flag::SENSOR) && travel(slot) >= WALKING_TRAVEL {
                driven |= columns(slot);
            }
        }
    }
    (driven, Proxy::index_at(last) + 1)
}

/// Returns the strips of the bodies that have moved and not stalled.
#[inner_kernel(sleep)]
fn find_stalled(
    slots: &[Slot],
    cold_slots: &mut [ColdSlot],
    driven: u32,
    stalled: &mut SlotSet,
) -> u32 {
    let (mut busy, mut index) = (0, 0);
    while index < slots.len() && index < cold_slots.len() {
        let (slot, cold) = (&slots[index], &mut cold_slots[index]);
        if slot.flags & (flag::AWAKE | flag::NEVER_SLEEPS) == flag::AWAKE {
            if driven >> ((slot.now[X].low >> STRIP_SHIFT) & 31) & 1 != 0 {
                cold.stalls = 0;
            } else if has_stalled(slot, cold) && travel(slot) < HIT_TRAVEL {
                stalled.insert(index);
            } else if slot.is(flag::MOVED) {
                busy |= columns(slot);
            }
        }
        index += 1;
    }
    busy
}

#[inner_kernel(sleep)]
fn put_to_sleep(proxies: &mut [Proxy], slots: &mut [Slot], stalled: &SlotSet, busy: u32) {
    let mut place = 0;
    while place < proxies.len() {
        let proxy = &mut proxies[place];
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

#[inner_kernel(sleep)]
fn travel(slot: &Slot) -> i32 {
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
