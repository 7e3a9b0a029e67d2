//! A character's push: exact, and never more than the crates can give.

use super::kernel::search::Search;
use super::rough::{CELL, survey, walk};
use super::slot::{PX, Slot, Span, X, Y, flag, limit};
use super::{BodyId, Obstacle, World};
use crate::level::{CELL_SHIFT, Tile};
use crate::math::Fix;

/// The most bodies that one shove moves. A longer row is too heavy.
const LOAD: usize = 16;
/// The furthest that one shove goes.
const STRIDE: i32 = 8 * PX;

/// A body that a shove reaches, and how far the shove goes before it does.
#[derive(Clone, Copy)]
struct Reached {
    index: usize,
    slack: i32,
}

type Train = heapless::Vec<Reached, LOAD>;

impl World<'_> {
    /// Pushes a dynamic body sideways at once, by up to 8 px, with those in its way and those that
    /// stand on them. Returns how far it went: no further than all in its way can go.
    ///
    /// A box is left with no speed from it, but a ball rolls on. At most 16 bodies move.
    pub fn shove(&mut self, id: BodyId, dx: Fix) -> Fix {
        let Some(index) = self.find(id).filter(|&index| self.slots[index].is(flag::DYNAMIC)) else {
            return Fix::ZERO;
        };
        if self.is_dropping(index) {
            return Fix::ZERO;
        }
        let mut train = Train::new();
        let went = self.push_train(index, limit(dx.to_bits(), STRIDE), &mut train);
        // Those on top go along if they can, but hold nothing back.
        let mut next = 0;
        while let Some(&Reached { index, slack }) = train.get(next).filter(|_| went != 0) {
            next += 1;
            let travel = went.signum() * (went.abs() - slack).max(0);
            while let Some(rider) = self.rider(index, &train).filter(|_| !train.is_full()) {
                let start = train.len();
                let carried = self.push_train(rider, travel, &mut train);
                train[start..].iter_mut().for_each(|it| it.slack += went.abs() - carried.abs());
            }
        }
        if self.slots[index].is(flag::ROUND)
            && self.slots[index].travel(X) * went.signum() < 2 * went.abs()
        {
            self.launch_along(index, X, went);
        }
        Fix::from_bits(went)
    }

    /// Moves a body and those in its way, and adds them to the train, which must have room.
    fn push_train(&mut self, index: usize, dx: i32, train: &mut Train) -> i32 {
        let (start, way, mut distance) = (train.len(), dx.signum(), dx.abs());
        let _ = train.push(Reached { index, slack: 0 });
        let mut next = start;
        while let Some(&Reached { index, slack }) = train.get(next) {
            next += 1;
            if slack >= distance {
                continue;
            }
            distance = slack + self.room(index, way * (distance - slack)).0.abs();
            let pusher = &self.slots[index];
            let [x, y] = pusher.now;
            let ahead = if way > 0 {
                Span { high: x.high + distance, ..x }
            } else {
                Span { low: x.low - distance, ..x }
            };
            let area = [ahead, Span { low: y.low + PX, high: y.high - PX }];
            let search = Search::new(area).ignoring(flag::SENSOR | flag::ONE_WAY);
            search.for_each(self, |Obstacle(other)| {
                let there = other.now[X];
                let (gap, lead) = if way > 0 {
                    (there.low - x.high, there.sum() - x.sum())
                } else {
                    (x.low - there.high, x.sum() - there.sum())
                };
                if lead <= 0 || -gap >= y.overlap(other.now[Y]) || !self.meet(pusher, other) {
                    return;
                }
                let (index, slack) = (other.index.into(), slack + gap.max(0));
                if let Some(known) = train.iter_mut().find(|it| it.index == index) {
                    known.slack = known.slack.min(slack);
                } else if !other.is(flag::DYNAMIC) || train.push(Reached { index, slack }).is_err()
                {
                    distance = distance.min(slack);
                }
            });
        }
        for &Reached { index, slack } in train[start..].iter().filter(|it| it.slack < distance) {
            self.slide(index, way * (distance - slack));
        }
        way * distance
    }

    /// A box that has begun to fall into a gap is not to be pushed on across it.
    fn is_dropping(&self, index: usize) -> bool {
        let slot = &self.slots[index];
        let is_loose =
            !slot.is(flag::SUPPORTED | flag::BOTTOM | flag::ROUND | flag::ROUGH | flag::LINKED);
        is_loose && slot.travel(Y) > 0
    }

    /// A dynamic body that stands on this one, and is not in the train.
    fn rider(&self, index: usize, train: &Train) -> Option<usize> {
        let [x, y] = Some(&self.slots[index]).filter(|slot| slot.is(flag::TOP))?.now;
        let mut search = Search::new([x, Span { low: y.low - PX, high: y.low }]);
        let rider = core::iter::from_fn(|| search.next(self)).find(|other| {
            other.is_loose()
                && usize::from(other.0.support) == index
                && train.iter().all(|it| it.index != other.index())
        });
        rider.map(Obstacle::index)
    }

    /// How much of `dx` the terrain lets a body go, and how far up a slope that takes it.
    fn room(&self, index: usize, dx: i32) -> (i32, i32) {
        let slot = &self.slots[index];
        let [x, mut y] = slot.now;
        if stays_in_its_cells(slot, dx) {
            return (dx, 0);
        }
        if slot.is(flag::ROUND) {
            // Only a wall at its middle stops a circle. The next step rolls it up anything lower.
            y = Span::at(y.middle());
        }
        let front = if dx > 0 { x.high - 1 } else { x.low } + dx;
        let is_open =
            !slot.is(flag::ROUGH) && !survey(self.terrain(), [Span::at(front), y]).is(Tile::WALLS);
        let (room, rise) = if is_open { (dx, 0) } else { walk(self.terrain(), [x, y], dx) };
        // It stops over a gap that it only just fits, which it would otherwise step across.
        let flush = if dx > 0 { -x.low & (CELL - 1) } else { -(x.high & (CELL - 1)) };
        if flush != 0
            && flush.abs() < room.abs()
            && slot.is(flag::SUPPORTED)
            && !slot.is(flag::ROUND)
        {
            let holds = |by: i32| {
                let under = Span { low: x.low + by, high: x.high + by };
                survey(self.terrain(), [under, Span::at(y.high)]).is(Tile::SOLID | Tile::ONE_WAY)
            };
            if !holds(flush) && holds(room) && rise == 0 {
                return (flush, 0);
            }
        }
        (room, rise)
    }

    fn slide(&mut self, index: usize, dx: i32) {
        let slot = &mut self.slots[index];
        slot.wake();
        let rise = if stays_in_its_cells(slot, dx) {
            0
        } else {
            // The step finds out what it has entered, and clears this if that is only air.
            slot.flags |= flag::ROUGH;
            self.room(index, dx).1
        };
        self.nudge(index, [dx, -rise]);
    }
}

/// Whether the terrain can have nothing new to say about a move.
const fn stays_in_its_cells(slot: &Slot, dx: i32) -> bool {
    let Span { low, high } = slot.now[X];
    !slot.is(flag::ROUGH)
        && ((low ^ (low + dx)) | ((high - 1) ^ (high - 1 + dx))) >> CELL_SHIFT == 0
}
