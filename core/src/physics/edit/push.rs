//! Pushes a row of bodies sideways at once, as a character does: exactly, and with no squish.

use crate::level::{CELL_SHIFT, Tile};
use crate::math::Fix;
use crate::physics::broad_phase::{Found, Search, sorted};
use crate::physics::geometry::{PX, Span, X, Y, limit};
use crate::physics::solver::terrain::{CELL, tiles_in, walk};
use crate::physics::solver::velocity;
use crate::physics::store::{BodyId, Slot, Store, flag};

/// The most bodies that one push moves. A longer row is too heavy.
const MAX_BODIES: usize = 16;
/// The furthest that one push goes.
const MAX_DISTANCE: i32 = 8 * PX;

/// A body that a push reaches, and how far the push goes before it does.
#[derive(Clone, Copy)]
struct PushedBody {
    index: usize,
    slack: i32,
}

type Pushed = heapless::Vec<PushedBody, MAX_BODIES>;

/// Pushes a body, those in its way and those on top of them. Returns how far it went.
pub fn sideways(store: &mut Store<'_>, id: BodyId, dx: Fix) -> Fix {
    let Some(index) = store.find(id).filter(|&index| store.slots[index].is(flag::DYNAMIC)) else {
        return Fix::ZERO;
    };
    if is_dropping(store, index) {
        return Fix::ZERO;
    }
    let mut pushed = Pushed::new();
    let went = push_row(store, index, limit(dx.to_bits(), MAX_DISTANCE), &mut pushed);
    // Those on top go along if they can, but hold nothing back.
    let mut next = 0;
    while let Some(&PushedBody { index, slack }) = pushed.get(next).filter(|_| went != 0) {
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

/// Moves a body and those in its way, and adds them to `pushed`, which must have room.
fn push_row(store: &mut Store<'_>, index: usize, dx: i32, pushed: &mut Pushed) -> i32 {
    let (start, way, mut distance) = (pushed.len(), dx.signum(), dx.abs());
    let _ = pushed.push(PushedBody { index, slack: 0 });
    let mut next = start;
    while let Some(&PushedBody { index, slack }) = pushed.get(next) {
        next += 1;
        if slack >= distance {
            continue;
        }
        distance = slack + free_travel(store, index, way * (distance - slack)).0.abs();
        let pusher = &store.slots[index];
        let [x, y] = pusher.now;
        let ahead = if way > 0 {
            Span { high: x.high + distance, ..x }
        } else {
            Span { low: x.low - distance, ..x }
        };
        let area = [ahead, Span { low: y.low + PX, high: y.high - PX }];
        let search = Search::new(area).ignoring(flag::SENSOR | flag::ONE_WAY);
        search.for_each(store, |Found(other)| {
            let there = other.now[X];
            let (gap, lead) = if way > 0 {
                (there.low - x.high, there.sum() - x.sum())
            } else {
                (x.low - there.high, x.sum() - there.sum())
            };
            if lead <= 0 || -gap >= y.overlap(other.now[Y]) || !store.can_collide(pusher, other) {
                return;
            }
            let (index, slack) = (other.index.into(), slack + gap.max(0));
            if let Some(known) = pushed.iter_mut().find(|it| it.index == index) {
                known.slack = known.slack.min(slack);
            } else if !other.is(flag::DYNAMIC) || pushed.push(PushedBody { index, slack }).is_err()
            {
                distance = distance.min(slack);
            }
        });
    }
    for &PushedBody { index, slack } in pushed[start..].iter().filter(|it| it.slack < distance) {
        slide(store, index, way * (distance - slack));
    }
    way * distance
}

/// A box that has begun to fall into a gap must not be pushed across it.
fn is_dropping(store: &Store<'_>, index: usize) -> bool {
    let slot = &store.slots[index];
    let held = flag::SUPPORTED | flag::BOTTOM | flag::LINKED | flag::COMPLEX_TERRAIN;
    !slot.is(held | flag::CIRCLE) && slot.travel(Y) > 0
}

/// A dynamic body that stands on this one, and is not in `pushed`.
fn find_rider(store: &Store<'_>, index: usize, pushed: &Pushed) -> Option<usize> {
    let [x, y] = Some(&store.slots[index]).filter(|slot| slot.is(flag::TOP))?.now;
    let mut search = Search::new([x, Span { low: y.low - PX, high: y.low }]);
    let rider = core::iter::from_fn(|| search.next(store)).find(|other| {
        other.is_dynamic()
            && usize::from(other.0.support) == index
            && pushed.iter().all(|it| it.index != other.index())
    });
    rider.map(Found::index)
}

/// How much of `dx` the terrain lets a body go, and how far up a slope that takes it.
fn free_travel(store: &Store<'_>, index: usize, dx: i32) -> (i32, i32) {
    let slot = &store.slots[index];
    let [x, mut y] = slot.now;
    if stays_in_its_cells(slot, dx) {
        return (dx, 0);
    }
    if slot.is(flag::CIRCLE) {
        // Only a wall at its middle stops a circle. The next step rolls it up anything lower.
        y = Span::at(y.middle());
    }
    let front = if dx > 0 { x.high - 1 } else { x.low } + dx;
    let is_open = !slot.is(flag::COMPLEX_TERRAIN)
        && !tiles_in(store.terrain(), [Span::at(front), y]).is(Tile::WALLS);
    let (room, rise) = if is_open { (dx, 0) } else { walk(store.terrain(), [x, y], dx) };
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

fn slide(store: &mut Store<'_>, index: usize, dx: i32) {
    let slot = &mut store.slots[index];
    slot.wake();
    let rise = if stays_in_its_cells(slot, dx) {
        0
    } else {
        // The step finds out what it has entered, and clears this if that is only air.
        slot.flags |= flag::COMPLEX_TERRAIN;
        free_travel(store, index, dx).1
    };
    sorted::shift_body(store, index, [dx, -rise]);
}

/// Whether a move enters no new cell, so that the terrain need not be read.
const fn stays_in_its_cells(slot: &Slot, dx: i32) -> bool {
    let Span { low, high } = slot.now[X];
    !slot.is(flag::COMPLEX_TERRAIN)
        && ((low ^ (low + dx)) | ((high - 1) ^ (high - 1 + dx))) >> CELL_SHIFT == 0
}
