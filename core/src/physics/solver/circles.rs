//! Circle against circle or box: where they touch, and pushing them apart.
//!
//! In assembly, for two plain circles: `arm/circles.s`.

use super::boxes::{self, FULL_SHARE};
use super::manifold::Manifold;
use crate::physics::geometry::{
    MAX_SPEED, Polar, Unit, X, Y, direction, limit, may_be_within, substep_shift,
};
use crate::physics::store::{Slot, flag};

/// One body supports another if the line between them is at least this steep.
pub const MIN_SUPPORT_NORMAL: i32 = Unit::ONE / 8;

/// Where two bodies touch, of which one or both are circles.
///
/// A fast pair is tried at points along its way, and takes its normal from the first that touches.
pub fn collide(a: &Slot, b: &Slot) -> Option<Manifold> {
    let reach = a.radius() + b.radius();
    let half = |slot: &Slot, axis: usize| {
        if slot.is(flag::CIRCLE) { 0 } else { slot.now[axis].size() / 2 }
    };
    let core = [half(a, X) + half(b, X), half(a, Y) + half(b, Y)];
    let apart = |axis: usize| (b.now[axis].sum() - a.now[axis].sum()) / 2;
    let travel = [(b.travel(X) - a.travel(X)) / 2, (b.travel(Y) - a.travel(Y)) / 2];
    let now = [apart(X), apart(Y)];
    let shift = substep_shift(travel, reach / 2);
    for still_to_go in (0..1 << shift).rev() {
        let at = [X, Y].map(|axis| now[axis] - ((travel[axis] * still_to_go) >> shift));
        let gap = [at[X] - limit(at[X], core[X]), at[Y] - limit(at[Y], core[Y])];
        if !may_be_within(gap, reach) {
            continue;
        }
        if gap == [0; 2] && core != [0; 2] {
            return Manifold::of_boxes(a, b);
        }
        let Polar(normal, distance) = match gap {
            [0, y] => Polar(Unit([0, if y < 0 { -Unit::ONE } else { Unit::ONE }]), y.abs()),
            [x, 0] => Polar(Unit([x.signum() * Unit::ONE, 0]), x.abs()),
            [x, y] => direction(x, y),
        };
        if distance < reach {
            let closing = -normal.dot(travel);
            let depth = reach - distance + ((closing * still_to_go) >> shift);
            return (depth > 0).then_some(Manifold { normal, depth, old_depth: depth - closing });
        }
    }
    None
}

/// Moves a circle whole, and a box by its touching edges. The first is on the left, or on top.
pub fn push_apart(first: &mut Slot, second: &mut Slot, manifold: Manifold) {
    let Some(mut share) = boxes::share(first, second) else { return };
    let Manifold { normal, depth, old_depth } = manifold;
    let depth = boxes::correction(first, second, depth, old_depth).min(2 * MAX_SPEED - 1);
    let edge = flag::low_edge(normal.axis());
    first.flags |= if share == 0 { flag::blocked(edge << 1) } else { edge << 1 };
    second.flags |= if share == FULL_SHARE { flag::blocked(edge) } else { edge };
    if normal.0[Y] > MIN_SUPPORT_NORMAL {
        share = rest_on(first, second, depth, share);
    } else if normal.0[Y] < -MIN_SUPPORT_NORMAL {
        share = FULL_SHARE - rest_on(second, first, depth, FULL_SHARE - share);
    }
    let push = (depth * share) >> 8;
    displace(first, normal.times(push - depth));
    displace(second, normal.times(push));
}

/// Returns the lower body's share. Circles wedge each other apart, which multiplies their
/// weight, so a supported one takes even less than a box does.
fn rest_on(upper: &mut Slot, lower: &mut Slot, depth: i32, mut share: i32) -> i32 {
    upper.support = lower.index;
    if share != FULL_SHARE {
        share = boxes::stand_on(upper, lower, share) >> u32::from(lower.is(flag::WAS_SUPPORTED));
    }
    boxes::apply_friction(upper, lower, depth, share);
    share
}

fn displace(slot: &mut Slot, by: [i32; 2]) {
    let is_circle = slot.is(flag::CIRCLE);
    if by[X] != 0 {
        slot.flags |= flag::SLIDING;
    }
    for (span, by) in slot.now.iter_mut().zip(by) {
        match by {
            _ if is_circle => span.shift(by),
            0.. => span.low += by,
            _ => span.high += by,
        }
    }
}
