//! Moves along one axis, as far as there is room.

use super::{
    Ground, IN_CELL, Mover, OneWays, above, below, beside, front, spine, split, to_grid_line,
};
use crate::character::Tuning;
use crate::character::moves::Pushed;
use crate::level::{CELL, Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::BodyId;

impl Mover<'_> {
    /// Goes sideways, up slopes and over bumps as high as `step`. True if it went all the way.
    pub fn sideways(&mut self, dx: Fix, step: Fix) -> bool {
        let (way, distance) = split(dx);
        let mut left = distance.min(Tuning::MAX_SPEED);
        while left > Fix::ZERO {
            // A stride ends at the next grid line or body, so a wall can only be at its start.
            let mut stride = left.min(to_grid_line(way.apply(front(self.rect, way))));
            let mut top = self.rect.max.y;
            for obstacle in self.obstacles.near(self.world, &beside(self.rect, way, stride)) {
                match obstacle.gap_ahead_of(&self.rect, way) {
                    Some(_) if obstacle.is_loose() && self.forced => {}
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
                && !(obstacle.is_loose() && self.forced)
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
    pub fn settle(&mut self, reach: Fix) -> Ground {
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
            let wins = top < y || obstacle.rect().overlaps(spine(*area));
            if wins && !(obstacle.is_one_way() && one_ways == OneWays::Pass) {
                (y, ground) =
                    (top, Ground { tile: obstacle.tile(), body: Some(obstacle.id(self.world)) });
            }
        }
        ((y - feet).min(reach).max(Fix::ZERO), ground)
    }

    /// Whether a wall or a body is within `reach` on one side.
    pub fn is_walled(&mut self, way: Facing, reach: Fix, step: Fix) -> bool {
        let (rect, touched) = (self.rect, self.touched);
        let free = self.sideways(way.apply(reach), step);
        (self.rect, self.touched) = (rect, touched);
        !free
    }

    /// Whether any body was near its last move.
    #[inline(always)]
    pub fn has_company(&self) -> bool {
        !self.obstacles.is_empty()
    }

    /// Adds the crates that touch one side to a list, as far as it has room.
    pub fn list_crates_against(&mut self, way: Facing, list: &mut Pushed) {
        for it in self.obstacles.near(self.world, &beside(self.rect, way, Fix::DELTA)) {
            if it.is_loose() && it.gap_ahead_of(&self.rect, way) == Some(Fix::ZERO) {
                let _ = list.push(it.id(self.world));
            }
        }
    }

    /// Leaves a body out from now on.
    pub fn pass(&mut self, body: Option<BodyId>) {
        self.obstacles.pass(body);
    }
}
