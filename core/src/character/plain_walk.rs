//! A tick of a character who only walks or stands, on any ground, and whom nothing moves.
//!
//! It gives exactly what the full tick would, or else leaves the tick to that. It is what enemies do
//! nearly all the time, so it is a kernel where there are many.

use destructure_macros::kernel_or_rom;

use super::among_bodies::{self, Fitted};
use super::events::Events;
use super::floor_cache::SPECIAL_TILES;
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{Edges, Ground};
use super::state::{Character, FastPath, Hands};
use super::stride::{Stride, ledge_probe};
use super::tuning::Tuning;
use crate::level::{CELL, Surface, Terrain, Tile};
use crate::math::{Fix, px};
use crate::memory::overlay::Overlay;
use crate::physics::World;

/// Fewer characters than this are moved sooner than the overlay is loaded.
const KERNEL_CHARACTERS: usize = 5;

/// Call it after a full tick: decides whether the next may be a plain walk.
#[inline]
pub fn prepare(me: &mut Character) {
    let only_walks = matches!(me.mode, Mode::Stand | Mode::Walk)
        && me.ground.exists()
        && !me.in_water
        && !me.timers.are_running()
        && me.air.passing.is_none()
        && me.hands == Hands::Empty;
    (me.fast_path, me.no_ledge) = (FastPath::Off, None);
    if only_walks {
        me.fast_path = FastPath::AmongBodies;
        me.floor_cache.revise(&me.rect);
    }
}

/// The same for one who has just appeared. It reads the floor, or a crowd would all do so at once.
pub fn prepare_first(me: &mut Character, terrain: &Terrain) {
    prepare(me);
    if me.fast_path == FastPath::Off || me.ground.body.is_some() {
        return;
    }
    let at = Edges::of(me.rect);
    for x in (at.left..at.right + px(2 * CELL).to_bits()).step_by(px(CELL).to_bits() as usize) {
        me.floor_cache.prefetch::<false>(terrain, &at, x);
    }
    let (toe, lowest) = ledge_probe(at, me.facing, me.ground.tile);
    me.no_ledge =
        me.floor_cache.has_floor_at::<false>(terrain, &at, toe, lowest).then_some(me.facing);
    me.fast_path = FastPath::Alone;
}

/// Plays the tick, or leaves him as he was.
#[inline(always)]
pub fn try_tick(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
) -> Option<Events> {
    if !intent.is_plain() {
        return None;
    }
    let was_alone = me.fast_path == FastPath::Alone;
    if was_alone && let Some(events) = walk(me, world, tuning, intent, None) {
        return Some(events);
    }
    // One who can push, and has just come to a body, most likely will.
    if me.fast_path != FastPath::AmongBodies || was_alone && tuning.push_speed > Fix::ZERO {
        return None;
    }
    walk_among_bodies(me, world, tuning, intent)
}

/// It runs from ROM. As a kernel it is 2.5 KB, which costs more to copy than it saves twelve walkers.
#[inline(never)]
fn walk_among_bodies(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
) -> Option<Events> {
    let stride = Stride::plan(me, world.terrain(), tuning, intent)?;
    let mut fitted = Fitted { stride, is_alone: false, is_over_bodies: false, body: None };
    if !among_bodies::fit(&mut fitted, me, world, tuning.push_speed > Fix::ZERO) {
        return None;
    }
    let events = walk(me, world, tuning, intent, Some(&fitted))?;
    me.fast_path = if fitted.is_alone { FastPath::Alone } else { FastPath::AmongBodies };
    me.caught_up = false;
    Some(events)
}

#[inline(always)]
fn walk(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
    fitted: Option<&Fitted>,
) -> Option<Events> {
    if world.character_count() >= KERNEL_CHARACTERS {
        Overlay::Walk.load();
        walk_on_tiles::<true>(me, world, tuning, intent, fitted)
    } else {
        walk_on_tiles::<false>(me, world, tuning, intent, fitted)
    }
}

/// Unless it is given a stride that is `fitted` to bodies, it gives up if any is near, and says so
/// in his `fast_path`.
#[kernel_or_rom(walk)]
fn walk_on_tiles<const KERNEL: bool>(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
    fitted: Option<&Fitted>,
) -> Option<Events> {
    let mut stride = if let Some(fitted) = fitted {
        fitted.stride
    } else if let Some(stride) = Stride::plan(me, world.terrain(), tuning, intent) {
        let around = stride.surroundings();
        if !(KERNEL && world.is_surely_vacant(around) || world.is_vacant(around)) {
            me.fast_path = FastPath::AmongBodies;
            return None;
        }
        stride
    } else {
        return None;
    };
    let (terrain, start) = (world.terrain(), stride.at);
    let end = start.moved(stride.dx, 0);
    stride.at = end;

    let (mut floor, mut is_level) = (Surface { y: Fix::MAX, tile: Tile::EMPTY }, false);
    let is_in_the_air = matches!(fitted, Some(Fitted { body: Some(_), .. }))
        && !terrain
            .kinds_in(&Edges { bottom: end.bottom + stride.reach + 1, ..end }.rect())
            .is(Tile::FLOORS.or(SPECIAL_TILES));
    if !is_in_the_air {
        is_level = stride.is_on_level_ground::<KERNEL>(me, terrain);
        floor = match is_level {
            true => Surface { y: end.rect().max.y, tile: me.ground.tile },
            false => stride.meet_tiles::<KERNEL>(me, terrain),
        };
    }
    let mut ground = Ground { tile: floor.tile, body: None };
    if let Some(Fitted { is_over_bodies: true, body, .. }) = fitted {
        // A wall may have stopped him short of it, or it may have carried him out of the level.
        if stride.at.left != end.left || !is_in_level(terrain, end.top + stride.reach) {
            return None;
        }
        if let Some(body) = body
            && body.top.y.to_bits() - (body.wins_a_tie as i32) < floor.y.to_bits()
        {
            (floor, ground) = (body.top, Ground { tile: body.top.tile, body: Some(body.id) });
        }
    }
    if !stride.descend_to(floor) {
        return None;
    }
    let no_ledge = ground.body.is_none()
        && (is_level || stride.has_floor_ahead::<KERNEL>(me, terrain, floor.tile));
    let events = stride.finish(me, world, &start.rect(), no_ledge);
    if events.is_some() && (fitted.is_some() || !is_level) {
        me.ground = ground;
    }
    events
}

#[inline(always)]
const fn is_in_level(terrain: &Terrain, y: i32) -> bool {
    (y as u32) < terrain.bounds().max.y.to_bits() as u32
}
