//! Pushes a row of bodies sideways at once, as a character does: exactly, and with no squish.

use crate::math::{Fix, Vec2};
use crate::physics::broad_phase::{Found, Search, sorted};
use crate::physics::geometry::{PX, Span, X, Y, bits, limit};
use crate::physics::query::row::{
    self, Jams, MAX_DISTANCE, Member, Row, free_travel, stays_in_its_cells,
};
use crate::physics::solver::velocity;
use crate::physics::store::{BodyId, Store, flag};

/// Pushes a body, those in its way and those on top of them. Returns how far it went.
pub fn sideways(store: &mut Store<'_>, id: BodyId, dx: Fix) -> Fix {
    let Some(index) = store.find(id).filter(|&index| store.slots[index].is(flag::DYNAMIC)) else {
        return Fix::ZERO;
    };
    if is_dropping(store, index) {
        return Fix::ZERO;
    }
    let mut pushed = Row::new();
    let went = push_row(store, index, limit(dx.to_bits(), MAX_DISTANCE), &mut pushed);
    // Those on top go along if they can, but hold nothing back.
    let mut next = 0;
    while let Some(&Member { index, slack, .. }) = pushed.get(next).filter(|_| went != 0) {
        next += 1;
        let travel = went.signum() * (went.abs() - slack).max(0);
        while let Some(rider) = find_rider(store, index, &pushed).filter(|_| !pushed.is_full()) {
            let start = pushed.len();
            let carried = push_row(store, rider, travel, &mut pushed);
            pushed[start..].iter_mut().for_each(|it| it.slack += went.abs() - carried.abs());
        }
    }
    if store.slots[index].is(flag::CIRCLE)
        && store.slots[index].travel(X) * went.signum() < 2 * went.abs()
    {
        velocity::set_axis(store, index, X, went);
    }
    Fix::from_bits(went)
}

/// Throws bodies upward with all that is on them. Sideways they keep their own speed, unless given one.
pub fn throw_up(store: &mut Store<'_>, bodies: &[BodyId], velocity: Vec2) {
    let [x, y] = bits(velocity);
    for Member { index, .. } in row::above(store, bodies, (-y).max(PX)).0 {
        velocity::set_axis(store, index, Y, y);
        if x != 0 {
            velocity::set_axis(store, index, X, x);
        }
    }
}

/// Moves a body and those in its way, and adds them to `pushed`, which must have room.
fn push_row(store: &mut Store<'_>, index: usize, dx: i32, pushed: &mut Row) -> i32 {
    let start = pushed.len();
    let went = row::extend(store, pushed, index, X, dx, Jams::Stop);
    store.shared.shoved = store.shared.shoved.saturating_add(went.abs());
    for member in pushed[start..].iter().filter(|it| it.slack < went.abs()) {
        slide(store, member, went - went.signum() * member.slack);
    }
    went
}

/// A box that has begun to fall into a gap must not be pushed across it.
fn is_dropping(store: &Store<'_>, index: usize) -> bool {
    let slot = &store.slots[index];
    let held = flag::SUPPORTED | flag::BOTTOM | flag::LINKED | flag::COMPLEX_TERRAIN;
    !slot.is(held | flag::CIRCLE) && slot.travel(Y) > 0
}

/// A dynamic body that stands on this one, and is not in `pushed`.
fn find_rider(store: &Store<'_>, index: usize, pushed: &Row) -> Option<usize> {
    let [x, y] = Some(&store.slots[index]).filter(|slot| slot.is(flag::TOP))?.now;
    let mut search = Search::new([x, Span { low: y.low - PX, high: y.low }]);
    let rider = core::iter::from_fn(|| search.next(store)).find(|other| {
        other.is_dynamic()
            && usize::from(other.0.support) == index
            && pushed.iter().all(|it| it.index != other.index())
    });
    rider.map(Found::index)
}

fn slide(store: &mut Store<'_>, &Member { index, climbs, .. }: &Member, dx: i32) {
    store.disturb(index);
    let slot = &mut store.slots[index];
    if !stays_in_its_cells(slot, dx) {
        // The step finds out what it has entered, and clears this if that is only air.
        slot.flags |= flag::COMPLEX_TERRAIN;
    }
    let rise = if climbs { free_travel(store, index, dx).1 } else { 0 };
    sorted::shift_body(store, index, [dx, -rise]);
}
