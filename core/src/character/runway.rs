//! The short way through a tick, for someone who walks or stands on plain, level ground.
//!
//! It is what enemies do nearly all the time. It gives exactly what the full tick would, so what it
//! remembers is not part of the state.

use super::motion::{between_x, is_obstacle, kinds_in, split};
use super::moves::approach;
use super::{Character, Intent, Mode, Timers, Tuning};
use crate::level::{CELL, Cell, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::World;

/// How far ahead of him the ground is known, which answers whether a ledge or a wall is there.
pub(super) const LOOKAHEAD: Fix = px(1);

/// Tiles that he cannot just walk through.
const EVENTFUL: Tile = Tile::SOLID.or(Tile::SLOPE).or(Tile::HAZARD).or(Tile::WATER);

/// A stretch of whole columns with the same plain floor, and nothing on it up to his height.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Runway {
    left: Fix,
    right: Fix,
    /// Whether he is on it, and at ease. If not, the rest means nothing.
    pub open: bool,
}

impl Runway {
    /// Whether the ground is known to go on past his front.
    #[inline(always)]
    pub fn goes_on(&self, rect: &Rect, way: Facing) -> bool {
        self.holds(rect)
            && match way {
                Facing::Left => self.left <= rect.min.x - LOOKAHEAD,
                Facing::Right => self.right >= rect.max.x + LOOKAHEAD,
            }
    }

    /// Whether the ground under all of him is known to be level.
    #[inline(always)]
    pub fn holds(&self, rect: &Rect) -> bool {
        self.open && self.left <= rect.min.x && self.right >= rect.max.x
    }

    /// Grows a column at a time toward `left` and `right`, as far as the ground is plain.
    #[inline(never)]
    fn extend(&mut self, terrain: &Terrain, me: &Rect, floor: Tile, left: Fix, right: Fix) {
        let is_plain = |x: Fix| {
            let underfoot = Cell::at(Vec2::new(x, me.max.y)).rect();
            kinds_in(terrain, &underfoot) == floor
                && !kinds_in(terrain, &between_x(*me, x, x + Fix::DELTA)).is(EVENTFUL)
        };
        while self.right < right && is_plain(self.right) {
            self.right += px(CELL);
        }
        while self.left > left && is_plain(self.left - px(CELL)) {
            self.left -= px(CELL);
        }
    }
}

impl Character {
    /// After a full tick, decides whether the next may be a short one.
    #[inline]
    pub(super) fn open_runway(&mut self) {
        let floor = self.ground.tile;
        let start = Cell::at(self.rect.min).rect().min.x;
        let open = matches!(self.mode, Mode::Stand | Mode::Walk)
            && (floor == Tile::SOLID || floor == Tile::ONE_WAY)
            && self.ground.body.is_none()
            && !self.in_water
            && !self.walled
            && self.timers == Timers::default();
        self.runway = Runway { left: start, right: start, open };
    }

    /// Plays the tick if nothing is near and nothing happens in it. False if he is left as he was.
    #[inline(always)]
    pub(super) fn stroll(
        &mut self,
        world: &mut World<'_>,
        tuning: &Tuning,
        intent: Intent,
    ) -> bool {
        let (rect, terrain) = (self.rect, world.terrain());
        if !self.runway.open
            || !intent.is_plain()
            || self.revision != terrain.revision()
            || rect.size() != tuning.size
        {
            return false;
        }

        let wanted = intent.way().map_or(Fix::ZERO, |way| way.apply(tuning.walk_speed));
        let mut speed = self.velocity.x;
        if speed != wanted {
            speed = approach(speed, wanted, tuning.acceleration, tuning.braking);
        }
        let moved = rect.moved(Vec2::new(speed, Fix::ZERO));

        let (left, right) = (moved.min.x - LOOKAHEAD, moved.max.x + LOOKAHEAD);
        if left < self.runway.left || right > self.runway.right {
            self.runway.extend(terrain, &rect, self.ground.tile, left, right);
            if moved.min.x < self.runway.left || moved.max.x > self.runway.right {
                return false;
            }
        }
        let reach = split(speed).1;
        let around = moved.grown(Vec2::new(reach + LOOKAHEAD, LOOKAHEAD));
        if reach > Tuning::MAX_SPEED || world.bodies_in(around).any(|body| is_obstacle(&body)) {
            return false;
        }

        (self.rect.min.x, self.rect.max.x, self.velocity.x) = (moved.min.x, moved.max.x, speed);
        self.mode = match intent.way() {
            Some(way) => {
                self.facing = way;
                Mode::Walk
            }
            None => Mode::Stand,
        };
        world.place(self.body, moved);
        true
    }
}
