//! Moves every body by its velocity, lets its springs act, and sorts the order again.

use super::Raw;
use crate::physics::order::Entry;
use crate::physics::slot::{PX, Slot, Span, TOP_SPEED, X, Y, flag, limit, max, min};

/// A body whose edges together travel no further in a tick counts as still.
const STILL: i32 = PX / 16;

/// What is the same for every body in a step.
#[derive(Clone, Copy)]
pub struct Tick {
    pub gravity: i32,
    /// Whether bodies that have not stirred since the last such step now fall asleep.
    pub bedtime: bool,
}

/// Returns whether anything moves.
#[inline(always)]
pub fn integrate(world: &mut Raw<'_>, tick: Tick) -> bool {
    let (mut place, mut any) = (world.first, 0);
    let mut greatest = 0;
    while place != world.end {
        // SAFETY: `place` is an entry in use, so it names a slot, as do the indices in that slot.
        // Each reference to a slot ends before the next is made.
        unsafe {
            let mut entry = *place;
            let (slot, tag) = (world.slot(entry), entry.offset() as u32);
            let mut flags = (*slot).flags;
            if flags & flag::ASLEEP != 0 && (*world.named((*slot).support)).is(flag::STIRRED) {
                flags ^= flag::ASLEEP | flag::AWAKE;
                flags |= flag::STIRRED;
            }
            if tick.bedtime && flags & flag::AWAKE != 0 {
                if flags & (flag::STIRRED | flag::SLEEPLESS) == 0 && is_still(&*slot) {
                    flags ^= flag::ASLEEP | flag::AWAKE;
                    (*slot).was = (*slot).now;
                    (*slot).flags = flags;
                    entry.head |= Entry::LIVE;
                }
                flags &= !flag::STIRRED;
            }
            if flags & flag::AWAKE != 0 {
                let lift = if flags & flag::RIDING != 0 {
                    let base = (*slot).base;
                    let (lift, detail) = (&*world.named(base), &*world.details.add(base as usize));
                    Some((detail.last_travel, [lift.travel(X), lift.travel(Y)]))
                } else {
                    None
                };
                entry = advance(&mut *slot, flags, lift, tick.gravity, tag);
            } else if flags & flag::STIRRED != 0 || entry.head & Entry::LIVE != 0 {
                entry = Entry::around(&*slot, tag | (flags & flag::STIRRED != 0) as u32);
            }
            any |= entry.head;

            // An insertion sort, which has little to do.
            let mut hole = place;
            if entry.head >= greatest {
                greatest = entry.head;
            } else {
                while hole != world.first && (*hole.sub(1)).head > entry.head {
                    *hole = *hole.sub(1);
                    hole = hole.sub(1);
                }
            }
            *hole = entry;
            place = place.add(1);
        }
    }
    any & Entry::LIVE != 0
}

#[inline(always)]
const fn is_still(slot: &Slot) -> bool {
    !exceeds(slot.travel(X), STILL) && !exceeds(slot.travel(Y), STILL)
}

#[inline(always)]
pub const fn exceeds(value: i32, bound: i32) -> bool {
    (value + bound) as u32 > 2 * bound as u32
}

/// Takes from a body's travel what is not to become velocity.
#[inline(always)]
pub const fn shed(flags: u32, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
    // Being pushed up out of its support would throw a tower into the air. But a jelly that bears
    // nothing may spring back.
    if flags & flag::SUPPORTED != 0 && flags & (flag::SOFT | flag::TOP) != flag::SOFT {
        y = max(y, 0);
    }
    // A circle that is wedged among others would rattle there for ever.
    if flags & flag::ROUND != 0 && !exceeds(x, PX) && !exceeds(y, PX) {
        let is_pinched = flags & flag::BOTTOM != 0 && flags & (flag::LEFT | flag::RIGHT) != 0;
        if is_pinched || flags & flag::TOP != 0 {
            (x, y) = (x / 2, y / 2);
        }
    }
    [x, y]
}

/// One step of verlet integration and of the springs, for one body.
///
/// It works on the sum of each pair of edges and on their distance, as the springs change only that.
#[inline(always)]
fn advance(
    slot: &mut Slot,
    mut flags: u32,
    lift: Option<([i32; 2], [i32; 2])>,
    gravity: i32,
    tag: u32,
) -> Entry {
    let mut travel = [slot.travel(X), slot.travel(Y)];
    if exceeds(travel[X], STILL) || exceeds(travel[Y], STILL) {
        flags |= flag::STIRRED;
    }
    // A rider's motion is taken relative to its lift, so that it stays on when the lift turns.
    if let Some((before, _)) = lift {
        travel = [travel[X] - 2 * before[X], travel[Y] - 2 * before[Y]];
    }
    travel = shed(flags, travel);
    if let Some((_, now)) = lift {
        travel = [travel[X] + now[X], travel[Y] + now[Y]];
    }
    let mut size = [slot.rest_size(X), slot.rest_size(Y)];
    if flags & flag::SOFT != 0 {
        size = [wobble(slot, X), wobble(slot, Y)];
        flags |=
            if exceeds(slot.now[X].size() - slot.was[X].size(), STILL) { flag::STIRRED } else { 0 };
    }
    let fall = 2 * slot.fall(gravity);
    travel[Y] += fall;
    if flags & (flag::SUPPORTED | flag::ROUND) == flag::SUPPORTED {
        // All its weight goes on the bottom edge, so that it does not squish under that alone.
        size[Y] += fall;
    }

    let was = slot.now;
    let now = [glide(was[X], travel[X], size[X]), glide(was[Y], travel[Y], size[Y])];
    (slot.now, slot.was) = (now, was);
    slot.support = slot.index;
    slot.flags =
        flags & !flag::FINDINGS | (flags & (flag::SUPPORTED | flag::RIDING)) << flag::BEFORE;
    Entry::new(tag | Entry::LIVE, min(now[X].low, was[X].low), now[Y].union(was[Y]))
}

#[inline(always)]
const fn glide(from: Span, travel: i32, size: i32) -> Span {
    let sum = from.sum() + limit(travel, 2 * TOP_SPEED);
    let low = (sum - size) >> 1;
    Span { low, high: sum - low }
}

/// The next size of a body whose spring is weak.
#[inline(always)]
const fn wobble(slot: &Slot, axis: usize) -> i32 {
    let (rest, size) = (slot.rest_size(axis), slot.now[axis].size());
    let swung = size + (size - slot.was[axis].size()) * 15 / 16;
    min(swung + (rest - swung) * slot.spring as i32 / 256, rest + rest / 2)
}
