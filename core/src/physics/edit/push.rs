//! Pushes a row of bodies sideways at once, as a character does: exactly, and with no squish.

use crate::math::{Fix, Vec2};
use crate::physics::broad_phase::{Found, Search, sorted};
use crate::physics::geometry::{PX, Span, X, Y, bits, limit};
use crate::physics::query::row::{
    self, Jams, MAX_DISTANCE, Member, Row, free_travel, stays_in_its_cells,
};
use crate::physics::solver::velocity;
use crate::physics::store::{BodyId, Slot, Store, flag};

/// Pushes a body, those in its way and those on top of them. Returns how far it went.
pub fn sideways(store: &mut Store<'_>, id: BodyId, dx: Fix) -> Fix {
    let Some(index) = store.find(id).filter(|&index| store.slots[index].is(flag::DYNAMIC)) else {
        return Fix::ZERO;
    };
    if is_dropping(store, index) {
        return Fix::ZERO;
    }
    let dx = limit(dx.to_bits(), MAX_DISTANCE);
    let is_done = match dx > 0 {
        true => push_line::<1>(store, index, dx),
        false => push_line::<-1>(store, index, -dx),
    };
    Fix::from_bits(if is_done { dx } else { push_stack(store, index, dx) })
}

/// The usual push, which needs no [`Row`]: a few boxes in single file, with nothing on them and
/// nothing to stop them. False if it is any other, and then nothing has moved.
#[inline(never)]
fn push_line<const WAY: i32>(store: &mut Store<'_>, index: usize, distance: i32) -> bool {
    let mut line = heapless::Vec::<(usize, i32), 4>::new();
    let (mut slot, mut left) = (&store.slots[index], distance);
    while left > 0 {
        let (index, dx) = (usize::from(slot.index), WAY * left);
        if !is_plain(slot)
            || !stays_in_its_cells(slot, dx) && free_travel(store, index, dx) != (dx, 0)
            || line.push((index, dx)).is_err()
        {
            return false;
        }
        // Whatever is ahead of it reaches past its middle.
        let [x, y] = slot.now;
        let ahead = match WAY > 0 {
            true => Span { low: x.middle(), high: x.high + distance },
            false => Span { low: x.low - distance, high: x.middle() + 1 },
        };
        let mut found = heapless::Vec::<_, 3>::new();
        Search::new([ahead, Span { low: y.low + PX, high: y.high - PX }])
            .ignoring(flag::SENSOR | flag::ONE_WAY)
            .refill(store, &mut found);
        let next = match *found {
            [Found(only)] if core::ptr::eq(only, slot) => break,
            [Found(one), Found(other)] if core::ptr::eq(one, slot) => other,
            [Found(one), Found(other)] if core::ptr::eq(other, slot) => one,
            _ => return false,
        };
        let gap = if WAY > 0 { next.now[X].low - x.high } else { x.low - next.now[X].high };
        if !is_plain(next) || gap < -PX || WAY * (next.now[X].sum() - x.sum()) <= 0 {
            return false;
        }
        (slot, left) = (next, left - gap.max(0));
    }
    store.shared.shoved = store.shared.shoved.saturating_add(distance);
    for &(index, dx) in &line {
        slide(store, index, dx, 0);
    }
    true
}

/// Whether a body is a loose box that meets everything, with nothing on it, and is not jammed.
#[inline(always)]
const fn is_plain(slot: &Slot) -> bool {
    slot.is(flag::DYNAMIC)
        && !slot.is(flag::TOP | flag::CIRCLE | flag::LINKED | flag::FILTERED)
        && !row::is_squeezed(slot)
}

/// Any push. Returns how far it went.
#[inline(never)]
fn push_stack(store: &mut Store<'_>, index: usize, dx: i32) -> i32 {
    let mut pushed = Row::new();
    let went = push_row(store, index, dx, &mut pushed);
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
    went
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
    for &Member { index, slack, climbs } in &pushed[start..] {
        if slack < went.abs() {
            let dx = went - went.signum() * slack;
            let rise = if climbs { free_travel(store, index, dx).1 } else { 0 };
            slide(store, index, dx, rise);
        }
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

#[inline(always)]
fn slide(store: &mut Store<'_>, index: usize, dx: i32, rise: i32) {
    store.disturb(index);
    let slot = &mut store.slots[index];
    if !stays_in_its_cells(slot, dx) {
        // The step finds out what it has entered, and clears this if that is only air.
        slot.flags |= flag::COMPLEX_TERRAIN;
    }
    sorted::shift_body(store, index, [dx, -rise]);
}
