//! Circle against circle or box: where they touch, and pushing them apart.
//!
//! In assembly, for the common cases: `arm/circles.s` and `arm/calm.s`.

use core::ops::RangeInclusive;

use super::boxes::{self, FULL_SHARE};
use super::manifold::Manifold;
use super::touch::{self, PairContext};
use crate::physics::geometry::{
    MAX_SPEED, PX, Polar, Unit, X, Y, direction, limit, may_be_within, substep_shift,
};
use crate::physics::store::{ColdSlot, Slot, flag};

/// One body supports another if the line between them is at least this steep.
pub const MIN_SUPPORT_NORMAL: i32 = Unit::ONE / 8;
/// A circle is wedged if a step has left it this far in another body, or this in a lift's corner.
pub const SUNK_DEPTH: i32 = 2 * PX;
pub const WEDGE_DEPTH: i32 = PX / 4;
/// A calm circle has no more friction than a ball has by default. Between two, it counts as none.
pub const CALM_FRICTION: u8 = 4;
/// Its diameters, as in `Slot::rest`. The series is too rough for smaller ones, and its table for larger.
pub const CALM_SIZES: RangeInclusive<u16> = 5 * 16..=48 * 16;

/// Where two bodies touch, of which one or both are circles.
///
/// A fast pair is tried at points along its way, and takes its normal from the first that touches.
pub fn collide(a: &Slot, b: &Slot) -> Option<Manifold> {
    // A circle against a box is a point against a box with round corners.
    let (circle, other) = if a.is(flag::CIRCLE) { (a, b) } else { (b, a) };
    let (mut reach, mut core, mut growth) = (circle.radius(), [0; 2], [0; 2]);
    if other.is(flag::CIRCLE) {
        reach += other.radius();
    } else {
        let size = [other.now[X].size(), other.now[Y].size()];
        core = [size[X] >> 1, size[Y] >> 1];
        growth = [X, Y].map(|axis| (size[axis] - other.was[axis].size()).max(0));
    }
    let now = [(b.now[X].sum() - a.now[X].sum()) / 2, (b.now[Y].sum() - a.now[Y].sum()) / 2];
    let travel = [(b.travel(X) - a.travel(X)) / 2, (b.travel(Y) - a.travel(Y)) / 2];
    let shift = substep_shift(travel, reach >> 1);
    for still_to_go in (0..1 << shift).rev() {
        let x = now[X] - ((travel[X] * still_to_go) >> shift);
        let y = now[Y] - ((travel[Y] * still_to_go) >> shift);
        let (x, y) = (x - limit(x, core[X]), y - limit(y, core[Y]));
        if !may_be_within([x, y], reach) {
            continue;
        }
        let Polar(normal, distance) = match (x, y) {
            (0, 0) if !other.is(flag::CIRCLE) => return Manifold::of_boxes(a, b),
            (0, _) => Polar(Unit([0, if y < 0 { -Unit::ONE } else { Unit::ONE }]), y.abs()),
            (_, 0) => Polar(Unit([if x < 0 { -Unit::ONE } else { Unit::ONE }, 0]), x.abs()),
            _ => direction(x, y),
        };
        if distance < reach {
            let closing = -normal.dot(travel);
            let depth = reach - distance + ((closing * still_to_go) >> shift);
            // A box that springs back closes on the circle too.
            let regrown = (normal.0[X].abs() >> 7) * (growth[X] >> 4)
                + (normal.0[Y].abs() >> 7) * (growth[Y] >> 4);
            let old_depth = depth - closing - (regrown >> 4);
            return (depth > 0).then_some(Manifold { normal, depth, old_depth });
        }
    }
    None
}

/// A ball that a box carries does not roll.
pub const fn carry(upper: &Slot, cold: &mut ColdSlot, lower: &Slot) {
    if upper.is(flag::CIRCLE) && !lower.is(flag::CIRCLE) && lower.is(flag::SLIDING) {
        cold.rolled -= lower.travel(X) >> 1;
    }
}

/// Moves a circle whole, and a box by its touching edges. The first is on the left, or on top, and
/// the second takes `share` of the push.
pub fn push_apart(first: &mut Slot, second: &mut Slot, manifold: Manifold, mut share: i32) {
    let Manifold { normal, mut depth, old_depth } = manifold;
    if old_depth > SUNK_DEPTH && first.flags & second.flags & flag::CIRCLE != 0 {
        // As with two boxes, or those that are spawned on one spot would explode.
        depth = (depth - (old_depth - SUNK_DEPTH)).max(0);
        if old_depth > SUNK_DEPTH + PX {
            // If they slept, nothing would part them when whatever holds them there has gone.
            first.wake();
            second.wake();
        }
    }
    if old_depth > WEDGE_DEPTH {
        slow_down_wedged(first, second, manifold);
    }
    let (depth, edge) = (depth.min(2 * MAX_SPEED - 1), flag::low_edge(normal.axis()));
    first.flags |= if share == 0 { flag::blocked(edge << 1) } else { edge << 1 };
    second.flags |= if share == FULL_SHARE { flag::blocked(edge) } else { edge };
    if normal.0[Y].abs() > MIN_SUPPORT_NORMAL {
        let is_first_on_top = normal.0[Y] > 0;
        let (upper, lower, lowers) = match is_first_on_top {
            true => (&mut *first, &mut *second, share),
            false => (&mut *second, &mut *first, FULL_SHARE - share),
        };
        let lowers = rest_on(upper, lower, depth, lowers);
        share = if is_first_on_top { lowers } else { FULL_SHARE - lowers };
    } else {
        lean_on(first, second.index);
        lean_on(second, first.index);
    }
    let push = (depth * share) >> 8;
    displace(first, normal.times(push - depth));
    displace(second, normal.times(push));
}

/// All of an old overlap with a box is pushed out, or the box's spring would win and swallow the
/// circle. This keeps that from firing it, as a pip is shot from between two fingers.
fn slow_down_wedged(first: &mut Slot, second: &mut Slot, manifold: Manifold) {
    let Manifold { normal, depth, old_depth } = manifold;
    let is_at_a_corner = normal.0[X] != 0 && normal.0[Y] != 0;
    let is_by_a_lift = first.is_driven() || second.is_driven();
    if old_depth > SUNK_DEPTH || is_at_a_corner && is_by_a_lift {
        first.flags |= flag::DEEP_OVERLAP;
        second.flags |= flag::DEEP_OVERLAP;
        let is_rammed = boxes::is_rammed(first, second, normal.axis());
        let loose = if first.is(flag::AWAKE) { first } else { second };
        if is_rammed && loose.is(flag::AWAKE) && 4 * depth > 3 * loose.rest_size(normal.axis()) {
            loose.flags |= flag::CRUSHED;
        }
    }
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

/// On a slope, what stands beside a circle may be all that holds it.
const fn lean_on(slot: &mut Slot, other: u8) {
    if slot.is(flag::CIRCLE) && slot.is(flag::COMPLEX_TERRAIN) {
        slot.support = other;
    }
}

const fn displace(slot: &mut Slot, [x, y]: [i32; 2]) {
    let is_circle = slot.is(flag::CIRCLE);
    if x != 0 {
        slot.flags |= flag::SLIDING;
    }
    slot.now[X].low += if is_circle || x > 0 { x } else { 0 };
    slot.now[X].high += if is_circle || x < 0 { x } else { 0 };
    slot.now[Y].low += if is_circle || y > 0 { y } else { 0 };
    slot.now[Y].high += if is_circle || y < 0 { y } else { 0 };
}

/// Whether a circle that is about to travel so far is calm for this step: rigid, slow and all but
/// frictionless, as most in a heap are.
#[inline(never)]
pub fn is_calm(slot: &Slot, travel: [i32; 2]) -> bool {
    slot.spring == 0
        && slot.gravity_scale == 16
        && slot.friction <= CALM_FRICTION
        && CALM_SIZES.contains(&slot.rest[X])
        && travel.iter().all(|part| part.abs() <= slot.radius())
        && !slot.is(flag::RIDING)
}

/// Solves two bodies, if they are calm circles of one mass and not deep in each other.
///
/// These cannot have passed each other, and a short series gives their push with no square root.
/// Its products wrap, as the assembly's do, should other pairs have pushed the two far apart.
pub fn solve_calm(cx: &mut PairContext<'_>, a: &mut Slot, b: &mut Slot) -> bool {
    const UNFIT: u32 = flag::SLOW_PATH | flag::ASLEEP | flag::LINKED | flag::RARE_PAIR;
    let either = a.flags | b.flags;
    if a.flags & b.flags & flag::CIRCLE == 0 || either & UNFIT != 0 || a.log_mass != b.log_mass {
        return false;
    }
    // With R for both radii and x for the gap, these are R + x and R - x.
    let (ahead, behind) = (b.now[X].high - a.now[X].low, a.now[X].high - b.now[X].low);
    // Twice R, and twice the gap.
    let reach = ahead + behind;
    let gap = [ahead - behind, 2 * (b.now[Y].high - a.now[Y].low) - reach];
    // R² - x² and y², with 16 fractional bits. Their difference is about 2 R times the depth.
    let room = (ahead >> 4).wrapping_mul(behind >> 4);
    let square = (gap[Y] >> 5).wrapping_mul(gap[Y] >> 5);
    if room <= square {
        return true;
    }
    let excess = room.wrapping_sub(square);
    if excess >= reach * (SUNK_DEPTH >> 8) {
        return false;
    }

    // A gap of length d must grow by R / d - 1. With u for 1 - d² / R², that is about (u + u²) / 2.
    let inverse = INVERSES[(reach >> 10) as usize % INVERSES.len()];
    let u = (excess as u32).wrapping_mul(inverse.square.into()) >> 16;
    let growth = u + ((u * u) >> 16);
    if either & flag::REPORTS != 0 {
        let inverse = u32::from(inverse.length);
        report_calm(cx, a, b, gap, (inverse + ((inverse * growth) >> 17)) as i32);
    }
    push_calm_apart(a, b, gap, reach, growth as i32);
    true
}

/// `scale` is `2^17` over the gap's length in pixels.
fn report_calm(cx: &mut PairContext<'_>, a: &Slot, b: &Slot, gap: [i32; 2], scale: i32) {
    let (first, second, scale) = if gap[X] + gap[Y] >= 0 { (a, b, scale) } else { (b, a, -scale) };
    let normal = Unit(gap.map(|part| part.wrapping_mul(scale) >> 16));
    touch::report_push(cx, first, second, &Manifold { normal, depth: 0, old_depth: 0 });
}

/// `growth` is the part by which the gap must grow, with 17 fractional bits.
fn push_calm_apart(a: &mut Slot, b: &mut Slot, gap: [i32; 2], reach: i32, growth: i32) {
    let (edge, other_edge) = match (gap[X] + gap[Y] >= 0, gap[X] > gap[Y]) {
        (true, true) => (flag::RIGHT, flag::LEFT),
        (true, false) => (flag::BOTTOM, flag::TOP),
        (false, true) => (flag::TOP, flag::BOTTOM),
        (false, false) => (flag::LEFT, flag::RIGHT),
    };
    let moved = (a.flags | b.flags) & flag::MOVED;
    a.flags |= edge | moved;
    b.flags |= other_edge | moved;
    let steep = reach / (Unit::ONE / MIN_SUPPORT_NORMAL);
    let share = if gap[Y] > steep {
        rest_calmly_on(a, b, growth)
    } else if gap[Y] < -steep {
        growth - rest_calmly_on(b, a, growth)
    } else {
        lean_on(a, b.index);
        lean_on(b, a.index);
        growth >> 1
    };
    for axis in [X, Y] {
        a.now[axis].shift(-(gap[axis].wrapping_mul(growth - share) >> 18));
        b.now[axis].shift(gap[axis].wrapping_mul(share) >> 18);
    }
}

/// Returns the lower one's share of a push, as `rest_on` has it.
const fn rest_calmly_on(upper: &mut Slot, lower: &Slot, push: i32) -> i32 {
    upper.support = lower.index;
    upper.flags |= (lower.flags & flag::WAS_SUPPORTED) >> flag::WAS_SHIFT;
    push >> if lower.is(flag::WAS_SUPPORTED) { 3 } else { 1 }
}

/// The reciprocals of a length R in pixels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Inverse {
    /// `2^16 / R²`.
    square: u16,
    /// `2^17 / R`.
    length: u16,
}

/// By eighths of a pixel.
pub static INVERSES: [Inverse; 512] = {
    let mut table = [Inverse { square: 0, length: 0 }; 512];
    let mut at = *CALM_SIZES.start() as usize / 2;
    while at < table.len() {
        let (square, length) = ((1 << 22) / (at * at), (1 << 20) / at);
        table[at] = Inverse { square: square as u16, length: length as u16 };
        at += 1;
    }
    table
};
