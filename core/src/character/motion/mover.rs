//! `Mover`: moves a box along one axis as far as there is room.

use super::obstacles::Obstacles;
use super::rects::{IN_CELL, above, below, beside, encloses, front, to_grid_line, way_and_size};
use crate::character::tuning::Tuning;
use crate::level::{CELL, Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::{BodyId, World};
use crate::state::State;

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
    /// Whether a lift is moving it. Crates then give way if they can, and the solver pushes them out.
    pub(super) forced: bool,
    /// The side on which crates press on it, so that it holds back from them, for left and right.
    pub(super) is_pressed: [bool; 2],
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
        let (touched, is_pressed) = (Tile::EMPTY, [false; 2]);
        Self { world, rect, facing, touched, air, obstacles, forced: false, is_pressed }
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
                let Some(mut gap) = obstacle.gap_ahead_of(&self.rect, way) else { continue };
                if obstacle.is_dynamic() && gap < stride {
                    if self.forced {
                        gap += self.world.give_sideways(*obstacle, way.apply(stride - gap));
                    } else if self.is_pressed[usize::from(way == Facing::Right)] {
                        gap = Fix::ZERO;
                    }
                }
                if gap.is_zero() {
                    top = top.min(obstacle.rect().min.y);
                } else {
                    stride = stride.min(gap);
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
            let Some(mut gap) = obstacle.gap_over(&self.rect) else { continue };
            if obstacle.is_dynamic() && self.forced && gap < room {
                gap += self.world.give_upward(*obstacle, room - gap);
            }
            room = room.min(gap);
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
        let mut floor = self.highest(&area, one_ways_from, self.facing);
        let mut body = None;
        for &it in self.obstacles.near(self.world, &area) {
            if it.is_over(&floor, &area) && !(it.is_one_way() && one_ways == OneWays::Pass) {
                (floor.y, floor.tile, body) = (it.rect().min.y, it.tile(), Some(it));
            }
        }
        let ground = Ground { tile: floor.tile, body: body.map(|it| self.world.id_of(it)) };
        ((floor.y - feet).min(reach).max(Fix::ZERO), ground)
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

    /// The crates within `reach` overhead, unless a tile or any other body is as near.
    pub fn crates_overhead(&mut self, reach: Fix) -> Option<Pushed> {
        let (mut list, area, owner) =
            (Pushed::new(), above(self.rect, reach), self.obstacles.owner);
        for it in self.obstacles.near(self.world, &area) {
            if it.gap_over(&self.rect).is_some_and(|gap| gap < reach) {
                if !it.is_dynamic() || it.hangs_over(owner) {
                    return None;
                }
                let _ = list.push(self.world.id_of(*it));
            }
        }
        (!list.is_empty() && !self.world.terrain().kinds_in(&area).is(Tile::WALLS)).then_some(list)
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

    /// The highest tile in an area, without looking at cells that are known to be air.
    #[inline(always)]
    fn highest(&self, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
        if encloses(&self.air, area) {
            return Surface { y: area.max.y, tile: Tile::EMPTY };
        }
        self.world.terrain().highest(area, one_ways_from, facing)
    }

    #[inline(always)]
    pub(super) fn shift(&mut self, dx: Fix, dy: Fix) {
        self.rect = self.rect.moved(Vec2::new(dx, dy));
    }
}
