//! The short way through a tick, for someone who walks or stands on plain, level ground.
//!
//! It is what enemies do nearly all the time. It gives exactly what the full tick would, so what it
//! remembers is not part of the state.

use super::motion::{between_x, kinds_in, split};
use super::moves::approach;
use super::{Character, Intent, Mode, Tuning};
use crate::level::{CELL, Cell, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::World;

/// How far ahead of him a ledge or a wall is noticed.
pub(super) const LOOKAHEAD: Fix = px(1);

/// Tiles that he cannot just walk through.
const EVENTFUL: Tile = Tile::SOLID.or(Tile::SLOPE).or(Tile::HAZARD).or(Tile::WATER);

/// A stretch of whole columns with the same plain floor, and nothing on it up to his height.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Runway {
    left: Fix,
    right: Fix,
    past_left: Beyond,
    past_right: Beyond,
    /// Whether all of him is on it, and he is at ease. If not, the rest means nothing.
    pub open: bool,
}

/// What the column past one end of a runway holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Beyond {
    #[default]
    Unseen,
    /// The same floor, with something on it.
    Floor,
    Other,
}

impl Runway {
    /// Whether the ground is known to go on past his front.
    #[inline(always)]
    pub fn goes_on(&self, rect: &Rect, way: Facing) -> bool {
        self.open
            && match way {
                Facing::Left => {
                    self.left <= rect.min.x - LOOKAHEAD || self.past_left == Beyond::Floor
                }
                Facing::Right => {
                    self.right >= rect.max.x + LOOKAHEAD || self.past_right == Beyond::Floor
                }
            }
    }

    #[inline(always)]
    fn holds(&self, left: Fix, right: Fix) -> bool {
        self.left <= left && self.right >= right
    }

    /// Grows a column at a time toward `left` and `right`, as far as the ground is plain.
    #[inline(never)]
    fn extend(&mut self, terrain: &Terrain, me: &Rect, floor: Tile, left: Fix, right: Fix) {
        let look = |x: Fix| {
            if terrain.tile_at(Vec2::new(x, me.max.y)) != floor {
                Beyond::Other
            } else if kinds_in(terrain, &between_x(*me, x, x + Fix::DELTA)).is(EVENTFUL) {
                Beyond::Floor
            } else {
                Beyond::Unseen
            }
        };
        while self.right < right && self.past_right == Beyond::Unseen {
            self.past_right = look(self.right);
            if self.past_right == Beyond::Unseen {
                self.right += px(CELL);
            }
        }
        while self.left > left && self.past_left == Beyond::Unseen {
            self.past_left = look(self.left - px(CELL));
            if self.past_left == Beyond::Unseen {
                self.left -= px(CELL);
            }
        }
    }
}

impl Character {
    /// Decides whether the next tick may be a short one. `before` is where he was a tick ago.
    #[inline]
    pub(super) fn open_runway(&mut self, terrain: &Terrain, before: &Rect) {
        let (floor, rect) = (self.ground.tile, &self.rect);
        let at_ease = matches!(self.mode, Mode::Stand | Mode::Walk)
            && (floor == Tile::SOLID || floor == Tile::ONE_WAY)
            && self.ground.body.is_none()
            && !self.in_water
            && !self.timers.are_running();
        let runway = &mut self.runway;
        let kept = runway.open && (before.min.y, before.max.y) == (rect.min.y, rect.max.y);
        if !at_ease {
            runway.open = false;
        } else if !kept || !runway.holds(rect.min.x, rect.max.x) {
            let start = Cell::at(rect.min).rect().min.x;
            *runway = Runway { left: start, right: start, ..Runway::default() };
            runway.extend(terrain, rect, floor, rect.min.x, rect.max.x);
            runway.open = runway.holds(rect.min.x, rect.max.x);
        }
    }

    /// Plays the tick if nothing is near and nothing happens in it. False if he is left as he was.
    #[inline(always)]
    pub(super) fn stroll(
        &mut self,
        world: &mut World<'_>,
        tuning: &Tuning,
        intent: Intent,
    ) -> bool {
        if !self.runway.open
            || !intent.is_plain()
            || self.revision != world.terrain().revision()
            || self.rect.size() != tuning.size
        {
            return false;
        }

        let way = intent.way();
        let wanted = way.map_or(Fix::ZERO, |way| way.apply(tuning.walk_speed));
        let mut speed = self.velocity.x;
        if speed != wanted {
            speed = approach(speed, wanted, tuning.acceleration, tuning.braking);
        }
        let (left, right) = (self.rect.min.x + speed, self.rect.max.x + speed);

        // Each looks a different way ahead, or a row of enemies would all look on the same tick.
        let ahead = LOOKAHEAD + px(self.body.index() as i32 % CELL);
        let runway = &mut self.runway;
        if !runway.holds(left - ahead, right + ahead) {
            if left - ahead < runway.left && runway.past_left == Beyond::Unseen
                || right + ahead > runway.right && runway.past_right == Beyond::Unseen
            {
                let floor = self.ground.tile;
                runway.extend(world.terrain(), &self.rect, floor, left - ahead, right + ahead);
            }
            if !runway.holds(left, right) {
                return false;
            }
        }

        let (moved, reach) = (between_x(self.rect, left, right), split(speed).1);
        let around = moved.grown(Vec2::new(reach + LOOKAHEAD, LOOKAHEAD));
        if reach > Tuning::MAX_SPEED || !world.is_vacant(around) {
            return false;
        }

        (self.rect.min.x, self.rect.max.x, self.velocity.x) = (left, right, speed);
        (self.mode, self.walled) = (Mode::Stand, false);
        if let Some(way) = way {
            (self.mode, self.facing) = (Mode::Walk, way);
        }
        world.place(self.body, moved);
        true
    }
}
