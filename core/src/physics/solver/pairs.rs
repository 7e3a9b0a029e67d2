//! The narrow phase: solves one pair of bodies, by their shapes, kinds and layers.

use super::bounce::{self, MIN_BOUNCE_SPEED};
use super::boxes::{self, BoxOverlap};
use super::circles;
use super::manifold::Manifold;
use super::strain::{self, is_strained};
use super::touch::{self, PairContext};
use crate::physics::geometry::{PX, Unit, X, Y};
use crate::physics::store::{Slot, Store, flag};

/// Solves any pair. The assembly does the same for the common ones.
pub fn solve(store: &mut Store<'_>, a: usize, b: usize) {
    if !store.can_collide(&store.slots[a], &store.slots[b]) {
        return;
    }
    let Ok([first, second]) = store.slots.get_disjoint_mut([a, b]) else { return };
    if (first.flags | second.flags) & flag::SLOW_PAIR != 0 {
        return solve_slow(store, a, b);
    }
    let overlap = boxes::overlap(first, second);
    if overlap.depth <= 0 {
        return;
    }
    let (first, second) = if overlap.in_order { (first, second) } else { (second, first) };
    if is_strained(first, second, overlap.axis, overlap.depth) {
        return solve_slow(store, a, b);
    }
    if (first.flags | second.flags) & flag::MOVED != 0 {
        first.wake();
        second.wake();
    }
    if let Some(share) = boxes::share(first, second, boxes::heavier_by(first, second)) {
        boxes::push_apart(first, second, overlap, share);
    }
}

/// Solves two bodies that can collide, whatever they are. On the console it runs from ROM.
pub fn solve_slow(store: &mut Store<'_>, a: usize, b: usize) {
    let Ok([mut first, mut second]) = store.slots.get_disjoint_mut([a, b]) else { return };
    let cx = &mut PairContext { cold_slots: store.cold_slots, shared: store.shared };
    if circles::solve_calm(cx, first, second) {
        return;
    }
    let either = first.flags | second.flags;
    if either & (flag::SENSOR | flag::CHARACTER) == flag::CHARACTER
        && touch::rest(cx, first, second)
    {
        return;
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
    if manifold.normal.on_its_axis() < 0 {
        (first, second, manifold.normal) = (second, first, manifold.normal.reversed());
    }
    let Manifold { normal, depth, old_depth } = manifold;
    let (axis, velocities) = (normal.axis(), touch::velocities(first, second, cx.shared.gravity));
    let closing = || normal.dot([X, Y].map(|axis| velocities[0][axis] - velocities[1][axis]));
    if !is_solid {
        if either & flag::REPORTS != 0 {
            touch::report(cx, first, second, touch::side(normal), closing());
        }
        return;
    }
    if passes_through(first, second, manifold) || !touch::meet(cx, first, second, &manifold) {
        return;
    }

    let mut heavier_by = boxes::heavier_by(first, second);
    if is_strained(first, second, axis, depth) {
        let lighter = if heavier_by > 0 { &*second } else { &*first };
        let body = (lighter, &mut cx.cold_slots[usize::from(lighter.index)]);
        heavier_by = heavier_by.signum()
            * strain::relieve(heavier_by.abs(), body, axis, depth, cx.shared.steps as u8);
    }
    match boxes::share(first, second, heavier_by) {
        Some(share) if is_circle => {
            if axis == Y {
                circles::carry(first, &mut cx.cold_slots[usize::from(first.index)], second);
            }
            circles::push_apart(first, second, manifold, share);
        }
        Some(share) => boxes::push_apart(
            first,
            second,
            BoxOverlap { axis, in_order: true, depth, old_depth },
            share,
        ),
        None => {}
    }
    if either & flag::BOUNCY != 0 && closing() > MIN_BOUNCE_SPEED {
        let pair = [first.index, second.index].map(usize::from);
        bounce::off_each_other(store, pair, velocities, normal, closing());
    }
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

/// A one-way body blocks only what lands on it. The first is on the left, or on top.
fn passes_through(first: &Slot, second: &Slot, manifold: Manifold) -> bool {
    const MOBILE: u32 = flag::DYNAMIC | flag::CHARACTER;
    let lands = manifold.normal.axis() == Y && manifold.old_depth <= 2 * PX;
    first.is(flag::ONE_WAY) && second.is(MOBILE) && !second.is(flag::ONE_WAY)
        || second.is(flag::ONE_WAY) && first.is(MOBILE) && !lands
}
