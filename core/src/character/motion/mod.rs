//! Moves a box exactly through tiles and bodies. It knows nothing of jumps, ladders or tuning.
//!
//! The box never overlaps anything solid, so on a slope it rests on its uphill corner. Every rule
//! is written for a way rather than for left or right, so a mirrored level gives a mirrored path.

mod lifts;
mod obstacles;
mod room;
mod sight;
mod sweep;

pub(super) use lifts::Ride;
pub(super) use sight::Sight;

use super::Character;
use crate::level::{CELL, Surface, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};
use crate::physics::{BodyId, World};
use crate::state::State;
use obstacles::Obstacles;

/// The bits of a coordinate that say where in its cell it is.
const IN_CELL: i32 = px(CELL).to_bits() - 1;

/// How far a box is moved to get out of a tile or a body that has appeared where it is.
pub(super) const ESCAPE: Vec2 = Vec2::px(16, 16);

/// An area that encloses no other.
const NOWHERE: Rect = Rect { min: Vec2::px(1 << 18, 1 << 18), max: Vec2::ZERO };

/// A box on the move, and what is near it.
pub(super) struct Mover<'a> {
    pub world: &'a World<'a>,
    pub rect: Rect,
    /// Settles ties between left and right.
    pub facing: Facing,
    /// The kinds of the tiles that have stopped it.
    pub touched: Tile,
    /// Cells that are known to hold no wall and no floor.
    air: Rect,
    obstacles: Obstacles<'a>,
    /// Whether a lift is moving it. Crates then give way, as the solver pushes them out.
    forced: bool,
}

/// What is stood on, or nothing. A body counts as a solid or a one-way tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub(super) struct Ground {
    pub tile: Tile,
    pub body: Option<BodyId>,
}

impl Ground {
    pub const NONE: Self = Self { tile: Tile::EMPTY, body: None };

    #[inline(always)]
    pub const fn exists(self) -> bool {
        self.tile.is(Tile::FLOORS)
    }
}

/// Whether one-way platforms stop a box that comes down on them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OneWays {
    Stop,
    Pass,
}

impl<'a> Mover<'a> {
    /// A box where a character is, which meets what he meets.
    #[inline(always)]
    pub fn new(world: &'a World<'a>, character: &Character) -> Self {
        let Character { body, rect, facing, .. } = *character;
        let obstacles = Obstacles::new(body, character.air.passing);
        let current = character.revision == world.terrain().revision();
        let air = if current { character.sight.air() } else { NOWHERE };
        Self { world, rect, facing, touched: Tile::EMPTY, air, obstacles, forced: false }
    }

    /// The highest tile in an area, without looking at cells that are known to be air.
    #[inline(always)]
    fn highest(&self, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
        if encloses(&self.air, area) {
            return Surface { y: area.max.y, tile: Tile::EMPTY, passed: Tile::EMPTY };
        }
        self.world.terrain().highest(area, one_ways_from, facing)
    }

    #[inline(always)]
    fn shift(&mut self, dx: Fix, dy: Fix) {
        self.rect = self.rect.moved(Vec2::new(dx, dy));
    }
}

/// Whether one area lies wholly in another. One test of four signs is quicker than four tests.
#[inline(always)]
fn encloses(outer: &Rect, inner: &Rect) -> bool {
    let (before, after) = (inner.min - outer.min, outer.max - inner.max);
    !(before.x | before.y | after.x | after.y).is_negative()
}

/// The edge of a rectangle that leads when it goes this way.
#[inline(always)]
pub(super) fn front(rect: Rect, way: Facing) -> Fix {
    match way {
        Facing::Left => rect.min.x,
        Facing::Right => rect.max.x,
    }
}

/// The strip of this width just outside one side of a rectangle.
#[inline(always)]
pub(super) fn beside(rect: Rect, way: Facing, width: Fix) -> Rect {
    match way {
        Facing::Left => between_x(rect, rect.min.x - width, rect.min.x),
        Facing::Right => between_x(rect, rect.max.x, rect.max.x + width),
    }
}

/// The strip of this height just over a rectangle.
#[inline(always)]
pub(super) fn above(rect: Rect, height: Fix) -> Rect {
    between_y(rect, rect.min.y - height, rect.min.y)
}

/// The strip in which a floor at most `depth` under a rectangle would begin.
#[inline(always)]
pub(super) fn below(rect: Rect, depth: Fix) -> Rect {
    between_y(rect, rect.max.y, rect.max.y + depth + Fix::DELTA)
}

/// The thinnest strip down the middle of a rectangle that is its own mirror image.
#[inline(always)]
pub(super) fn spine(rect: Rect) -> Rect {
    let inset = Fix::from_bits((rect.width().to_bits() - 1) >> 1);
    between_x(rect, rect.min.x + inset, rect.max.x - inset)
}

#[inline(always)]
pub(super) fn between_x(rect: Rect, left: Fix, right: Fix) -> Rect {
    Rect { min: Vec2::new(left, rect.min.y), max: Vec2::new(right, rect.max.y) }
}

#[inline(always)]
pub(super) fn between_y(rect: Rect, top: Fix, bottom: Fix) -> Rect {
    Rect { min: Vec2::new(rect.min.x, top), max: Vec2::new(rect.max.x, bottom) }
}

/// The distance from a coordinate to the next grid line over it: more than zero, and up to a cell.
/// Negate the coordinate to look the other way.
#[inline(always)]
pub(super) fn to_grid_line(from: Fix) -> Fix {
    Fix::from_bits(IN_CELL + 1 - (from.to_bits() & IN_CELL))
}

/// The way that a sideways speed or distance goes, and its size.
#[inline(always)]
pub(super) fn split(dx: Fix) -> (Facing, Fix) {
    if dx.is_negative() { (Facing::Left, dx.wrapping_neg()) } else { (Facing::Right, dx) }
}
