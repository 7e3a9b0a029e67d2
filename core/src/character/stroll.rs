//! The short way through a tick, for someone who only walks or stands, with no body near.
//!
//! It is what enemies do nearly all the time. It gives exactly what the full tick would, or else
//! leaves the tick to that, so what it remembers is not part of the state.

use core::hint::cold_path;

use super::motion::{below, between_x, between_y, split, to_grid_line};
use super::moves::approach;
use super::runway::{EVENTFUL, LOOKAHEAD, Runway};
use super::{Character, Intent, Mode, Tuning};
use crate::level::{CELL, Cells, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::World;

/// How his next tick may be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Pace {
    /// With all the moves.
    #[default]
    Full,
    /// With one look at the ground: he is on a slope, or at an edge.
    Uneven,
    /// With no look at all: all of him is on his runway.
    Level,
}

impl Character {
    /// Decides how the next tick may be played. `before` is where he was a tick ago.
    #[inline]
    pub(super) fn choose_pace(&mut self, terrain: &Terrain, before: &Rect) {
        let at_ease = matches!(self.mode, Mode::Stand | Mode::Walk)
            && self.ground.body.is_none()
            && !self.in_water
            && !self.timers.are_running();
        if at_ease { self.judge_ground(terrain, before) } else { self.pace = Pace::Full }
    }

    #[inline(never)]
    fn judge_ground(&mut self, terrain: &Terrain, before: &Rect) {
        let (floor, rect) = (self.ground.tile, &self.rect);
        if floor != Tile::SOLID && floor != Tile::ONE_WAY {
            let is_plain_slope = floor.is(Tile::SLOPE) && !floor.is(Tile::ICE);
            self.pace = if is_plain_slope { Pace::Uneven } else { Pace::Full };
            return;
        }
        let is_as_before = (before.min.y, before.max.y) == (rect.min.y, rect.max.y)
            && match self.pace {
                Pace::Full => false,
                Pace::Uneven => Cells::under(*before) == Cells::under(*rect),
                Pace::Level => self.runway.holds(rect.min.x, rect.max.x),
            };
        if is_as_before {
            return;
        }
        self.pace = Pace::Uneven;
        if !self.sight.look(terrain, rect).is(EVENTFUL)
            && let Some(runway) = Runway::under(terrain, rect, floor)
        {
            (self.runway, self.pace) = (runway, Pace::Level);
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
        if self.pace == Pace::Full
            || !intent.is_plain()
            || self.revision != world.terrain().revision()
            || self.rect.size() != tuning.size
        {
            cold_path();
            return false;
        }

        let way = intent.way();
        let wanted = way.map_or(Fix::ZERO, |way| way.apply(tuning.walk_speed));
        let mut speed = self.velocity.x;
        if speed != wanted {
            cold_path();
            speed = approach(speed, wanted, tuning.acceleration, tuning.braking);
        }
        let facing = way.unwrap_or(self.facing);
        let has_walked = match self.pace {
            Pace::Level => self.walk_level(world, speed),
            _ => self.walk_uneven(world, speed, tuning.step, facing),
        };
        if !has_walked {
            cold_path();
            return false;
        }
        self.mode = if way.is_some() { Mode::Walk } else { Mode::Stand };
        (self.velocity.x, self.facing, self.walled) = (speed, facing, false);
        world.place(self.body, self.rect);
        true
    }

    #[inline(always)]
    fn walk_level(&mut self, world: &World<'_>, speed: Fix) -> bool {
        let moved = self.rect.moved(Vec2::new(speed, Fix::ZERO));
        let stride = split(speed).1;
        // Each looks a different way ahead, or a row of enemies would all look on the same tick.
        let ahead = LOOKAHEAD + px(self.body.index() as i32 % CELL);
        let is_free = stride <= Tuning::MAX_SPEED
            && self.runway.reaches(world.terrain(), &moved, self.ground.tile, ahead)
            && world.is_vacant(moved.grown(Vec2::new(stride + LOOKAHEAD, LOOKAHEAD)));
        if is_free {
            (self.rect.min.x, self.rect.max.x) = (moved.min.x, moved.max.x);
        }
        is_free
    }

    /// Takes a step that meets tiles only in the row of cells that his feet are in, or under it.
    #[inline(never)]
    fn walk_uneven(&mut self, world: &World<'_>, speed: Fix, step: Fix, facing: Facing) -> bool {
        const NUDGE: Fix = Tuning::MIN_SIZE;
        let (terrain, before, stride) = (world.terrain(), self.rect, split(speed).1);
        let (moved, feet) = (before.moved(Vec2::new(speed, Fix::ZERO)), before.max.y);
        if stride > NUDGE || step < NUDGE {
            return false;
        }
        let row_top = feet + to_grid_line(feet) - px(CELL);
        let (left, right) = (before.min.x.min(moved.min.x), before.max.x.max(moved.max.x));
        let swept = between_x(before, left, right);
        let upper = between_y(swept, before.min.y - NUDGE, row_top);
        if self.sight.look(terrain, &upper).is(EVENTFUL) {
            return false;
        }

        let under = below(moved, stride + step);
        let floor = terrain.highest(&under, feet, facing);
        let is_walkable = floor.y >= feet || floor.y >= feet - NUDGE && floor.y > row_top;
        if !is_walkable
            || floor.tile == Tile::EMPTY
            || floor.passed.is(Tile::HAZARD | Tile::WATER)
            || !world.is_vacant(between_y(swept, upper.min.y, under.max.y).grown(Vec2::px(1, 1)))
        {
            return false;
        }
        self.rect = moved.moved(Vec2::new(Fix::ZERO, floor.y - feet));
        self.ground.tile = floor.tile;
        self.judge_ground(terrain, &before);
        true
    }
}
