//! A tick of a character who only walks or stands, on any ground, and whom nothing moves.
//!
//! It is what enemies do nearly all the time, so it is a kernel where there are many.

use destructure_macros::kernel_or_rom;

use super::events::{Event, Events};
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{
    Edges, Ground, HEAD_SLACK, HOLDING_PRESSURE, IN_CELL, Obstacle, SUNK_DEPTH, TileCache,
    YIELDING_PRESSURE,
};
use super::moves::approach;
use super::state::Character;
use super::tuning::Tuning;
use crate::level::{Surface, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, px};
use crate::memory::overlay::Overlay;
use crate::physics::{BodyId, World};

/// The longest stride, and the highest step.
const MAX_STRIDE: i32 = px(8).to_bits();

/// The bodies near him, and then `None`.
pub type Near<'a> = [Option<Obstacle<'a>>; 8];

/// Plays the tick, or leaves him as he was. It also says whether no body is near him.
#[inline(always)]
pub fn try_tick(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    intent: Intent,
) -> Option<(Events, bool)> {
    match load_kernels(world) {
        true => walk::<true>(me, world, tuning, intent.way()),
        false => walk::<false>(me, world, tuning, intent.way()),
    }
}

/// Loads the `walk` overlay if there are enough characters to pay for that, and says whether it did.
#[inline(always)]
pub fn load_kernels(world: &World<'_>) -> bool {
    const ENOUGH: usize = 5;
    let pays = world.character_count() >= ENOUGH;
    if pays {
        Overlay::Walk.load();
    }
    pays
}

/// How he means to move.
#[derive(Clone, Copy)]
struct Stride {
    way: Facing,
    distance: i32,
    /// The highest bump that he walks over.
    step: i32,
}

#[kernel_or_rom(walk)]
#[expect(clippy::question_mark, reason = "`?` is a call to Thumb code in ROM")]
fn walk<const KERNEL: bool>(
    me: &mut Character,
    world: &mut World<'_>,
    tuning: &Tuning,
    way: Option<Facing>,
) -> Option<(Events, bool)> {
    let (terrain, start) = (world.terrain(), Edges::of(me.rect));
    let (facing, wanted) = match way {
        Some(way) => (way, way.apply(tuning.walk_speed)),
        None => (me.facing, Fix::ZERO),
    };
    let mut speed = me.velocity.x.to_bits();
    if speed != wanted.to_bits() {
        let (gain, loss) = match me.ground.tile.is(Tile::ICE) {
            true => (tuning.ice_acceleration, tuning.ice_acceleration),
            false => (tuning.acceleration, tuning.braking),
        };
        speed = approach(me.velocity.x, wanted, gain, loss).to_bits();
    }
    let dx = speed + me.ground.tile.conveyor_speed().to_bits();
    let stride = Stride {
        way: if dx < 0 { Facing::Left } else { Facing::Right },
        distance: dx.abs(),
        step: tuning.step.to_bits(),
    };
    let reach = stride.distance + stride.step;
    let is_usual = me.revision == terrain.revision()
        && start.right - start.left == tuning.size.x.to_bits()
        && start.bottom - start.top == tuning.size.y.to_bits()
        && start.bottom - start.top > reach
        && stride.distance <= MAX_STRIDE
        && stride.step as u32 <= MAX_STRIDE as u32;
    let (mut near, around) = ([None; _], start.grown(stride.distance + 1, reach + 1));
    if !is_usual
        || world.is_tied(me.body)
        || !look_around::<KERNEL>(world, &around.rect(), me.body, &mut near)
    {
        return None;
    }

    let (mut room, mut can_rise, is_alone) = (stride.distance, true, near[0].is_none());
    let [left, right] = world.pressure_on(me.body);
    if left.to_bits() > YIELDING_PRESSURE.to_bits() || right.to_bits() > YIELDING_PRESSURE.to_bits()
    {
        return None;
    }
    if near[0].is_some() || me.ground.body.is_some() {
        let pushes = tuning.push_speed.to_bits() > 0;
        if pushes && dx != speed {
            return None;
        }
        let Some(found) = among_bodies::<KERNEL>(me, world, &near, &stride, pushes) else {
            return None;
        };
        (room, can_rise) = found;
    }
    let Some((at, climbed, is_stopped)) =
        go_sideways(me, terrain, Stride { distance: room, ..stride }, can_rise)
    else {
        return None;
    };

    let mut inside = kinds_in::<KERNEL>(&mut me.tile_cache, terrain, &at.rect());
    let (under, level_floor) =
        (at.below(reach).rect(), me.tile_cache.level_floor(terrain, at.bottom));
    let known = if level_floor.is(Tile::FLOORS) { level_floor } else { climbed };
    let mut floor = Surface { y: under.min.y, tile: known };
    if !known.is(Tile::FLOORS) {
        floor = terrain.highest(&under, under.min.y, facing);
    }
    let mut body = None;
    if near[0].is_some()
        && let Some(it) = stand_among::<KERNEL>(&near, &mut floor, &under)
    {
        body = Some(world.id_of(it));
    }
    let drop = floor.y.to_bits() - at.bottom;
    let end = at.moved(0, if drop > 0 { drop } else { 0 }).rect();
    if drop > 0 {
        inside = kinds_in::<KERNEL>(&mut me.tile_cache, terrain, &end);
    }
    if !floor.tile.is(Tile::FLOORS)
        || inside.is(Tile::WATER)
        || inside.or(floor.tile).is(Tile::HAZARD)
        || drop > 0 && end.min.y.to_bits() >= terrain.bounds().max.y.to_bits()
        || !world.place_nearby(me.body, &end)
    {
        return None;
    }

    let (hit_wall, mut events) = (is_stopped || room < stride.distance, Events::NONE);
    if hit_wall && !me.hit_wall {
        events.add(Event::HitWall);
    }
    // A conveyor may hold him to a wall that he is walking away from.
    me.velocity.x = Fix::from_bits(if hit_wall && (dx < 0) == (speed < 0) { 0 } else { speed });
    me.mode = if way.is_some() { Mode::Walk } else { Mode::Stand };
    (me.rect, me.ground) = (end, Ground { tile: floor.tile, body });
    (me.facing, me.hit_wall, me.caught_up) = (facing, hit_wall, false);
    Some((events, is_alone))
}

/// How much of a stride the bodies near him leave room for, and whether he is clear of them
/// overhead. `None` if one would move him, or he one, or he would step onto one.
#[kernel_or_rom(walk)]
fn among_bodies<const KERNEL: bool>(
    me: &Character,
    world: &World<'_>,
    near: &Near<'_>,
    stride: &Stride,
    pushes: bool,
) -> Option<(i32, bool)> {
    let (rect, [left, right]) = (me.rect, world.pressure_on(me.body));
    let (at, reach) = (Edges::of(rect), stride.distance + stride.step);
    let pressure = if matches!(stride.way, Facing::Left) { left } else { right };
    let mut carrier = me.ground.body;
    let (mut room, mut can_rise, mut next) = (stride.distance, true, 0);
    while next < near.len()
        && let Some(body) = near[next]
    {
        next += 1;
        let it = body.edges();
        if let Some(id) = carrier
            && id.index() == body.index()
        {
            let is_still = it.top == at.bottom && (me.caught_up || body.moved().x.to_bits() == 0);
            if !is_still || !world.id_of(body).is(id) {
                return None;
            }
            carrier = None;
        }
        if it.top >= at.bottom {
            continue;
        }
        let has_risen = it.top - body.moved().y.to_bits() + stride.step >= at.bottom
            && it.bottom > at.top
            && body.is_in_line_with(&rect);
        let depth = if body.is_dynamic() { SUNK_DEPTH.to_bits() } else { 0 };
        let is_inside = it.overlaps(at.grown(-depth, -depth))
            && !body.is_one_way()
            && (!body.is_dynamic() || Edges::of(body.core()).overlaps(at.grown(-depth, -depth)));
        if has_risen || is_inside {
            return None;
        }
        can_rise &= it.bottom > at.top + HEAD_SLACK || it.bottom <= at.top - reach;
        if let Some(gap) = body.gap_ahead_of(&rect, stride.way)
            && let gap = gap.to_bits()
            && gap <= stride.distance
            && stride.distance > 0
        {
            let holds_back = gap > 0 && pressure.to_bits() >= HOLDING_PRESSURE.to_bits();
            if it.top >= at.bottom - stride.step - reach
                || body.is_dynamic() && (pushes || holds_back)
            {
                return None;
            }
            room = if gap < room { gap } else { room };
        }
    }
    if carrier.is_none() { Some((room, can_rise)) } else { None }
}

/// As `Mover::sideways`, among tiles alone. Gives where he ends, the slope that his last stride rose
/// onto if it is surely his ground, and whether a wall stopped him.
#[inline(always)]
fn go_sideways(
    me: &Character,
    terrain: &Terrain,
    stride: Stride,
    can_rise: bool,
) -> Option<(Edges, Tile, bool)> {
    let (mut at, mut left, mut climbed) = (Edges::of(me.rect), stride.distance, Tile::EMPTY);
    let is_left = matches!(stride.way, Facing::Left);
    while left > 0 {
        let to_line = IN_CELL + 1 - (if is_left { -at.left } else { at.right } & IN_CELL);
        let distance = if left < to_line { left } else { to_line };
        let (strip, mut ahead) = match is_left {
            true => {
                (Edges { left: at.left - distance, right: at.left, ..at }, at.moved(-distance, 0))
            }
            false => {
                (Edges { left: at.right, right: at.right + distance, ..at }, at.moved(distance, 0))
            }
        };
        let mut onto = Tile::EMPTY;
        if !me.tile_cache.is_air(strip) {
            let surface = terrain.highest(&strip.rect(), Fix::MAX, stride.way);
            let rise = at.bottom - surface.y.to_bits();
            if rise > stride.step + if surface.tile.is(Tile::SLOPE) { distance } else { 0 } {
                let is_harmless = !terrain.kinds_in(&strip.rect()).is(Tile::HAZARD);
                return if is_harmless { Some((at, climbed, true)) } else { None };
            }
            if rise > 0 {
                let over = Edges { top: ahead.top - rise, bottom: ahead.top, ..ahead };
                let enters_a_row = (over.top ^ over.bottom) & !IN_CELL != 0;
                if !can_rise || enters_a_row && terrain.kinds_in(&over.rect()).is(Tile::WALLS) {
                    return None;
                }
                ahead = ahead.moved(0, -rise);
                onto = if ahead.bottom & IN_CELL != 0 { surface.tile } else { onto };
            }
        }
        (at, left, climbed) = (ahead, left - distance, onto);
    }
    Some((at, climbed, false))
}

/// Lists the bodies in an area that block a character. False if there may be more than fit.
#[kernel_or_rom(walk)]
pub fn look_around<'a, const KERNEL: bool>(
    world: &'a World<'_>,
    area: &Rect,
    character: BodyId,
    near: &mut Near<'a>,
) -> bool {
    world.fill_with_obstacles(*area, character, near)
}

#[kernel_or_rom(walk)]
fn kinds_in<const KERNEL: bool>(cache: &mut TileCache, terrain: &Terrain, rect: &Rect) -> Tile {
    cache.kinds_in(terrain, rect)
}

/// Raises a floor to the body that he would stand on in the area `under` him, and gives that body.
#[kernel_or_rom(walk)]
pub fn stand_among<'a, const KERNEL: bool>(
    near: &Near<'a>,
    floor: &mut Surface,
    under: &Rect,
) -> Option<Obstacle<'a>> {
    let (mut found, mut next) = (None, 0);
    while next < near.len()
        && let Some(it) = near[next]
    {
        next += 1;
        if it.is_over(floor, under) {
            (floor.y, floor.tile, found) = (it.rect().min.y, it.tile(), Some(it));
        }
    }
    found
}
