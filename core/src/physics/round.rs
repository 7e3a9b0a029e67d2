//! Circles, against each other and against boxes.

use super::kernel::direction::{Bearing, Unit, direction};
use super::kernel::pairs::{self, WHOLE};
use super::slot::{Slot, TOP_SPEED, X, Y, flag, limit};
use super::special::Touch;

/// One body bears another if the line between them is at least this steep.
pub(super) const BEARS: i32 = Unit::ONE / 8;

/// A circle's radius, and zero for a box.
pub(super) const fn radius(slot: &Slot) -> i32 {
    match (slot.is(flag::ROUND), slot.is(flag::DYNAMIC)) {
        (false, _) => 0,
        (true, true) => slot.rest_size(X) / 2,
        (true, false) => slot.now[X].size() / 2,
    }
}

/// Whether a vector is shorter than a length, near enough to save working out its own.
#[inline(always)]
pub(super) const fn may_be_within([x, y]: [i32; 2], length: i32) -> bool {
    let (x, y) = (x.abs(), y.abs());
    x < length && y < length && x + y < length + length / 2
}

/// How many times to halve a travel so that no part is longer than `stride`: at most four.
pub(super) const fn halvings([x, y]: [i32; 2], stride: i32) -> u32 {
    let (longer, mut count) = (if x.abs() > y.abs() { x.abs() } else { y.abs() }, 0);
    while longer >> count > stride && count < 4 {
        count += 1;
    }
    count
}

/// Where two bodies touch, of which one or both are circles.
///
/// A fast pair is tried at points along its way, and takes its normal from the first that touches.
pub(super) fn touch(a: &Slot, b: &Slot) -> Option<Touch> {
    let reach = radius(a) + radius(b);
    let half = |slot: &Slot, axis: usize| {
        if slot.is(flag::ROUND) { 0 } else { slot.now[axis].size() / 2 }
    };
    let core = [half(a, X) + half(b, X), half(a, Y) + half(b, Y)];
    let apart = |axis: usize| (b.now[axis].sum() - a.now[axis].sum()) / 2;
    let travel = [(b.travel(X) - a.travel(X)) / 2, (b.travel(Y) - a.travel(Y)) / 2];
    let now = [apart(X), apart(Y)];
    let halvings = halvings(travel, reach / 2);
    for still_to_go in (0..1 << halvings).rev() {
        let at = [X, Y].map(|axis| now[axis] - ((travel[axis] * still_to_go) >> halvings));
        let gap = [at[X] - limit(at[X], core[X]), at[Y] - limit(at[Y], core[Y])];
        if !may_be_within(gap, reach) {
            continue;
        }
        if gap == [0; 2] && core != [0; 2] {
            return Touch::of_boxes(a, b);
        }
        let Bearing(normal, distance) = match gap {
            [0, y] => Bearing(Unit([0, if y < 0 { -Unit::ONE } else { Unit::ONE }]), y.abs()),
            [x, 0] => Bearing(Unit([x.signum() * Unit::ONE, 0]), x.abs()),
            [x, y] => direction(x, y),
        };
        if distance < reach {
            let closing = -normal.dot(travel);
            let depth = reach - distance + ((closing * still_to_go) >> halvings);
            return (depth > 0).then_some(Touch { normal, depth, old_depth: depth - closing });
        }
    }
    None
}

/// Moves a circle whole, and a box by its touching edges. The first is on the left, or on top.
pub(super) fn push_apart(first: &mut Slot, second: &mut Slot, touch: Touch) {
    let Some(mut share) = pairs::share(first, second) else { return };
    let Touch { normal, depth, old_depth } = touch;
    let depth = pairs::eased(first, second, depth, old_depth).min(2 * TOP_SPEED - 1);
    let edge = flag::low_edge(normal.axis());
    first.flags |= if share == 0 { flag::hard(edge << 1) } else { edge << 1 };
    second.flags |= if share == WHOLE { flag::hard(edge) } else { edge };
    if normal.0[Y] > BEARS {
        share = rest_on(first, second, depth, share);
    } else if normal.0[Y] < -BEARS {
        share = WHOLE - rest_on(second, first, depth, WHOLE - share);
    }
    let push = (depth * share) >> 8;
    nudge(first, normal.times(push - depth));
    nudge(second, normal.times(push));
}

/// Returns the lower body's share. Round things wedge each other apart, which multiplies their
/// weight, so a supported one takes even less than a box does.
fn rest_on(upper: &mut Slot, lower: &mut Slot, depth: i32, mut share: i32) -> i32 {
    upper.support = lower.index;
    if share != WHOLE {
        share = pairs::stand(upper, lower, share) >> u32::from(lower.is(flag::WAS_SUPPORTED));
    }
    pairs::rub(upper, lower, depth, share);
    share
}

fn nudge(slot: &mut Slot, by: [i32; 2]) {
    let is_round = slot.is(flag::ROUND);
    if by[X] != 0 {
        slot.flags |= flag::SLIDES;
    }
    for (span, by) in slot.now.iter_mut().zip(by) {
        match by {
            _ if is_round => span.shift(by),
            0.. => span.low += by,
            _ => span.high += by,
        }
    }
}
