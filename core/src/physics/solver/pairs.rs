//! The narrow phase: solves one pair of bodies, by their shapes, kinds and layers.

use super::bounce::{self, MIN_BOUNCE_SPEED};
use super::boxes::{self, BoxOverlap, FULL_SHARE};
use super::manifold::Manifold;
use super::{circles, contacts};
use crate::physics::geometry::{PX, Unit, X, Y};
use crate::physics::store::{Side, Slot, Store, flag};

/// Solves any pair. The assembly has its own branch for plain boxes.
pub fn solve(store: &mut Store<'_>, a: usize, b: usize) {
    let Ok([first, second]) = store.slots.get_disjoint_mut([a, b]) else { return };
    if (first.flags | second.flags) & flag::SLOW_PAIR != 0 {
        return solve_slow(store, a, b);
    }
    let overlap = boxes::overlap(first, second);
    if overlap.depth > 0 {
        let (first, second) = if overlap.in_order { (first, second) } else { (second, first) };
        boxes::push_apart(first, second, overlap);
    }
}

/// Solves a pair in which either body has a flag of `SLOW_PAIR`. On the console it runs from ROM.
pub fn solve_slow(store: &mut Store<'_>, a: usize, b: usize) {
    let Ok([first, second]) = store.slots.get_disjoint_mut([a, b]) else { return };
    let (either, both) = (first.flags | second.flags, first.flags & second.flags);
    if either & flag::FILTERED != 0 && !store.cold_slots[a].can_collide(&store.cold_slots[b])
        || both & flag::LINKED != 0
            && store.cold_slots[a].link_group == store.cold_slots[b].link_group
    {
        return;
    }
    if either & (flag::SENSOR | flag::CHARACTER) == flag::CHARACTER {
        if stands_on(first, second) {
            return support_character(store, a, b);
        } else if stands_on(second, first) {
            return support_character(store, b, a);
        }
    }
    let is_circle = either & flag::CIRCLE != 0;
    let is_solid = either & flag::SENSOR == 0 && either & flag::DYNAMIC != 0;
    let manifold = match (is_circle, is_solid) {
        (true, _) => circles::collide(first, second),
        (false, true) => Manifold::of_boxes(first, second),
        (false, false) => sensor_overlap(first, second),
    };
    let Some(mut manifold) = manifold else { return };
    // From here on the first is on the left, or on top.
    let (mut first, mut second, axis) = (first, second, manifold.normal.axis());
    if manifold.normal.0[axis] < 0 {
        (first, second, manifold.normal) = (second, first, manifold.normal.reversed());
    }
    if is_solid && passes_through(first, second, manifold) {
        return;
    }
    let (a, b) = (usize::from(first.index), usize::from(second.index));
    let mut velocities = [first.velocity(), second.velocity()];
    if second.is(flag::AWAKE) && second.is(flag::WAS_SUPPORTED) {
        // Its support is about to take back what gravity added.
        velocities[1][Y] -= second.gravity_step(store.shared.gravity);
    }
    if is_solid && is_circle {
        circles::push_apart(first, second, manifold);
    } else if is_solid {
        let Manifold { depth, old_depth, .. } = manifold;
        let overlap = BoxOverlap { axis, in_order: true, depth, old_depth };
        boxes::push_apart(first, second, overlap);
    }
    if either & (flag::BOUNCY | flag::REPORTS) != 0 {
        let closing = manifold.normal.dot(velocities[0]) - manifold.normal.dot(velocities[1]);
        if is_solid && either & flag::BOUNCY != 0 && closing > MIN_BOUNCE_SPEED {
            bounce::off_each_other(store, [a, b], velocities, manifold.normal, closing);
        }
        if either & flag::REPORTS != 0 {
            contacts::record(store, a, Some(b), Side::facing(manifold.normal), closing);
        }
    }
}

/// A character follows what he stands on, so he does not squish it. But a bridge or a raft
/// feels his weight.
fn support_character(store: &mut Store<'_>, character: usize, ground: usize) {
    let (upper, lower) = (store.slots[character], &mut store.slots[ground]);
    if lower.is(flag::DYNAMIC) && lower.is(flag::LINKED | flag::COMPLEX_TERRAIN) {
        if upper.is(flag::MOVED) {
            lower.wake();
        }
        if lower.is(flag::AWAKE) && !lower.is(flag::WAS_SUPPORTED) {
            let share = boxes::share_by_mass(upper.log_mass, lower.log_mass);
            lower.now[Y]
                .shift(store.shared.gravity * share / (FULL_SHARE - share).max(FULL_SHARE / 6));
        }
    }
    let closing = (upper.travel(Y) - lower.travel(Y)) / 2;
    contacts::record(store, character, Some(ground), Side::Bottom, closing);
}

/// Whether a character's feet are on a body's top, as he last saw it.
fn stands_on(character: &Slot, ground: &Slot) -> bool {
    let top = if ground.is(flag::DYNAMIC) { ground.was[Y].low } else { ground.now[Y].low };
    character.is(flag::CHARACTER)
        && !ground.is(flag::CHARACTER)
        && (character.now[Y].high - top).abs() <= PX / 2
        && character.now[X].overlap(ground.now[X]) > 0
}

/// For boxes that do not block each other: whether they overlap, or one has passed through.
fn sensor_overlap(a: &Slot, b: &Slot) -> Option<Manifold> {
    let overlaps = a.now[X].overlap(b.now[X]) > 0 && a.now[Y].overlap(b.now[Y]) > 0;
    match Manifold::of_boxes(a, b) {
        Some(manifold) if overlaps => Some(manifold),
        Some(manifold) => {
            let across = 1 - manifold.normal.axis();
            (manifold.old_depth <= 0 && a.now[across].overlap(b.now[across]) > 0)
                .then_some(manifold)
        }
        None => overlaps.then(|| {
            let axis = usize::from(a.now[Y].overlap(b.now[Y]) <= a.now[X].overlap(b.now[X]));
            let ahead = a.now[axis].sum() <= b.now[axis].sum();
            let normal = if ahead { Unit::along(axis) } else { Unit::along(axis).reversed() };
            Manifold { normal, depth: 0, old_depth: 0 }
        }),
    }
}

/// Whether a pair is let through: a one-way body blocks only what lands on it, and a character
/// presses on nothing under him. The first is on the left, or on top.
fn passes_through(first: &Slot, second: &Slot, manifold: Manifold) -> bool {
    const MOBILE: u32 = flag::DYNAMIC | flag::CHARACTER;
    let is_vertical = manifold.normal.axis() == Y;
    let lands = is_vertical && manifold.old_depth <= 2 * PX;
    first.is(flag::ONE_WAY) && second.is(MOBILE) && !second.is(flag::ONE_WAY)
        || second.is(flag::ONE_WAY) && first.is(MOBILE) && !lands
        || first.is(flag::CHARACTER) && is_vertical
}
