//! The row of bodies that a push reaches, and how far it can go before something stops it.

use super::gap;
use crate::level::{CELL_SHIFT, Tile};
use crate::physics::broad_phase::{Found, Search};
use crate::physics::geometry::{PX, Span, X, Y, limit};
use crate::physics::solver::terrain::{CELL, tiles_in, walk};
use crate::physics::store::{BodyId, Slot, Store, flag};

/// The most bodies that one push moves. A longer row is too heavy.
const MAX_BODIES: usize = 16;
/// The furthest that one push goes.
pub const MAX_DISTANCE: i32 = 8 * PX;

/// A body that a push reaches, and how far the push goes before it does.
#[derive(Clone, Copy)]
pub struct Member {
    pub index: usize,
    pub slack: i32,
    /// Whether the terrain may lift it on the way.
    pub climbs: bool,
}

pub type Row = heapless::Vec<Member, MAX_BODIES>;

/// A body that is squeezed or sunk in the next by this much has been pushed further than it can go.
const JAM_DEPTH: i32 = 5 * PX / 2;

/// Whether a push stops at bodies that are jammed already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jams {
    Stop,
    Ignore,
}

/// Adds a body and those in its way to a row, which must have room. Returns how much of `travel`
/// they can go: sideways, or up.
pub fn extend(
    store: &Store<'_>,
    row: &mut Row,
    index: usize,
    axis: usize,
    travel: i32,
    jams: Jams,
) -> i32 {
    let (start, way, mut distance) = (row.len(), travel.signum(), travel.abs());
    let _ = row.push(Member { index, slack: 0, climbs: false });
    let mut next = start;
    while let Some(&Member { index, slack, .. }) = row.get(next) {
        next += 1;
        if slack >= distance {
            continue;
        }
        let pusher = &store.slots[index];
        let (free, rise) = match axis {
            X => free_travel(store, index, way * (distance - slack)),
            _ => (headroom(store, pusher, distance - slack), 0),
        };
        row[next - 1].climbs = rise != 0;
        let is_stopped = jams == Jams::Stop && is_jammed(store, index, rise);
        distance = slack + if is_stopped { 0 } else { free.abs() };
        let (along, across, mut area) = (pusher.now[axis], pusher.now[1 - axis], pusher.now);
        area[axis] = along
            .union(Span { low: along.low + way * distance, high: along.high + way * distance });
        area[1 - axis] = Span { low: across.low + PX, high: across.high - PX };
        Search::new(area).ignoring(flag::SENSOR | flag::ONE_WAY).for_each(store, |Found(other)| {
            let there = other.now[axis];
            let gap = if way > 0 { there.low - along.high } else { along.low - there.high };
            let is_ahead = way * (there.sum() - along.sum()) > 0;
            if !is_ahead
                || -gap >= across.overlap(other.now[1 - axis])
                || !store.can_collide(pusher, other)
            {
                return;
            }
            let (index, slack) = (other.index.into(), slack + gap.max(0));
            if jams == Jams::Stop && -gap > JAM_DEPTH && -gap::between(pusher, other).1 > JAM_DEPTH
            {
                distance = distance.min(slack);
            }
            match row.iter().position(|it| it.index == index) {
                // It is reached sooner than was thought, so what stops it must be found again.
                Some(known) if known >= start && slack < row[known].slack => {
                    (row[known].slack, next) = (slack, next.min(known));
                }
                Some(_) => {}
                None if other.is(flag::DYNAMIC)
                    && row.push(Member { index, slack, climbs: false }).is_ok() => {}
                None => distance = distance.min(slack),
            }
        });
    }
    way * distance
}

/// Whether a body is squeezed from the sides, or a slope would wedge it under what is on it.
fn is_jammed(store: &Store<'_>, index: usize, rise: i32) -> bool {
    let slot = &store.slots[index];
    is_squeezed(slot)
        || rise > 0
            && slot.is(flag::TOP)
            && -extend(store, &mut Row::new(), index, Y, -rise, Jams::Ignore) < rise
}

/// Whether a body is jammed by what is at its sides.
#[inline(always)]
pub const fn is_squeezed(slot: &Slot) -> bool {
    slot.rest_size(X) - slot.now[X].size() > JAM_DEPTH
}

/// How far a body can be driven back: as far as its row can go, and then by squishing a little.
pub fn give(store: &Store<'_>, index: usize, axis: usize, travel: i32) -> i32 {
    let slot = &store.slots[index];
    let least = slot.min_size(axis).max(slot.rest_size(axis) * 5 / 8);
    let squish = (slot.now[axis].size() - least).max(0);
    if squish >= travel.abs() {
        return travel.abs();
    }
    squish
        + extend(store, &mut Row::new(), index, axis, limit(travel, MAX_DISTANCE), Jams::Ignore)
            .abs()
}

/// These bodies and all that they would lift, and how much of `rise` there is room for.
pub fn above(store: &Store<'_>, bodies: &[BodyId], rise: i32) -> (Row, i32) {
    let (mut row, mut room) = (Row::new(), rise.min(MAX_DISTANCE));
    for index in bodies.iter().filter_map(|&id| store.find(id)) {
        if !row.is_full() && row.iter().all(|it| it.index != index) {
            room = -extend(store, &mut row, index, Y, -room, Jams::Ignore);
        }
    }
    (row, room)
}

/// How much of a rise, at most a cell, the terrain lets a body go.
fn headroom(store: &Store<'_>, slot: &Slot, rise: i32) -> i32 {
    let [x, y] = slot.now;
    let x = if slot.is(flag::CIRCLE) { Span::at(x.middle()) } else { x };
    let gap = y.low & (CELL - 1);
    let is_stopped =
        gap < rise && tiles_in(store.terrain(), [x, Span::at(y.low - gap - 1)]).is(Tile::WALLS);
    if is_stopped { gap } else { rise }
}

/// How much of `dx` the terrain lets a body go, and how far up a slope that takes it.
pub fn free_travel(store: &Store<'_>, index: usize, dx: i32) -> (i32, i32) {
    let slot = &store.slots[index];
    let [x, mut y] = slot.now;
    if stays_in_its_cells(slot, dx) {
        return (dx, 0);
    }
    if slot.is(flag::CIRCLE) {
        // Only a wall at its middle stops a circle. The next step rolls it up anything lower.
        y = Span::at(y.middle());
    }
    let ahead = if dx > 0 {
        Span { low: x.high, high: x.high + dx }
    } else {
        Span { low: x.low + dx, high: x.low }
    };
    let is_open = !tiles_in(store.terrain(), [ahead, y]).is(Tile::WALLS);
    let (room, rise) = if is_open { (dx, 0) } else { walk(&mut store.terrain(), [x, y], dx) };
    // It stops over a gap that it only just fits, which it would otherwise step across.
    let flush = if dx > 0 { -x.low & (CELL - 1) } else { -(x.high & (CELL - 1)) };
    if flush != 0 && flush.abs() < room.abs() && slot.is(flag::SUPPORTED) && !slot.is(flag::CIRCLE)
    {
        let holds = |by: i32| {
            let under = Span { low: x.low + by, high: x.high + by };
            tiles_in(store.terrain(), [under, Span::at(y.high)]).is(Tile::SOLID | Tile::ONE_WAY)
        };
        if !holds(flush) && holds(room) && rise == 0 {
            return (flush, 0);
        }
    }
    (room, rise)
}

/// Whether a move enters no new cell, so that the terrain need not be read.
#[inline(always)]
pub const fn stays_in_its_cells(slot: &Slot, dx: i32) -> bool {
    let Span { low, high } = slot.now[X];
    !slot.is(flag::COMPLEX_TERRAIN)
        && ((low ^ (low + dx)) | ((high - 1) ^ (high - 1 + dx))) >> CELL_SHIFT == 0
}
