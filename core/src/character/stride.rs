//! `Stride`: the move of a `plain_walk` as it is worked out, and what the tiles do to it.

use super::events::{Event, Events};
use super::floor_cache;
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{Edges, IN_CELL};
use super::moves::approach;
use super::state::Character;
use super::tuning::Tuning;
use crate::level::{CELL, CELL_SHIFT, Surface, Terrain, Tile};
use crate::math::{FRACTION, Facing, Fix, Rect, px};
use crate::physics::World;

/// How far ahead of him a ledge or a wall is noticed.
pub const LOOKAHEAD: Fix = px(1);
/// A rise or a drop of no more than this is neither a wall nor a ledge.
pub const MAX_BUMP: Fix = px(2);
/// The most that a stride and a step may come to.
const MAX_REACH: i32 = px(CELL).to_bits();

/// In raw bits, as a kernel shares it.
#[derive(Clone, Copy)]
pub struct Stride {
    /// Where he has come to.
    pub at: Edges,
    /// His own speed, and how far he goes with a conveyor's.
    pub speed: i32,
    pub dx: i32,
    /// The highest bump that he walks over, and the deepest drop that he follows.
    pub step: i32,
    pub reach: i32,
    /// Whether no body is over him.
    pub can_rise: bool,
    pub is_stopped: bool,
    facing: Facing,
    mode: Mode,
}

impl Stride {
    /// `None` if he is too fast for it, or his size or the terrain has changed.
    #[inline(always)]
    pub const fn plan(
        me: &Character,
        terrain: &Terrain,
        tuning: &Tuning,
        intent: Intent,
    ) -> Option<Self> {
        let (facing, mode, wanted) = match intent.way() {
            Some(way) => (way, Mode::Walk, way.apply(tuning.walk_speed)),
            None => (me.facing, Mode::Stand, Fix::ZERO),
        };
        let speed = next_speed(me, tuning, wanted);
        let (dx, step) = (speed + me.ground.tile.conveyor_speed().to_bits(), tuning.step.to_bits());
        let (at, reach) = (Edges::of(me.rect), dx.abs() + step);
        let (width, height) = (at.right - at.left, at.bottom - at.top);
        let is_usual = me.revision == terrain.revision()
            && width == tuning.size.x.to_bits()
            && height == tuning.size.y.to_bits()
            && (step | reach) as u32 <= MAX_REACH as u32
            && reach < width
            && reach < height;
        let (can_rise, is_stopped) = (true, false);
        let stride = Self { at, speed, dx, step, reach, can_rise, is_stopped, facing, mode };
        if is_usual { Some(stride) } else { None }
    }

    /// The area in which a body could matter to it.
    #[inline(always)]
    pub const fn surroundings(&self) -> Rect {
        self.at.grown(self.dx.abs() + LOOKAHEAD.to_bits(), self.reach + 1).rect()
    }

    /// Whether his floor goes on, flat and the same, to past both his sides.
    #[inline(always)]
    pub fn is_on_level_ground<const KERNEL: bool>(
        &self,
        me: &mut Character,
        terrain: &Terrain,
    ) -> bool {
        let (at, floor, margin) = (self.at, me.ground.tile, LOOKAHEAD.to_bits());
        if KERNEL {
            // Each of a crowd reads a different distance ahead, or all would read on one tick.
            let ahead = margin + ((me.body.index() as i32 % CELL) << FRACTION);
            let x = if self.dx < 0 { at.left - ahead } else { at.right + ahead - 1 };
            me.floor_cache.prefetch::<KERNEL>(terrain, &at, x);
        }
        !floor.is(Tile::SLOPE) && me.floor_cache.is_level::<KERNEL>(terrain, &at, margin, floor)
    }

    /// If it has taken him into a tile, takes him up onto it or back to its side. Gives the highest
    /// tile under him then, which is out of reach if only the full tick can tell.
    #[inline(always)]
    pub fn meet_tiles<const KERNEL: bool>(
        &mut self,
        me: &mut Character,
        terrain: &Terrain,
    ) -> Surface {
        let (at, cache) = (self.at, &mut me.floor_cache);
        let met = floor_cache::highest::<KERNEL>(cache, terrain, &at, self.facing);
        let (y, start) = (met.y.to_bits(), at.moved(-self.dx, 0));
        if y >= at.bottom {
            return met;
        }
        if y >= at.bottom - self.step {
            let up = at.moved(0, y - at.bottom);
            let swept = match self.dx < 0 {
                true => Edges { right: start.right, ..up },
                false => Edges { left: start.left, ..up },
            };
            let keeps_row = up.top >> CELL_SHIFT == at.top >> CELL_SHIFT;
            if self.can_rise && met.tile.is(Tile::WALLS) && (keeps_row || cache.raise_head(swept)) {
                self.at = up;
            }
        } else if met.tile.is(Tile::SOLID)
            && y + IN_CELL >= at.top
            && !terrain.kinds_in(&at.rect()).is(Tile::HAZARD)
        {
            let gap = if self.dx < 0 { -(start.left & IN_CELL) } else { -start.right & IN_CELL };
            (self.at, self.is_stopped) = (start.moved(gap, 0), true);
            return floor_cache::highest::<KERNEL>(cache, terrain, &{ self.at }, self.facing);
        }
        met
    }

    /// False if it is no floor, or is out of reach.
    #[inline(always)]
    pub const fn descend_to(&mut self, floor: Surface) -> bool {
        let drop = floor.y.to_bits().wrapping_sub(self.at.bottom);
        let is_reached = drop as u32 <= self.reach as u32 && floor.tile.is(Tile::FLOORS);
        if is_reached {
            self.at = self.at.moved(0, drop);
        }
        is_reached
    }

    /// Whether the tiles surely have no ledge ahead, now that he stands on this one.
    #[inline(always)]
    pub fn has_floor_ahead<const KERNEL: bool>(
        &self,
        me: &mut Character,
        terrain: &Terrain,
        ground: Tile,
    ) -> bool {
        let (toe, lowest) = ledge_probe(self.at, self.facing, ground);
        me.floor_cache.has_floor_at::<KERNEL>(terrain, &{ self.at }, toe, lowest)
    }

    /// Puts him and his body where it has come to, unless that is on a link or gone.
    #[inline(always)]
    pub fn finish(
        &self,
        me: &mut Character,
        world: &mut World<'_>,
        start: &Rect,
        no_ledge: bool,
    ) -> Option<Events> {
        if !world.step_character(me.body, start, self.at.rect()) {
            return None;
        }
        let (mut events, mut speed) = (Events::NONE, self.speed);
        if self.is_stopped {
            if !me.hit_wall {
                events.add(Event::HitWall);
            }
            // A conveyor may hold him to a wall that he is walking away from.
            if (speed + me.ground.tile.conveyor_speed().to_bits() < 0) == (speed < 0) {
                speed = 0;
            }
        }
        (me.rect, me.velocity.x) = (self.at.rect(), Fix::from_bits(speed));
        (me.mode, me.facing, me.hit_wall) = (self.mode, self.facing, self.is_stopped);
        me.no_ledge = if no_ledge { Some(self.facing) } else { None };
        Some(events)
    }
}

#[inline(always)]
const fn next_speed(me: &Character, tuning: &Tuning, wanted: Fix) -> i32 {
    if me.velocity.x.to_bits() == wanted.to_bits() {
        return wanted.to_bits();
    }
    let (gain, loss) = match me.ground.tile.is(Tile::ICE) {
        true => (tuning.ice_acceleration, tuning.ice_acceleration),
        false => (tuning.acceleration, tuning.braking),
    };
    approach(me.velocity.x, wanted, gain, loss).to_bits()
}

/// Where he looks for a ledge, and how low a floor there may be for it to be none.
#[inline(always)]
pub const fn ledge_probe(me: Edges, facing: Facing, ground: Tile) -> (i32, i32) {
    let ahead = LOOKAHEAD.to_bits();
    let x = if matches!(facing, Facing::Left) { me.left - ahead } else { me.right + ahead - 1 };
    // Going downhill he rests on his heel, and his toes are as high in the air as he is wide.
    let descent = if ground.is(Tile::SLOPE) { me.right - me.left + ahead } else { 0 };
    (x, me.bottom + MAX_BUMP.to_bits() + descent)
}
