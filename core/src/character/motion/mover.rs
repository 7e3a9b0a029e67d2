//! `Mover`: moves a box along one axis as far as there is room.

use core::hint::cold_path;

use super::obstacles::{MAX_BLOCKING_DEPTH, Obstacle, Obstacles, stand_among};
use super::rects::{IN_CELL, above, below, beside, encloses, front, to_grid_line};
use crate::character::tuning::Tuning;
use crate::level::{CELL, Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::{BodyId, World};
use crate::state::State;

/// The crates that a character pushes in one tick.
pub type Pushed = heapless::Vec<BodyId, 4>;

/// A box on the move, and what is near it.
///
/// The small fields come first, as Thumb code reaches a byte only within 32 of a pointer.
#[repr(C)]
pub struct Mover<'a> {
    /// The kinds of the tiles that have stopped it.
    pub touched: Tile,
    /// Settles ties between left and right.
    pub facing: Facing,
    /// Whether a lift is moving it. Crates then give way if they can, and the solver pushes them out.
    pub(super) forced: bool,
    /// The side on which crates press on it, so that it holds back from them, for left and right.
    pub(super) is_pressed: [bool; 2],
    pub world: &'a World<'a>,
    pub rect: Rect,
    /// Cells that are known to hold no wall and no floor.
    air: Rect,
    pub(super) obstacles: Obstacles<'a>,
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
    #[inline(always)]
    pub fn sideways(&mut self, dx: Fix, step: Fix) -> bool {
        match dx.to_bits() {
            0 => true,
            1.. => self.go::<true>(dx, step),
            _ => self.go::<false>(dx.wrapping_neg(), step),
        }
    }

    /// There is one for each way, as in ROM a taken branch costs as much as four instructions.
    #[inline(never)]
    fn go<const RIGHT: bool>(&mut self, distance: Fix, step: Fix) -> bool {
        let way = if RIGHT { Facing::Right } else { Facing::Left };
        let mut left = distance.min(Tuning::MAX_SPEED);
        while left > Fix::ZERO {
            // A stride ends at the next grid line or body, so a wall can only be at its start.
            let mut stride = left.min(to_grid_line(way.apply(front(self.rect, way))));
            let mut rise = Fix::ZERO;
            self.obstacles.cover(self.world, &beside(self.rect, way, stride));
            if self.obstacles.rise_over(self.rect.max.y) {
                (stride, rise) = self.meet_bodies::<RIGHT>(stride);
            }
            if rise > step {
                return false;
            }

            let strip = beside(self.rect, way, stride);
            if !encloses(&self.air, &strip) {
                let surface = self.world.terrain().highest(&strip, Fix::MAX, way);
                let climbable = if surface.tile.is(Tile::SLOPE) { step + stride } else { step };
                if self.rect.max.y - surface.y > climbable {
                    cold_path();
                    self.touched = self.touched | self.world.terrain().kinds_in(&strip);
                    return false;
                }
                rise = rise.max(self.rect.max.y - surface.y);
            }
            if rise > Fix::ZERO && !self.step_up(way.apply(stride), rise) {
                return false;
            }
            self.shift(way.apply(stride), Fix::ZERO);
            left -= stride;
        }
        true
    }

    /// How much of a stride the bodies leave room for, and how far those that it touches rise over
    /// its feet.
    #[inline(never)]
    fn meet_bodies<const RIGHT: bool>(&self, mut stride: Fix) -> (Fix, Fix) {
        let way = if RIGHT { Facing::Right } else { Facing::Left };
        let mut rise = Fix::ZERO;
        for &obstacle in self.obstacles.listed() {
            let Some(mut gap) = obstacle.gap_ahead_of(&self.rect, way) else { continue };
            if (self.forced | self.is_pressed[usize::from(RIGHT)])
                && obstacle.is_dynamic()
                && gap < stride
            {
                cold_path();
                gap = match self.forced {
                    true => gap + self.world.give_sideways(obstacle, way.apply(stride - gap)),
                    false => Fix::ZERO,
                };
            }
            if gap.is_zero() {
                rise = rise.max(self.rect.max.y - obstacle.rect().min.y);
            } else {
                stride = stride.min(gap);
            }
        }
        (stride, rise)
    }

    /// Rises, if there is room for that `dx` further on.
    #[inline(never)]
    fn step_up(&mut self, dx: Fix, rise: Fix) -> bool {
        let has_room = self.is_clear(&above(self.rect.moved(Vec2::new(dx, Fix::ZERO)), rise));
        if has_room {
            self.shift(Fix::ZERO, -rise);
        }
        has_room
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
        self.obstacles.cover(self.world, &above(self.rect, wanted));
        let is_near =
            self.obstacles.rise_over(self.rect.min.y + Fix::from_bits(MAX_BLOCKING_DEPTH + 1));
        let room = if is_near { self.room_under_bodies(wanted) } else { wanted };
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

    /// How much of a rise the bodies leave room for.
    #[inline(never)]
    fn room_under_bodies(&self, mut room: Fix) -> Fix {
        for &obstacle in self.obstacles.listed() {
            let Some(mut gap) = obstacle.gap_over(&self.rect) else { continue };
            if obstacle.is_dynamic() && self.forced && gap < room {
                gap += self.world.give_upward(obstacle, room - gap);
            }
            room = room.min(gap);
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
        self.obstacles.cover(self.world, &area);
        let mut ground = Ground { tile: floor.tile, body: None };
        if self.obstacles.rise_over(floor.y + Fix::DELTA)
            && let Some(it) = self.body_under(&mut floor, &area, one_ways)
        {
            ground = Ground { tile: it.tile(), body: Some(self.world.id_of(it)) };
        }
        ((floor.y - feet).min(reach).max(Fix::ZERO), ground)
    }

    #[inline(never)]
    fn body_under(
        &self,
        floor: &mut Surface,
        area: &Rect,
        one_ways: OneWays,
    ) -> Option<Obstacle<'a>> {
        let holds = |it: &Obstacle<'_>| one_ways == OneWays::Stop || !it.is_one_way();
        stand_among(self.obstacles.listed().iter().copied().filter(holds), floor, area)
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
    #[inline(always)]
    pub fn list_crates_against(&mut self, way: Facing, list: &mut Pushed) {
        self.obstacles.cover(self.world, &beside(self.rect, way, Fix::DELTA));
        if self.obstacles.rise_over(self.rect.max.y) {
            self.list_touching(way, list);
        }
    }

    #[inline(never)]
    fn list_touching(&self, way: Facing, list: &mut Pushed) {
        for &it in self.obstacles.listed() {
            if it.gap_ahead_of(&self.rect, way) == Some(Fix::ZERO) && it.is_dynamic() {
                let _ = list.push(self.world.id_of(it));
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
