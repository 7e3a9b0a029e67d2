//! Box against box: how two overlap, and pushing them apart, with friction.
//!
//! Circles share the rules for mass, support and friction. In assembly: `arm/pairs.s`.

use crate::physics::geometry::{PX, X, Y, limit, max, min};
use crate::physics::store::{Slot, flag};

/// Boxes that overlap no more than this across an axis only graze at a corner, and do not collide.
pub const CORNER_SLOP: i32 = PX;
/// Of an overlap that was there before the step, no more than this is pushed out.
pub const MAX_CORRECTION: i32 = 2 * PX;
/// The whole of a push, when it is shared out.
pub const FULL_SHARE: i32 = 256;

/// How two boxes overlap.
#[derive(Clone, Copy)]
pub struct BoxOverlap {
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
pub const fn overlap(a: &Slot, b: &Slot) -> BoxOverlap {
    let (across, down) = (overlap_on(a, b, X), overlap_on(a, b, Y));
    let mut found = if down.old_depth <= across.old_depth { down } else { across };
    if max(across.old_depth, down.old_depth) <= CORNER_SLOP {
        // They come corner to corner. If that stopped them, boxes would snag on rows of boxes.
        found = if down.depth <= across.depth { down } else { across };
        if found.depth <= 2 * CORNER_SLOP {
            found.depth = 0;
        }
    }
    found
}

#[inline(always)]
const fn overlap_on(a: &Slot, b: &Slot, axis: usize) -> BoxOverlap {
    let before = a.was[axis].high - b.was[axis].low;
    let after = b.was[axis].high - a.was[axis].low;
    if before <= after {
        BoxOverlap {
            axis,
            in_order: true,
            depth: a.now[axis].high - b.now[axis].low,
            old_depth: before,
        }
    } else {
        BoxOverlap {
            axis,
            in_order: false,
            depth: b.now[axis].high - a.now[axis].low,
            old_depth: after,
        }
    }
}

/// Moves the touching edges of two boxes, of which `first` is on the left or on top. The second
/// takes `share` of the push.
#[inline(always)]
pub fn push_apart(first: &mut Slot, second: &mut Slot, found: BoxOverlap, mut share: i32) {
    let depth = correction(first, second, found);
    let (mut edge, mut other_edge) = (flag::RIGHT, flag::LEFT);
    if share == 0 {
        edge = flag::blocked(edge);
    } else if share == FULL_SHARE {
        other_edge = flag::blocked(other_edge);
    }
    if found.axis == X {
        let push = (depth * share) >> 8;
        first.now[X].high -= depth - push;
        second.now[X].low += push;
        (edge, other_edge) = (edge | flag::SLIDING, other_edge | flag::SLIDING);
    } else {
        (edge, other_edge) = (edge << 2, other_edge << 2);
        first.support = second.index;
        if share != FULL_SHARE {
            share = stand_on(first, second, share);
        }
        let push = (depth * share) >> 8;
        first.now[Y].high -= depth - push;
        second.now[Y].low += push;
        apply_friction(first, second, depth, share);
    }
    first.flags |= edge;
    second.flags |= other_edge;
}

/// How much of a push the second body takes, or `None` if neither can move.
#[inline(always)]
pub const fn share(first: &Slot, second: &Slot, heavier_by: i32) -> Option<i32> {
    match (first.is(flag::AWAKE), second.is(flag::AWAKE)) {
        (true, true) => Some(share_by_mass(heavier_by)),
        (true, false) => Some(0),
        (false, true) => Some(FULL_SHARE),
        (false, false) => None,
    }
}

/// By how many quarters of a doubling the first is the heavier. A ratio over 16 acts as 16.
#[inline(always)]
pub const fn heavier_by(first: &Slot, second: &Slot) -> i32 {
    limit(first.log_mass as i32 - second.log_mass as i32, 16)
}

/// The mass of the first over that of both.
#[inline(always)]
pub const fn share_by_mass(heavier_by: i32) -> i32 {
    SHARES[(heavier_by + 256) as usize % SHARES.len()] as i32
}

/// `256 / (1 + 2^(-n / 4))` for `n` from -16 to 16, and as at those ends for any other difference of
/// two bytes, which saves the kernels a test.
pub static SHARES: [u8; 512] = {
    const CURVE: [u8; 33] = [
        15, 18, 21, 24, 28, 33, 38, 44, 51, 59, 67, 76, 85, 95, 106, 117, 128, 139, 150, 161, 171,
        180, 189, 197, 205, 212, 218, 223, 228, 232, 235, 238, 241,
    ];
    let (mut shares, mut at) = ([0; 512], 0);
    while at < shares.len() {
        shares[at] = CURVE[(limit(at as i32 - 256, 16) + 16) as usize];
        at += 1;
    }
    shares
};

/// Whether either is a lift or a piston that is moving into the other. The first is on the left,
/// or on top.
#[inline(always)]
pub const fn is_rammed(first: &Slot, second: &Slot, axis: usize) -> bool {
    first.is_driven() && first.now[axis % 2].high > first.was[axis % 2].high
        || second.is_driven() && second.now[axis % 2].low < second.was[axis % 2].low
}

/// How much of an overlap to push out now. If a lift rams the other, that is all of it.
#[inline(always)]
const fn correction(first: &mut Slot, second: &mut Slot, found: BoxOverlap) -> i32 {
    let BoxOverlap { axis, depth, old_depth, .. } = found;
    if old_depth <= MAX_CORRECTION || is_rammed(first, second, axis) {
        return depth;
    }
    if old_depth > 2 * MAX_CORRECTION {
        first.flags |= flag::DEEP_OVERLAP;
        second.flags |= flag::DEEP_OVERLAP;
    }
    max(depth - (old_depth - MAX_CORRECTION), 0)
}

/// Stands one body on another. A supported body takes only half its share of the push, or the
/// weight of a tower would flatten it.
#[inline(always)]
pub const fn stand_on(upper: &mut Slot, lower: &Slot, share: i32) -> i32 {
    if lower.is(flag::WAS_RIDING) {
        upper.lift = lower.lift;
    }
    upper.flags |= (lower.flags & (flag::WAS_SUPPORTED | flag::WAS_RIDING)) >> flag::WAS_SHIFT;
    if lower.is(flag::WAS_SUPPORTED | flag::LINKED) { share >> 1 } else { share }
}

/// Its sideways travel, as friction sees it. A box that is squeezed from both sides is displaced
/// until it has had both pushes. If that counted as sliding, what touches it would creep for ever.
#[inline(always)]
const fn sliding_travel(slot: &Slot) -> i32 {
    let travel = slot.travel(X);
    if slot.is(flag::LEFT | flag::RIGHT) && travel.abs() <= PX / 2 { 0 } else { travel }
}

/// Friction, in proportion to the push.
#[inline(always)]
pub const fn apply_friction(upper: &mut Slot, lower: &mut Slot, depth: i32, share: i32) {
    if (upper.flags | lower.flags) & flag::SLIDING == 0 {
        return;
    }
    let slip = sliding_travel(upper) - sliding_travel(lower);
    if slip != 0 {
        upper.flags |= flag::SLIDING;
        lower.flags |= flag::SLIDING;
        let grip = (depth * min(upper.friction as i32, lower.friction as i32)) >> 7;
        let drag = limit(slip, grip) / 2;
        let passed_on = (drag * share) >> 8;
        upper.now[X].shift(passed_on - drag);
        lower.now[X].shift(passed_on);
    }
}
