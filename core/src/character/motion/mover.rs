//! `Mover`: moves a box along one axis as far as there is room, and finds where it fits.

use super::obstacles::Obstacles;
use super::rects::{
    IN_CELL, above, below, beside, centre_line, encloses, front, to_grid_line, way_and_size,
};
use crate::character::tuning::Tuning;
use crate::level::{CELL, Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::{BodyId, World};
use crate::state::State;

/// How far a box is moved to get out of a tile or a body that has appeared where it is.
pub const ESCAPE_RANGE: Vec2 = Vec2::px(16, 16);

/// The crates that a character pushes in one tick.
pub type Pushed = heapless::Vec<BodyId, 4>;

/// A box on the move, and what is near it.
pub struct Mover<'a> {
    pub world: &'a World<'a>,
    pub rect: Rect,
    /// Settles ties between left and right.
    pub facing: Facing,
    /// The kinds of the tiles that have stopped it.
    pub touched: Tile,
    /// Cells that are known to hold no wall and no floor.
    air: Rect,
    pub(super) obstacles: Obstacles<'a>,
    /// Whether a lift is moving it. Crates then give way, as the solver pushes them out.
    pub(super) forced: bool,
}

/// What is stood on, or nothing. A body counts as a solid or a one-way tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Ground {
    pub tile: Tile,
    pub body: Option<BodyId>,
}

impl Ground {
    pub const NONE: Self = Self { tile: Tile::EMPTY, body: None };

    #[inline(always)]
    pub const fn exists(self) -> bool {
        self.tile.is(Tile::FLOORS)
    }
}

/// Whether one-way platforms stop a box that comes down on them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OneWays {
    Stop,
    Pass,
}

impl<'a> Mover<'a> {
    /// `air` is an area that is known to hold no wall and no floor.
    #[inline(always)]
    pub fn new(
        world: &'a World<'a>,
        rect: Rect,
        facing: Facing,
        obstacles: Obstacles<'a>,
        air: Rect,
    ) -> Self {
        Self { world, rect, facing, touched: Tile::EMPTY, air, obstacles, forced: false }
    }

    /// Goes sideways, up slopes and over bumps as high as `step`. True if it went all the way.
    pub fn sideways(&mut self, dx: Fix, step: Fix) -> bool {
        let (way, distance) = way_and_size(dx);
        let mut left = distance.min(Tuning::MAX_SPEED);
        while left > Fix::ZERO {
            // A stride ends at the next grid line or body, so a wall can only be at its start.
            let mut stride = left.min(to_grid_line(way.apply(front(self.rect, way))));
            let mut top = self.rect.max.y;
            for obstacle in self.obstacles.near(self.world, &beside(self.rect, way, stride)) {
                match obstacle.gap_ahead_of(&self.rect, way) {
                    Some(_) if obstacle.is_dynamic() && self.forced => {}
                    Some(gap) if gap.is_zero() => top = top.min(obstacle.rect().min.y),
                    Some(gap) => stride = stride.min(gap),
                    None => {}
                }
            }
            if self.rect.max.y - top > step {
                return false;
            }

            let strip = beside(self.rect, way, stride);
            let surface = self.highest(&strip, Fix::MAX, way);
            let climbable = if surface.tile.is(Tile::SLOPE) { step + stride } else { step };
            if self.rect.max.y - surface.y > climbable {
                self.touched = self.touched | self.world.terrain().kinds_in(&strip);
                return false;
            }

            let rise = self.rect.max.y - top.min(surface.y);
            if rise > Fix::ZERO {
                let ahead = self.rect.moved(Vec2::new(way.apply(stride), Fix::ZERO));
                if !self.is_clear(&above(ahead, rise)) {
                    return false;
                }
            }
            self.shift(way.apply(stride), -rise);
            left -= stride;
        }
        true
    }

    /// Goes up. True if it went all the way.
    pub fn up(&mut self, distance: Fix) -> bool {
        let wanted = distance.min(Tuning::MAX_SPEED);
        let room = self.headroom(wanted);
        self.shift(Fix::ZERO, -room);
        room == wanted
    }

    /// How much room there is overhead, up to `wanted`.
    pub fn headroom(&mut self, wanted: Fix) -> Fix {
        let mut room = wanted;
        for obstacle in self.obstacles.near(self.world, &above(self.rect, wanted)) {
            if let Some(gap) = obstacle.gap_over(&self.rect)
                && !(obstacle.is_dynamic() && self.forced)
            {
                room = room.min(gap);
            }
        }
        // His head is clear of the row that it is in, so only the rows over that can stop it.
        let mut gap = Fix::from_bits(self.rect.min.y.to_bits() & IN_CELL);
        while gap < room {
            let edge = above(above(self.rect, gap), Fix::DELTA);
            let kinds = self.world.terrain().kinds_in(&edge);
            if kinds.is(Tile::WALLS) {
                self.touched = self.touched | kinds;
                return gap;
            }
            gap += px(CELL);
        }
        room
    }

    /// Goes down, and gives what stopped it.
    pub fn down(&mut self, distance: Fix, one_ways: OneWays) -> Ground {
        let distance = distance.min(Tuning::MAX_SPEED);
        let (gap, ground) = self.floor(distance, one_ways);
        self.shift(Fix::ZERO, gap);
        ground
    }

    /// Goes down to the ground if that is within `reach`, and otherwise stays.
    pub fn snap_to_ground(&mut self, reach: Fix) -> Ground {
        let (gap, ground) = self.floor(reach, OneWays::Stop);
        if ground.exists() {
            self.shift(Fix::ZERO, gap);
        }
        ground
    }

    /// The nearest floor within `reach` and the distance to it, or else `reach` and no ground.
    pub fn floor(&mut self, reach: Fix, one_ways: OneWays) -> (Fix, Ground) {
        let (feet, area) = (self.rect.max.y, below(self.rect, reach));
        let one_ways_from = if one_ways == OneWays::Stop { feet } else { Fix::MAX };
        let surface = self.highest(&area, one_ways_from, self.facing);
        self.floor_over(surface, &area, one_ways)
    }

    /// The same for an area [`below`] a box, whose highest tile is known.
    #[inline(always)]
    pub fn floor_over(&mut self, tiles: Surface, area: &Rect, one_ways: OneWays) -> (Fix, Ground) {
        let (feet, reach) = (area.min.y, area.height() - Fix::DELTA);
        let (mut y, mut ground) = (tiles.y, Ground { tile: tiles.tile, body: None });
        for obstacle in self.obstacles.near(self.world, area) {
            let top = obstacle.rect().min.y;
            if top > y || top < feet || top == area.max.y || !obstacle.is_in_line_with(area) {
                continue;
            }
            // Where a lift is level with the floor, he goes with whichever is under his middle.
            let wins = top < y || obstacle.rect().overlaps(centre_line(*area));
            if wins && !(obstacle.is_one_way() && one_ways == OneWays::Pass) {
                (y, ground) = (
                    top,
                    Ground { tile: obstacle.tile(), body: Some(self.world.id_of(*obstacle)) },
                );
            }
        }
        ((y - feet).min(reach).max(Fix::ZERO), ground)
    }

    /// Whether a wall or a body is within `reach` on one side.
    pub fn has_wall(&mut self, way: Facing, reach: Fix, step: Fix) -> bool {
        let (rect, touched) = (self.rect, self.touched);
        let free = self.sideways(way.apply(reach), step);
        (self.rect, self.touched) = (rect, touched);
        !free
    }

    /// Whether any body was near its last move.
    #[inline(always)]
    pub fn has_bodies_near(&self) -> bool {
        !self.obstacles.is_empty()
    }

    /// Adds the crates that touch one side to a list, as far as it has room.
    pub fn list_crates_against(&mut self, way: Facing, list: &mut Pushed) {
        for it in self.obstacles.near(self.world, &beside(self.rect, way, Fix::DELTA)) {
            if it.is_dynamic() && it.gap_ahead_of(&self.rect, way) == Some(Fix::ZERO) {
                let _ = list.push(self.world.id_of(*it));
            }
        }
    }

    /// Leaves a body out from now on.
    pub fn pass(&mut self, body: Option<BodyId>) {
        self.obstacles.pass(body);
    }

    /// Whether an area holds no solid tile and no solid body. Crates do not count.
    pub fn is_clear(&mut self, area: &Rect) -> bool {
        let mut near = self.obstacles.near(self.world, area).iter();
        !near.any(|it| !it.is_dynamic() && !it.is_one_way() && it.rect().overlaps(*area))
            && self.world.terrain().highest(area, Fix::MAX, self.facing).tile == Tile::EMPTY
    }

    /// Moves to the nearest place that is clear, if there is one within `reach`.
    pub fn move_to_free_space(&mut self, reach: Vec2) -> bool {
        let offset = self.nearest_free_offset(self.rect, reach);
        offset.inspect(|offset| self.shift(offset.x, offset.y)).is_some()
    }

    /// The shortest move, within `reach`, after which an area is clear.
    /// Up is preferred to backward, that to forward, and that to down.
    pub fn nearest_free_offset(&mut self, area: Rect, reach: Vec2) -> Option<Vec2> {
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
                if best.is_none_or(|(best, _)| rank < best) && self.is_clear(&area.moved(offset)) {
                    best = Some((rank, offset));
                }
            }
        }
        best.map(|(_, offset)| offset)
    }

    /// The highest tile in an area, without looking at cells that are known to be air.
    #[inline(always)]
    fn highest(&self, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
        if encloses(&self.air, area) {
            return Surface { y: area.max.y, tile: Tile::EMPTY, passed: Tile::EMPTY };
        }
        self.world.terrain().highest(area, one_ways_from, facing)
    }

    #[inline(always)]
    fn shift(&mut self, dx: Fix, dy: Fix) {
        self.rect = self.rect.moved(Vec2::new(dx, dy));
    }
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
