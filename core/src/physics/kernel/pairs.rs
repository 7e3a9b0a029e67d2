//! Finds the pairs of bodies that may touch, and pushes boxes apart.

use super::Raw;
use crate::physics::order::Entry;
use crate::physics::slot::{PX, Slot, X, Y, flag, limit, max, min};

/// Boxes that overlap no more than this across an axis only brush at a corner.
const BRUSH: i32 = PX;
/// Of an overlap that was there before the step, no more than this is pushed out.
const EASE: i32 = 2 * PX;
/// The whole of a push, when it is shared out.
pub const WHOLE: i32 = 256;

/// How far the search for pairs has come: two places in the order.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub first: usize,
    pub second: usize,
    /// Where the partners of the first end, or zero if that has not been worked out.
    pub beyond: u32,
}

impl Cursor {
    pub const START: Self = Self { first: 0, second: 0, beyond: 0 };
}

/// Solves pairs of plain boxes until it meets another kind of pair, whose slots it returns.
///
/// With `PRUNE`, it stops looking for a body's partners at the first that begins to its right.
#[inline(always)]
pub fn solve<const PRUNE: bool>(world: &mut Raw<'_>, cursor: &mut Cursor) -> Option<(u8, u8)> {
    // SAFETY: the cursor is at the start, or where this left it in the same order, so both places
    // stay among the entries in use. Different entries name different slots.
    unsafe {
        let (mut first, mut second) =
            (world.first.add(cursor.first), world.first.add(cursor.second));
        let (mut next_live, mut resumed) = (first, cursor.beyond);
        while first != world.end {
            let entry = *first;
            let a = &mut *world.slot(entry);
            if PRUNE && entry.head & Entry::LIVE == 0 {
                while next_live != world.end && (*next_live).head & Entry::LIVE == 0
                    || next_live < first
                {
                    next_live = next_live.add(1);
                }
                if second < next_live {
                    second = next_live.sub(1);
                }
            }
            let band = entry.band();
            let beyond = match core::mem::take(&mut resumed) {
                0 => beyond(a),
                known => known,
            };
            loop {
                second = second.add(1);
                if second == world.end || PRUNE && (*second).head > beyond {
                    break;
                }
                let other = *second;
                if other.crosses(band)
                    && (PRUNE || other.head <= beyond)
                    && (entry.head | other.head) & Entry::LIVE != 0
                {
                    let b = &mut *world.slot(other);
                    if (a.flags | b.flags) & flag::SPECIAL_PAIR != 0 {
                        cursor.first = first.offset_from_unsigned(world.first);
                        cursor.second = second.offset_from_unsigned(world.first);
                        cursor.beyond = beyond;
                        return Some((a.index, b.index));
                    }
                    collide(a, b);
                }
            }
            first = first.add(1);
            second = first;
        }
    }
    None
}

/// The greatest head of an entry that begins left of where a body's sweep ends.
#[inline(always)]
const fn beyond(slot: &Slot) -> u32 {
    Entry::column(max(slot.now[X].high, slot.was[X].high) - 1) | 0xFFFF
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

#[inline(always)]
pub fn collide(a: &mut Slot, b: &mut Slot) {
    let meeting = meet(a, b);
    if meeting.depth > 0 {
        let (low, high) = if meeting.in_order { (a, b) } else { (b, a) };
        push_apart(low, high, meeting);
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
    } else {
        (edge, other_edge) = (edge << 2, other_edge << 2);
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
    upper.support = lower.index;
    if lower.is(flag::WAS_RIDING) {
        upper.base = lower.base;
    }
    upper.flags |= (lower.flags & (flag::WAS_SUPPORTED | flag::WAS_RIDING)) >> flag::BEFORE;
    if lower.is(flag::WAS_SUPPORTED) { share >> 1 } else { share }
}

/// Friction, in proportion to the push.
#[inline(always)]
pub const fn rub(upper: &mut Slot, lower: &mut Slot, depth: i32, share: i32) {
    let slip = upper.travel(X) - lower.travel(X);
    if slip != 0 {
        let grip = (depth * min(upper.friction as i32, lower.friction as i32)) >> 7;
        let drag = limit(slip, grip) / 2;
        let passed_on = drag * share / WHOLE;
        upper.now[X].shift(passed_on - drag);
        lower.now[X].shift(passed_on);
    }
}
