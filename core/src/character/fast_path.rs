//! The fast path through a tick, for a character who only walks or stands, with no body near.
//!
//! It is what enemies do nearly all the time. It gives exactly what the full tick would, or else
//! leaves the tick to that, so what it caches is not part of the state.

use core::hint::cold_path;

use super::flat_ground::{FlatGround, LOOKAHEAD, SLOW_TILES};
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{below, between_x, between_y, to_grid_line, way_and_size};
use super::moves::approach;
use super::state::{Character, FastPath};
use super::tuning::Tuning;
use crate::level::{CELL, Cells, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::World;

/// Plays the tick if nothing is near and nothing happens in it. False if he is left as he was.
#[inline(always)]
pub fn try_tick(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
) -> bool {
    if me.fast_path == FastPath::Off
        || !intent.is_plain()
        || me.revision != world.terrain().revision()
        || me.rect.size() != tuning.size
    {
        cold_path();
        return false;
    }

    let way = intent.way();
    let wanted = way.map_or(Fix::ZERO, |way| way.apply(tuning.walk_speed));
    let mut speed = me.velocity.x;
    if speed != wanted {
        cold_path();
        speed = approach(speed, wanted, tuning.acceleration, tuning.braking);
    }
    let facing = way.unwrap_or(me.facing);
    let has_walked = match me.fast_path {
        FastPath::Flat => walk_flat(me, world, speed),
        _ => walk_uneven(me, world, speed, tuning.step, facing),
    };
    if !has_walked {
        cold_path();
        return false;
    }
    me.mode = if way.is_some() { Mode::Walk } else { Mode::Stand };
    (me.velocity.x, me.facing, me.hit_wall) = (speed, facing, false);
    world.place(me.body, me.rect);
    true
}

#[inline(always)]
fn walk_flat(me: &mut Character, world: &World<'_>, speed: Fix) -> bool {
    let moved = me.rect.moved(Vec2::new(speed, Fix::ZERO));
    let stride = way_and_size(speed).1;
    // Each reads a different distance ahead, or a row of enemies would all read on the same tick.
    let ahead = LOOKAHEAD + px(me.body.index() as i32 % CELL);
    let is_free = stride <= Tuning::MAX_SPEED
        && me.flat_ground.reaches(world.terrain(), &moved, me.ground.tile, ahead)
        && world.is_vacant(moved.grown(Vec2::new(stride + LOOKAHEAD, LOOKAHEAD)));
    if is_free {
        (me.rect.min.x, me.rect.max.x) = (moved.min.x, moved.max.x);
    }
    is_free
}

/// Takes a step that meets tiles only in the row of cells that his feet are in, or under it.
#[inline(never)]
fn walk_uneven(
    me: &mut Character,
    world: &World<'_>,
    speed: Fix,
    step: Fix,
    facing: Facing,
) -> bool {
    const NUDGE: Fix = Tuning::MIN_SIZE;
    let (terrain, before, stride) = (world.terrain(), me.rect, way_and_size(speed).1);
    let (moved, feet) = (before.moved(Vec2::new(speed, Fix::ZERO)), before.max.y);
    if stride > NUDGE || step < NUDGE {
        return false;
    }
    let row_top = feet + to_grid_line(feet) - px(CELL);
    let (left, right) = (before.min.x.min(moved.min.x), before.max.x.max(moved.max.x));
    let swept = between_x(before, left, right);
    let upper = between_y(swept, before.min.y - NUDGE, row_top);
    if me.tile_cache.kinds_in(terrain, &upper).is(SLOW_TILES) {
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
    me.rect = moved.moved(Vec2::new(Fix::ZERO, floor.y - feet));
    me.ground.tile = floor.tile;
    classify_ground(me, terrain, &before);
    true
}

/// Decides which shortcut the next tick may take. `before` is where he was a tick ago.
#[inline]
pub fn choose(me: &mut Character, terrain: &Terrain, before: &Rect) {
    let is_simple = matches!(me.mode, Mode::Stand | Mode::Walk)
        && me.ground.body.is_none()
        && !me.in_water
        && !me.timers.are_running();
    if is_simple { classify_ground(me, terrain, before) } else { me.fast_path = FastPath::Off }
}

#[inline(never)]
fn classify_ground(me: &mut Character, terrain: &Terrain, before: &Rect) {
    let (floor, rect) = (me.ground.tile, &me.rect);
    if floor != Tile::SOLID && floor != Tile::ONE_WAY {
        let is_plain_slope = floor.is(Tile::SLOPE) && !floor.is(Tile::ICE);
        me.fast_path = if is_plain_slope { FastPath::Uneven } else { FastPath::Off };
        return;
    }
    let is_as_before = (before.min.y, before.max.y) == (rect.min.y, rect.max.y)
        && match me.fast_path {
            FastPath::Off => false,
            FastPath::Uneven => Cells::under(*before) == Cells::under(*rect),
            FastPath::Flat => me.flat_ground.holds(rect.min.x, rect.max.x),
        };
    if is_as_before {
        return;
    }
    me.fast_path = FastPath::Uneven;
    if !me.tile_cache.kinds_in(terrain, rect).is(SLOW_TILES)
        && let Some(flat_ground) = FlatGround::under(terrain, rect, floor)
    {
        (me.flat_ground, me.fast_path) = (flat_ground, FastPath::Flat);
    }
}
