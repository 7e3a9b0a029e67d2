//! Whether a box fits, and the nearest place where it does.

use super::{Mover, to_grid_line};
use crate::level::{CELL, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};

/// Distances along one axis that would put an edge of the box against something.
type Offsets = heapless::Vec<Fix, 16>;

impl Mover<'_> {
    /// Whether an area holds no solid tile and no solid body. Crates do not count.
    pub fn is_clear(&mut self, area: &Rect) -> bool {
        let mut near = self.obstacles.near(self.world, area).iter();
        !near.any(|it| !it.is_loose() && !it.is_one_way() && it.rect().overlaps(*area))
            && self.world.terrain().highest(area, Fix::MAX, self.facing).tile == Tile::EMPTY
    }

    /// Moves to the nearest place that is clear, if there is one within `reach`.
    pub fn make_room(&mut self, reach: Vec2) -> bool {
        let offset = self.nearest_room(self.rect, reach);
        offset.inspect(|offset| self.shift(offset.x, offset.y)).is_some()
    }

    /// The shortest move, within `reach`, after which an area is clear.
    /// Up is preferred to backward, that to forward, and that to down.
    pub fn nearest_room(&mut self, area: Rect, reach: Vec2) -> Option<Vec2> {
        if self.is_clear(&area) {
            return Some(Vec2::ZERO);
        }
        let (mut xs, mut ys) = (Offsets::new(), Offsets::new());
        xs.extend([Fix::ZERO]);
        ys.extend([Fix::ZERO]);
        for obstacle in self.obstacles.near(self.world, &area) {
            if !obstacle.is_loose() && obstacle.rect().overlaps(area) {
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
                if best.is_none_or(|(best, _)| rank < best) && self.is_clear(&area.moved(offset)) {
                    best = Some((rank, offset));
                }
            }
        }
        best.map(|(_, offset)| offset)
    }
}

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
