//! What the bodies near a character leave of a [`Stride`], if none of them moves him.

use super::motion::{
    Edges, HEAD_SLACK, HOLDING_PRESSURE, Obstacle, SUNK_DEPTH, YIELDING_PRESSURE, stand_among,
};
use super::state::Character;
use super::stride::Stride;
use crate::level::{Surface, Tile};
use crate::math::{Facing, Fix};
use crate::physics::{Batch, BodyId, World};

/// A stride that has been fitted among the bodies near him.
pub struct Fitted {
    pub stride: Stride,
    pub is_alone: bool,
    /// Whether any is under his feet, and the one that he may end on.
    pub is_over_bodies: bool,
    pub body: Option<BodyTop>,
}

/// The top of a body that he would stand on, unless a tile is higher.
pub struct BodyTop {
    pub top: Surface,
    pub wins_a_tie: bool,
    pub id: BodyId,
}

/// Shortens a stride to the room that there is, and finds the body that it may end on. False if a
/// body would move him, or he one, or he would step up onto one.
#[inline(always)]
pub fn fit(fitted: &mut Fitted, me: &Character, world: &World<'_>, pushes: bool) -> bool {
    let (stride, mut near) = (&mut fitted.stride, Batch::new());
    if !world.list_all_obstacles(stride.surroundings(), me.body, &mut near) {
        return false;
    }
    fitted.is_alone = near.is_empty();
    if fitted.is_alone {
        return me.ground.body.is_none();
    }
    let pressures = world.pressure_on(me.body);
    if pressures.iter().any(|&it| it > YIELDING_PRESSURE) || pushes && stride.dx != stride.speed {
        return false;
    }
    let way = if stride.dx < 0 { Facing::Left } else { Facing::Right };
    let is_pressed = pressures[way as usize] >= HOLDING_PRESSURE;
    let (at, distance) = (stride.at, stride.dx.abs());
    for &body in &near {
        if body.edges().top >= at.bottom {
            fitted.is_over_bodies = true;
        } else if !pass(stride, body, (way, distance), pushes, is_pressed) {
            return false;
        }
    }
    if let Some(carrier) = me.ground.body {
        let Some(&body) = near.iter().find(|it| it.index() == carrier.index()) else {
            return false;
        };
        let is_still = body.edges().top == at.bottom && (me.caught_up || body.moved().x == 0);
        if !is_still || world.id_of(body) != carrier {
            return false;
        }
    }
    if fitted.is_over_bodies {
        let under = at.moved(stride.dx, 0).below(stride.reach).rect();
        let mut top = Surface { y: Fix::MAX, tile: Tile::EMPTY };
        fitted.body = stand_among(near.iter().copied(), &mut top, &under).map(|it| BodyTop {
            top,
            wins_a_tie: it.is_over(&top, &under),
            id: world.id_of(it),
        });
    }
    true
}

/// For a body whose top is over his feet.
#[inline(always)]
fn pass(
    stride: &mut Stride,
    body: Obstacle<'_>,
    (way, distance): (Facing, i32),
    pushes: bool,
    is_pressed: bool,
) -> bool {
    let (at, it) = (stride.at, body.edges());
    if it.overlaps(at) && is_in_the_way(body, at, stride.step) {
        return false;
    }
    if it.bottom <= at.top + HEAD_SLACK {
        stride.can_rise = false;
    }
    let Some(gap) = body.gap_ahead_of(&at.rect(), way) else { return true };
    if gap.to_bits() > distance || distance == 0 {
        return true;
    }
    if gap.to_bits() < stride.dx.abs() {
        (stride.dx, stride.is_stopped) = (way.apply(gap).to_bits(), true);
    }
    let is_a_step = it.top >= at.bottom - stride.step - stride.reach;
    let gives_way = body.is_dynamic() && (pushes || is_pressed && gap > Fix::ZERO);
    !is_a_step && !gives_way
}

/// Whether a body that overlaps him has come up under his feet, or is so deep that he must leave it.
#[inline(always)]
fn is_in_the_way(body: Obstacle<'_>, me: Edges, step: i32) -> bool {
    let it = body.edges();
    if it.top - body.moved().y.to_bits() + step >= me.bottom && body.is_in_line_with(&me.rect()) {
        return true;
    }
    let inner = me.grown(-SUNK_DEPTH.to_bits(), -SUNK_DEPTH.to_bits());
    let is_deep = || it.overlaps(inner) && Edges::of(body.core()).overlaps(inner);
    !body.is_one_way() && (!body.is_dynamic() || is_deep())
}
