//! A tick of a character who goes on pushing crates along level ground.
//!
//! It gives exactly what the full tick would, or else leaves the tick to that.

use super::walk::approach;
use crate::character::intent::Intent;
use crate::character::motion::{Ground, HOLDING_PRESSURE, MARGIN, Obstacle, Pushed, below};
use crate::character::state::{Character, Hands};
use crate::character::tuning::Tuning;
use crate::level::Tile;
use crate::math::{Facing, Fix, Vec2};
use crate::physics::World;

/// Moves him up to his crates and lists them, or leaves him as he was. He must be in `Mode::Push`,
/// and on no link.
#[inline(always)]
pub fn keep_pushing(
    me: &mut Character,
    world: &World<'_>,
    tuning: &Tuning,
    intent: Intent,
    pushed: &mut Pushed,
) -> bool {
    intent.is_plain()
        && match intent.way() {
            Some(Facing::Left) => push::<false>(me, world, tuning, pushed),
            Some(Facing::Right) => push::<true>(me, world, tuning, pushed),
            None => false,
        }
}

#[inline(never)]
fn push<const RIGHT: bool>(
    me: &mut Character,
    world: &World<'_>,
    tuning: &Tuning,
    pushed: &mut Pushed,
) -> bool {
    let way = if RIGHT { Facing::Right } else { Facing::Left };
    if !only_walks(me, world, tuning) {
        return false;
    }
    let wanted = way.apply(tuning.walk_speed);
    let speed = way.apply(approach(me.velocity.x, wanted, tuning.acceleration, tuning.braking));
    if speed <= Fix::ZERO || speed >= MARGIN.x || speed > tuning.size.x {
        return false;
    }

    let mut near = heapless::Vec::<_, 8>::new();
    world.list_obstacles(me.rect.grown(MARGIN), me.body, None, &mut near);
    if near.is_full() {
        return false;
    }
    let (mut room, touched) = (speed, me.rect.grown(Vec2::new(speed + Fix::DELTA, Fix::DELTA)));
    for &body in &near {
        match body.gap_ahead_of(&me.rect, way) {
            Some(gap) if is_pushable(body, me, tuning) => {
                if gap < room {
                    room = gap;
                    pushed.clear();
                }
                if gap == room {
                    let _ = pushed.push(world.id_of(body));
                }
            }
            _ if !body.rect().overlaps(touched) => {}
            _ => return false,
        }
    }

    let (rect, terrain) = (me.rect.moved(Vec2::new(way.apply(room), Fix::ZERO)), world.terrain());
    let inside = me.tile_cache.kinds_in(terrain, &rect);
    let floor = terrain.highest(&below(rect, speed + tuning.step), rect.max.y, way);
    if pushed.is_empty()
        || inside.is(Tile::FLOORS | Tile::WATER | Tile::HAZARD)
        || floor.y != rect.max.y
        || floor.tile.is(Tile::HAZARD)
    {
        return false;
    }
    (me.rect.min.x, me.rect.max.x) = (rect.min.x, rect.max.x);
    me.ground = Ground { tile: floor.tile, body: None };
    me.velocity = Vec2::new(way.apply(speed.min(tuning.push_speed)), Fix::ZERO);
    (me.facing, me.hit_wall, me.caught_up) = (way, room < speed, false);
    true
}

/// Whether he is on plain tiles, with nothing going on but his walk.
#[inline(always)]
fn only_walks(me: &Character, world: &World<'_>, tuning: &Tuning) -> bool {
    let [left, right] = world.pressure_on(me.body);
    me.ground.exists()
        && me.ground.body.is_none()
        && !me.ground.tile.is(Tile::ICE)
        && me.ground.tile.conveyor_speed().is_zero()
        && !(me.crouched | me.in_water | me.air.dashing | me.air.can_cut_jump)
        && !me.timers.are_running()
        && me.air.passing.is_none()
        && me.hands == Hands::Empty
        && me.revision == world.terrain().revision()
        && me.rect.size() == tuning.size
        && tuning.push_speed > Fix::ZERO
        && tuning.step >= Fix::ZERO
        && left | right < HOLDING_PRESSURE
}

/// Whether a body that is ahead of him is a crate that he is not in, and too high to step onto.
#[inline(always)]
fn is_pushable(body: Obstacle<'_>, me: &Character, tuning: &Tuning) -> bool {
    body.is_dynamic()
        && !body.is_in_line_with(&me.rect)
        && me.rect.max.y - body.rect().min.y > tuning.step
}
