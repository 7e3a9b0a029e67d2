//! What bodies that have moved do to a box: carry it, pick it up, push it aside or crush it.
//!
//! All of it changes where the box is, and none of it how fast it goes.

use super::escape::{Crates, ESCAPE_RANGE};
use super::mover::{Ground, Mover, OneWays};
use super::obstacles::Obstacle;
use crate::character::tuning::Tuning;
use crate::math::{Fix, Rect, Vec2};
use crate::physics::BodyKind;

/// A box that is caught by this much or less slips out instead of being crushed.
const CRUSH_TOLERANCE: Vec2 = Vec2::px(4, 4);

/// How a box came through the moves of the bodies around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ride {
    /// Nothing came up under it.
    Unchanged,
    /// Something came up under it, and it stands on that.
    PickedUp(Ground),
    Crushed,
}

impl<'a> Mover<'a> {
    /// Follows what it stands on, and gives way to what has moved into it. `caught_up` says that
    /// it has already gone sideways with what it stands on.
    #[inline]
    pub fn ride(&mut self, ground: Ground, step: Fix, caught_up: bool) -> Ride {
        self.obstacles.gather(self.world, &self.rect);
        if ground.body.is_none() && (self.obstacles.is_empty() || !self.has_a_body_in_it()) {
            return Ride::Unchanged;
        }
        let ride = self.ride_among_bodies(ground, step, caught_up);
        self.forced = false;
        ride
    }

    /// Whether any is further in it than a crate may sink into a side.
    #[inline(never)]
    fn has_a_body_in_it(&self) -> bool {
        let Rect { min, max } = self.rect;
        let mut near = self.obstacles.listed().iter();
        near.any(|it| {
            it.rect().min.y < max.y && it.is_in_line_with(&self.rect) && it.rect().max.y > min.y
        })
    }

    #[inline(never)]
    fn ride_among_bodies(&mut self, ground: Ground, step: Fix, caught_up: bool) -> Ride {
        let (start, is_among) = (self.rect, self.obstacles.rise_over(self.rect.max.y));
        let carry = |moved: Vec2| if caught_up { Fix::ZERO } else { moved.x };
        let mut ride = Ride::Unchanged;
        if is_among && let Some(riser) = self.risen_under_feet(ground, step) {
            // Only what he stood on when it moved takes him sideways.
            let dx = if ground.body == Some(self.world.id_of(riser)) {
                carry(riser.moved())
            } else {
                Fix::ZERO
            };
            self.forced = true;
            if self.up(start.max.y - riser.rect().min.y) {
                self.forced = !riser.is_dynamic();
                self.sideways(dx, step);
                ride = Ride::PickedUp(Ground {
                    tile: riser.tile(),
                    body: Some(self.world.id_of(riser)),
                });
            }
        } else if let Some(carrier) = ground.body.and_then(|id| self.world.body(id)) {
            let drop = carrier.rect().min.y - start.max.y;
            // Any farther and it was teleported, or has been lost.
            if drop >= Fix::ZERO && drop <= Tuning::MAX_SPEED {
                self.forced = carrier.kind() != BodyKind::Dynamic;
                self.sideways(carry(carrier.moved()), step);
                if drop > Fix::ZERO {
                    self.down(drop, OneWays::Stop);
                }
            }
        }

        match self.solid_inside() {
            Some(pusher) if !self.get_out_of(pusher, start, step) => Ride::Crushed,
            _ => ride,
        }
    }

    /// False if there is no room.
    #[inline(never)]
    fn get_out_of(&mut self, pusher: Obstacle<'_>, start: Rect, step: Fix) -> bool {
        let appeared = pusher.rect().moved(-pusher.moved()).overlaps(start);
        self.forced = true;
        self.give_way(pusher, start, step);
        let (reach, crates) =
            if appeared { (ESCAPE_RANGE, Crates::Pass) } else { (CRUSH_TOLERANCE, Crates::Block) };
        self.solid_inside().is_none() || self.move_to_free_space(reach, crates)
    }

    /// The highest body whose top has come up past his feet.
    #[inline(never)]
    fn risen_under_feet(&self, ground: Ground, step: Fix) -> Option<Obstacle<'a>> {
        let feet = self.rect.max.y;
        let (mut highest, mut its_top) = (None, feet);
        for &obstacle in self.obstacles.listed() {
            let top = obstacle.rect().min.y;
            if top >= its_top {
                continue;
            }
            if obstacle.rect().max.y <= self.rect.min.y || !obstacle.is_in_line_with(&self.rect) {
                continue;
            }
            let slack = if ground.exists() || obstacle.is_dynamic() { step } else { Fix::ZERO };
            let was_under = top - obstacle.moved().y + slack >= feet;
            if was_under || obstacle.is_dynamic() && ground.body == Some(self.world.id_of(obstacle))
            {
                (highest, its_top) = (Some(obstacle), top);
            }
        }
        highest
    }

    #[inline(always)]
    fn solid_inside(&mut self) -> Option<Obstacle<'a>> {
        self.obstacles.cover(self.world, &self.rect);
        if !self.obstacles.rise_over(self.rect.max.y) {
            return None;
        }
        let mut near = self.obstacles.listed().iter().copied();
        near.find(|it| !it.is_dynamic() && !it.is_one_way() && it.rect().overlaps(self.rect))
    }

    /// Leaves a body by the side on which the box was before either of them moved.
    fn give_way(&mut self, pusher: Obstacle<'_>, start: Rect, step: Fix) {
        let (now, before) = (pusher.rect(), pusher.rect().moved(-pusher.moved()));
        if before.max.y <= start.min.y {
            self.down(now.max.y - self.rect.min.y, OneWays::Stop);
        } else if before.max.x <= start.min.x {
            self.sideways(now.max.x - self.rect.min.x, step);
        } else if before.min.x >= start.max.x {
            self.sideways(now.min.x - self.rect.max.x, step);
        }
    }
}
