//! Puts a body where a game says: a character's move in each tick, or a teleport.

use destructure_macros::resident_kernel;

use super::body_def::check;
use crate::math::{Rect, Vec2};
use crate::physics::broad_phase::{sorted, wake_around};
use crate::physics::geometry::{MAX_SPEED, Span, Spans, WORLD_MAX, WORLD_MIN, X, Y, spans};
use crate::physics::solver::terrain;
use crate::physics::store::{BodyId, BodyKind, Store, flag};

pub fn teleport(store: &mut Store<'_>, id: BodyId, centre: Vec2) {
    let Some(index) = store.find(id) else { return };
    let body = store.body(index);
    let to = Rect::around(centre, body.rest_size());
    if check(to, body.kind()).is_ok() {
        relocate(store, index, to);
    }
}

#[inline(always)]
pub fn place(store: &mut Store<'_>, id: BodyId, rect: Rect) {
    if !move_character(store, id, &rect) {
        place_anywhere(store, id, &rect);
    }
}

/// The fast path: a character's small move that keeps his size. False if it is anything else.
#[resident_kernel]
pub fn move_character(store: &mut Store<'_>, id: BodyId, to: &Rect) -> bool {
    let Some(index) = store.find(id) else { return true };
    let (slot, [x, y]) = (&store.slots[index], spans(*to));
    if !slot.is(flag::CHARACTER) || !is_small_move(slot.was[X], x) || !is_small_move(slot.was[Y], y)
    {
        return false;
    }
    set_edges(store, index, [x, y]);
    true
}

/// The same with fewer tests, for one who is on no link and is still where the last step left him.
#[inline(always)]
pub fn step_character(store: &mut Store<'_>, id: BodyId, from: Spans, to: Spans) -> bool {
    let Some(index) = store.find(id) else { return false };
    let slot = &store.slots[index];
    let is_plain = slot.flags & (flag::CHARACTER | flag::LINKED) == flag::CHARACTER
        && slot.was[X].is(from[X])
        && slot.was[Y].is(from[Y]);
    if is_plain {
        set_edges(store, index, to);
    }
    is_plain
}

#[inline(always)]
fn set_edges(store: &mut Store<'_>, index: usize, [x, y]: Spans) {
    let slot = &mut store.slots[index];
    if !(x.is(slot.now[X]) && y.is(slot.now[Y])) {
        (slot.now[X], slot.now[Y]) = (x, y);
        slot.flags |= flag::MOVED | flag::SLIDING;
        store.shared.movers.insert(index);
    }
}

#[inline(always)]
const fn is_small_move(from: Span, to: Span) -> bool {
    let step = to.low.wrapping_sub(from.low);
    to.high.wrapping_sub(from.high) == step
        && step.wrapping_add(MAX_SPEED) as u32 <= 2 * MAX_SPEED as u32
        && WORLD_MIN <= to.low
        && to.high <= WORLD_MAX
}

#[cold]
fn place_anywhere(store: &mut Store<'_>, id: BodyId, &rect: &Rect) {
    let Some(index) = store.find(id) else { return };
    let (slot, to) = (&mut store.slots[index], spans(rect));
    if slot.now == to || slot.is(flag::DYNAMIC) || check(rect, BodyKind::Static).is_err() {
        return;
    }
    let is_near = |axis: usize| {
        (to[axis].low - slot.was[axis].low).abs() <= MAX_SPEED
            && (to[axis].high - slot.was[axis].high).abs() <= MAX_SPEED
    };
    if is_near(X) && is_near(Y) {
        slot.now = to;
        slot.flags |= flag::MOVED | flag::SLIDING;
        store.shared.movers.insert(index);
        sorted::update_max_width(store, index);
    } else {
        relocate(store, index, rect);
    }
}

/// Moves a body without passing what lies between.
fn relocate(store: &mut Store<'_>, index: usize, to: Rect) {
    sorted::remove(store, index);
    wake_around(store, index);
    let slot = &mut store.slots[index];
    let rolled = &mut store.cold_slots[index].rolled;
    *rolled = rolled.wrapping_add(slot.now[X].middle() - spans(to)[X].middle());
    (slot.now, slot.was) = (spans(to), spans(to));
    slot.flags |= flag::MOVED;
    if slot.is(flag::DYNAMIC) {
        slot.flags &= !flag::PER_STEP;
        store.cold_slots[index].pending = [false; 2];
        store.disturb(index);
        terrain::fit_body(store, index);
    }
    sorted::insert(store, index);
}
