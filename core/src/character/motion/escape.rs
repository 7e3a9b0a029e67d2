//! Gets a box out of what it is in: a tile or a lift at once, and a crate over a few ticks.

use super::mover::{Ground, Mover};
use super::obstacles::Obstacle;
use super::rects::{Edges, to_grid_line};
use crate::level::CELL;
use crate::math::{Facing, Fix, Rect, Vec2, px, ratio};

/// How far a box is moved to get out of a tile or a body that has appeared where it is.
pub const ESCAPE_RANGE: Vec2 = Vec2::px(16, 16);

/// A box that is this deep in a crate leaves it, by so much a tick sideways or up.
pub const SUNK_DEPTH: Fix = px(3);
const LEAVING_SPEED: Vec2 = Vec2::px(2, 3);

/// It goes no nearer to crates that press this hard, and gives way to those that press harder.
pub const HOLDING_PRESSURE: Fix = ratio(1, 4);
pub const YIELDING_PRESSURE: Fix = px(1);
/// A body that is any further off presses no longer. A plain walk looks at least as far.
const PRESSING_GAP: Fix = px(1);

/// Whether a place counts as free if it is further into a crate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crates {
    Block,
    Pass,
}

impl<'a> Mover<'a> {
    /// Gives way to crates that press on it, and leaves one that it is in. Gives that one as the
    /// ground, if it is climbing out on top.
    #[inline(always)]
    pub fn make_way_for_crates(&mut self, step: Fix) -> Option<Ground> {
        let [left, right] = self.world.pressure_on(self.obstacles.owner);
        if left.max(right) >= HOLDING_PRESSURE {
            self.yield_to([left, right], step);
        }
        self.obstacles.cover(self.world, &self.rect);
        if self.obstacles.rise_over(self.rect.max.y - SUNK_DEPTH) {
            self.climb_out(step)
        } else {
            None
        }
    }

    #[cold]
    #[inline(never)]
    fn yield_to(&mut self, [left, right]: [Fix; 2], step: Fix) {
        // What pressed on it may have been taken away since.
        let beside = Edges::of(self.rect).grown(PRESSING_GAP.to_bits(), 0);
        if !self.obstacles.listed().iter().any(|it| it.edges().overlaps(beside)) {
            return;
        }
        let excess =
            |pressure: Fix| (pressure - YIELDING_PRESSURE).max(Fix::ZERO).min(LEAVING_SPEED.x);
        self.is_pressed = [left >= HOLDING_PRESSURE, right >= HOLDING_PRESSURE];
        self.sideways(excess(left) - excess(right), step);
    }

    #[inline(never)]
    fn climb_out(&mut self, step: Fix) -> Option<Ground> {
        let inner = self.rect.grown(Vec2::new(-SUNK_DEPTH, -SUNK_DEPTH));
        let mut near = self.obstacles.listed().iter();
        let sunk_in =
            near.find(|it| it.rect().overlaps(inner) && it.is_loose() && it.core().overlaps(inner));
        sunk_in.copied().and_then(|it| self.leave(it, step))
    }

    /// Goes toward the nearest of its top and its sides at which there is room.
    #[cold]
    #[inline(never)]
    fn leave(&mut self, body: Obstacle<'a>, step: Fix) -> Option<Ground> {
        let (me, it) = (self.rect, body.rect());
        let mut exits = [
            Vec2::new(Fix::ZERO, it.min.y - me.max.y),
            Vec2::new(it.min.x - me.max.x, Fix::ZERO),
            Vec2::new(it.max.x - me.min.x, Fix::ZERO),
        ];
        exits.sort_unstable_by_key(|&exit| rank(exit, self.facing));
        for (crates, exit) in
            [Crates::Block, Crates::Pass].into_iter().flat_map(|it| exits.map(|exit| (it, exit)))
        {
            if self.is_free(&me.moved(exit), crates) {
                self.forced = true;
                self.sideways(exit.x.clamp(-LEAVING_SPEED.x, LEAVING_SPEED.x), step);
                self.up((-exit.y).min(LEAVING_SPEED.y));
                self.forced = false;
            }
            if self.rect != me {
                let ground = Ground { tile: body.tile(), body: Some(self.world.id_of(body)) };
                return exit.y.is_negative().then_some(ground);
            }
        }
        None
    }

    /// Moves to the nearest place that is free, if there is one within `reach`.
    pub fn move_to_free_space(&mut self, reach: Vec2, crates: Crates) -> bool {
        let offset = self.nearest_free_offset(self.rect, reach, crates);
        offset.inspect(|offset| self.shift(offset.x, offset.y)).is_some()
    }

    /// The shortest move, within `reach`, after which an area is free.
    /// Up is preferred to backward, that to forward, and that to down.
    pub fn nearest_free_offset(&mut self, area: Rect, reach: Vec2, crates: Crates) -> Option<Vec2> {
        if self.is_clear(&area) {
            return Some(Vec2::ZERO);
        }
        let (mut xs, mut ys) = (Offsets::new(), Offsets::new());
        xs.extend([Fix::ZERO]);
        ys.extend([Fix::ZERO]);
        for obstacle in self.obstacles.near(self.world, &area) {
            if !obstacle.is_dynamic() && obstacle.rect().overlaps(area) {
                let Rect { min, max } = obstacle.rect();
                offer(&mut xs, [min.x - area.max.x, max.x - area.min.x], reach.x);
                offer(&mut ys, [min.y - area.max.y, max.y - area.min.y], reach.y);
            }
        }
        offer_grid_lines(&mut xs, area.min.x, area.max.x, reach.x);
        offer_grid_lines(&mut ys, area.min.y, area.max.y, reach.y);

        let mut best: Option<(Rank, Vec2)> = None;
        for &x in &xs {
            for &y in &ys {
                let offset = Vec2::new(x, y);
                let rank = rank(offset, self.facing);
                if best.is_none_or(|(best, _)| rank < best)
                    && self.is_free(&area.moved(offset), crates)
                {
                    best = Some((rank, offset));
                }
            }
        }
        best.map(|(_, offset)| offset)
    }

    /// Whether an area is clear, and no further into any crate that blocks than the box is now.
    fn is_free(&mut self, area: &Rect, crates: Crates) -> bool {
        let me = self.rect;
        let blocks = |it: &Obstacle<'_>| {
            // What floats or hangs under him would give.
            let is_firm = it.is_supported() || it.rect().min.y < me.max.y - SUNK_DEPTH;
            it.is_loose()
                && is_firm
                && depth(it.core(), *area) > depth(it.core(), me).max(Fix::ZERO)
        };
        self.is_clear(area)
            && (crates == Crates::Pass || !self.obstacles.near(self.world, area).iter().any(blocks))
    }
}

/// How far two areas must move to be apart: negative if they are.
fn depth(a: Rect, b: Rect) -> Fix {
    (a.max.x - b.min.x).min(b.max.x - a.min.x).min(a.max.y - b.min.y).min(b.max.y - a.min.y)
}

/// Distances along one axis that would put an edge of the box against something.
type Offsets = heapless::Vec<Fix, 16>;

type Rank = (Fix, Fix, Fix);

fn rank(offset: Vec2, facing: Facing) -> Rank {
    (offset.x.abs() + offset.y.abs(), offset.y, facing.apply(offset.x))
}

/// Both are taken or neither, so that a full list favours no side.
fn offer(offsets: &mut Offsets, pair: [Fix; 2], reach: Fix) {
    if offsets.len() + 2 <= offsets.capacity() {
        offsets.extend(pair.into_iter().filter(|offset| offset.abs() <= reach));
    }
}

fn offer_grid_lines(offsets: &mut Offsets, min: Fix, max: Fix, reach: Fix) {
    let mut cells = Fix::ZERO;
    while cells < reach {
        offer(offsets, [-to_grid_line(-max) - cells, to_grid_line(min) + cells], reach);
        cells += px(CELL);
    }
}
