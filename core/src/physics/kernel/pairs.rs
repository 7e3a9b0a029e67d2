//! Finds the pairs of bodies that may touch, and pushes boxes apart.

use crate::physics::World;
use crate::physics::order::Entry;
use crate::physics::slot::{PX, Slot, X, Y, flag, limit, max, min};

/// Boxes that overlap no more than this across an axis only brush at a corner.
pub const BRUSH: i32 = PX;
/// Of an overlap that was there before the step, no more than this is pushed out.
pub const EASE: i32 = 2 * PX;
/// The whole of a push, when it is shared out.
pub const WHOLE: i32 = 256;

/// With `PRUNE`, it stops looking for a body's partners at the first that begins to its right.
pub fn solve<const PRUNE: bool>(world: &mut World<'_>) {
    for place in 0..world.len() {
        let first = world.order[place];
        let (a, band) = (first.index(), first.band());
        let sweep = world.slots[a].now[X].union(world.slots[a].was[X]);
        let beyond = Entry::column(sweep.high + PX - 1);
        for place in place + 1..world.len() {
            let second = world.order[place];
            if PRUNE && second.head >= beyond {
                break;
            }
            if second.head < beyond && band.crosses(second) && (first.is_live() || second.is_live())
            {
                collide(world, a, second.index());
            }
        }
    }
}

fn collide(world: &mut World<'_>, a: usize, b: usize) {
    let Ok([first, second]) = world.slots.get_disjoint_mut([a, b]) else { return };
    if (first.flags | second.flags) & flag::SPECIAL_PAIR != 0 {
        return world.solve_special(a, b);
    }
    let meeting = meet(first, second);
    if meeting.depth > 0 {
        let (first, second) = if meeting.in_order { (first, second) } else { (second, first) };
        push_apart(first, second, meeting);
    }
}

/// How two boxes have met.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub axis: usize,
    /// Whether the first is on the left, or on top.
    pub in_order: bool,
    /// How far their touching edges have passed each other.
    pub depth: i32,
    /// How far they had before the step.
    pub old_depth: i32,
}

/// The overlap rule. An overlap that is wider than tall is solved vertically, and else sideways.
///
/// It is the overlap before the step that decides, so that a fast box cannot change sides.
#[inline(always)]
pub const fn meet(a: &Slot, b: &Slot) -> Meeting {
    let (across, down) = (approach(a, b, X), approach(a, b, Y));
    let mut meeting = if down.old_depth <= across.old_depth { down } else { across };
    if max(across.old_depth, down.old_depth) <= BRUSH {
        // They come corner to corner. If that stopped them, boxes would snag on rows of boxes.
        meeting = if down.depth <= across.depth { down } else { across };
        if meeting.depth <= 2 * BRUSH {
            meeting.depth = 0;
        }
    }
    meeting
}

#[inline(always)]
const fn approach(a: &Slot, b: &Slot, axis: usize) -> Meeting {
    let before = a.was[axis].high - b.was[axis].low;
    let after = b.was[axis].high - a.was[axis].low;
    if before <= after {
        Meeting {
            axis,
            in_order: true,
            depth: a.now[axis].high - b.now[axis].low,
            old_depth: before,
        }
    } else {
        Meeting {
            axis,
            in_order: false,
            depth: b.now[axis].high - a.now[axis].low,
            old_depth: after,
        }
    }
}

/// Moves the touching edges of two boxes, of which `first` is on the left or on top.
#[inline(always)]
pub fn push_apart(first: &mut Slot, second: &mut Slot, meeting: Meeting) {
    let Some(mut share) = share(first, second) else { return };
    let depth = eased(first, second, meeting.depth, meeting.old_depth);
    let (mut edge, mut other_edge) = (flag::RIGHT, flag::LEFT);
    if share == 0 {
        edge = flag::hard(edge);
    } else if share == WHOLE {
        other_edge = flag::hard(other_edge);
    }
    if meeting.axis == X {
        let push = (depth * share) >> 8;
        first.now[X].high -= depth - push;
        second.now[X].low += push;
        (edge, other_edge) = (edge | flag::SLIDES, other_edge | flag::SLIDES);
    } else {
        (edge, other_edge) = (edge << 2, other_edge << 2);
        first.support = second.index;
        if share != WHOLE {
            share = stand(first, second, share);
        }
        let push = (depth * share) >> 8;
        first.now[Y].high -= depth - push;
        second.now[Y].low += push;
        rub(first, second, depth, share);
    }
    first.flags |= edge;
    second.flags |= other_edge;
}

/// How much of a push the second body takes, or `None` if neither can move.
///
/// The touch wakes a sleeper if the other has stirred, and passes that on.
#[inline(always)]
pub fn share(first: &mut Slot, second: &mut Slot) -> Option<i32> {
    if (first.flags | second.flags) & flag::STIRRED != 0 {
        first.wake();
        second.wake();
    }
    match (first.is(flag::AWAKE), second.is(flag::AWAKE)) {
        (true, true) => Some(share_by_weight(first.weight, second.weight)),
        (true, false) => Some(0),
        (false, true) => Some(WHOLE),
        (false, false) => None,
    }
}

/// The mass of the first over that of both.
#[inline(always)]
pub const fn share_by_weight(first: u8, second: u8) -> i32 {
    let heavier_by = first as i32 - second as i32;
    if heavier_by == 0 { WHOLE / 2 } else { SHARES[(limit(heavier_by, 16) + 16) as usize] as i32 }
}

/// `256 / (1 + 2^(-n / 4))` for `n` from -16 to 16. A greater ratio of masses acts as 16 to 1.
pub static SHARES: [u8; 33] = [
    15, 18, 21, 24, 28, 33, 38, 44, 51, 59, 67, 76, 85, 95, 106, 117, 128, 139, 150, 161, 171, 180,
    189, 197, 205, 212, 218, 223, 228, 232, 235, 238, 241,
];

/// How much of an overlap to push out now. Only a moving lift or piston insists on all of it.
#[inline(always)]
pub const fn eased(first: &mut Slot, second: &mut Slot, depth: i32, old_depth: i32) -> i32 {
    const DRIVEN: u32 = flag::STIRRED | flag::DYNAMIC | flag::CHARACTER;
    if old_depth <= EASE
        || first.flags & DRIVEN == flag::STIRRED
        || second.flags & DRIVEN == flag::STIRRED
    {
        return depth;
    }
    if old_depth > 2 * EASE {
        first.flags |= flag::CROWDED;
        second.flags |= flag::CROWDED;
    }
    max(depth - (old_depth - EASE), 0)
}

/// Stands one body on another. A supported body takes only half its share of the push, or the
/// weight of a tower would flatten it.
#[inline(always)]
pub const fn stand(upper: &mut Slot, lower: &Slot, share: i32) -> i32 {
    if lower.is(flag::WAS_RIDING) {
        upper.base = lower.base;
    }
    upper.flags |= (lower.flags & (flag::WAS_SUPPORTED | flag::WAS_RIDING)) >> flag::BEFORE;
    if lower.is(flag::WAS_SUPPORTED | flag::LINKED) { share >> 1 } else { share }
}

/// A box that is squeezed from the sides is off its place until it has had both pushes. If friction
/// took that for motion, what touches it would creep for ever.
#[inline(always)]
const fn drift(slot: &Slot) -> i32 {
    let travel = slot.travel(X);
    if slot.is(flag::LEFT | flag::RIGHT) && travel.abs() <= PX / 2 { 0 } else { travel }
}

/// Friction, in proportion to the push.
#[inline(always)]
pub const fn rub(upper: &mut Slot, lower: &mut Slot, depth: i32, share: i32) {
    if (upper.flags | lower.flags) & flag::SLIDES == 0 {
        return;
    }
    let slip = drift(upper) - drift(lower);
    if slip != 0 {
        upper.flags |= flag::SLIDES;
        lower.flags |= flag::SLIDES;
        let grip = (depth * min(upper.friction as i32, lower.friction as i32)) >> 7;
        let drag = limit(slip, grip) / 2;
        let passed_on = (drag * share) >> 8;
        upper.now[X].shift(passed_on - drag);
        lower.now[X].shift(passed_on);
    }
}
