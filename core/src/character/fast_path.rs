//! The shortcuts through a tick, for a character who only walks or stands.
//!
//! Each gives exactly what the full tick would, or else leaves the tick to the next: a stroll on flat
//! ground with no body near, then a `plain_walk`. So what they cache is not part of the state.

use core::hint::cold_path;

use super::events::Events;
use super::flat_ground::{FlatGround, LOOKAHEAD, SLOW_TILES};
use super::intent::Intent;
use super::mode::Mode;
use super::motion::way_and_size;
use super::moves::approach;
use super::plain_walk;
use super::state::{Character, FastPath, Hands};
use super::tuning::Tuning;
use crate::level::{CELL, Tile};
use crate::math::{Fix, Vec2, px};
use crate::physics::World;

/// Plays the tick, or leaves him as he was.
#[inline(always)]
pub fn try_tick(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
) -> Option<Events> {
    if me.fast_path == FastPath::Off || !intent.is_plain() {
        return None;
    }
    if me.fast_path == FastPath::Flat && stroll(me, world, tuning, intent) {
        return Some(Events::NONE);
    }
    let (events, is_alone) = plain_walk::try_tick(me, world, tuning, intent)?;
    if is_alone {
        look_for_flat_ground(me)
    } else {
        me.fast_path = FastPath::Plain
    }
    Some(events)
}

#[inline(always)]
fn stroll(me: &mut Character, world: &mut World<'_>, tuning: &Tuning, intent: Intent) -> bool {
    let way = intent.way();
    let wanted = way.map_or(Fix::ZERO, |way| way.apply(tuning.walk_speed));
    let mut speed = me.velocity.x;
    if speed != wanted {
        cold_path();
        speed = approach(speed, wanted, tuning.acceleration, tuning.braking);
    }
    let (moved, stride) = (me.rect.moved(Vec2::new(speed, Fix::ZERO)), way_and_size(speed).1);
    // Each reads a different distance ahead, or a row of enemies would all read on the same tick.
    let ahead = LOOKAHEAD + px(me.body.index() as i32 % CELL);
    let is_free = me.revision == world.terrain().revision()
        && moved.size() == tuning.size
        && stride <= Tuning::MAX_SPEED
        && me.flat_ground.reaches(world.terrain(), &moved, ahead)
        && world.step_if_vacant(me.body, &moved, stride + LOOKAHEAD);
    if !is_free {
        cold_path();
        return false;
    }
    (me.rect.min.x, me.rect.max.x) = (moved.min.x, moved.max.x);
    me.mode = if way.is_some() { Mode::Walk } else { Mode::Stand };
    (me.velocity.x, me.facing, me.hit_wall) = (speed, way.unwrap_or(me.facing), false);
    true
}

/// Decides which shortcut may follow a full tick.
#[inline]
pub fn choose(me: &mut Character) {
    let only_walks = matches!(me.mode, Mode::Stand | Mode::Walk)
        && me.ground.exists()
        && !me.in_water
        && !me.timers.are_running()
        && me.air.passing.is_none()
        && me.hands == Hands::Empty;
    me.fast_path = if only_walks { FastPath::Plain } else { FastPath::Off };
}

/// After a plain walk with no body near.
#[inline(always)]
fn look_for_flat_ground(me: &mut Character) {
    let (rect, floor) = (&me.rect, me.ground.tile);
    let columns = me.tile_cache.level_columns(rect.max.y, SLOW_TILES);
    match columns.filter(|_| floor == Tile::SOLID || floor == Tile::ONE_WAY) {
        None => me.fast_path = FastPath::Plain,
        Some(_) if me.fast_path == FastPath::Flat && me.flat_ground.holds_at(rect, floor) => {}
        Some([left, right]) => {
            (me.flat_ground, me.fast_path) =
                (FlatGround::new(left, right, rect.max.y, floor), FastPath::Flat);
        }
    }
}
