//! A cache of the flat, empty floor around a character, on which he can walk without reading tiles.

use super::motion::between_x;
use crate::level::{CELL, Cell, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};

/// How far ahead of him a ledge or a wall is noticed.
pub const LOOKAHEAD: Fix = px(1);

/// Tiles that he cannot just walk through.
pub const SLOW_TILES: Tile = Tile::WALLS.or(Tile::HAZARD).or(Tile::WATER);

/// A stretch of whole columns with the same plain floor, and nothing on it up to his height.
#[derive(Clone, Copy, Debug, Default)]
pub struct FlatGround {
    left: Fix,
    right: Fix,
    y: Fix,
    floor: Tile,
    past_left: Beyond,
    past_right: Beyond,
}

/// What the column past one end of the stretch holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Beyond {
    #[default]
    Unread,
    /// The same floor, with something on it.
    Floor,
    Other,
}

impl FlatGround {
    /// Whole columns that have this floor at the height `y`, and no `SLOW_TILES` over it.
    pub fn new(left: Fix, right: Fix, y: Fix, floor: Tile) -> Self {
        Self { left, right, y, floor, ..Self::default() }
    }

    /// Whether a box is still on it.
    #[inline(always)]
    pub fn holds_at(&self, me: &Rect, floor: Tile) -> bool {
        self.holds(me.min.x, me.max.x) && (self.y, self.floor) == (me.max.y, floor)
    }

    /// Whether the ground is known to go on past his front.
    #[inline(always)]
    pub fn goes_on(&self, me: &Rect, way: Facing) -> bool {
        match way {
            Facing::Left => self.left <= me.min.x - LOOKAHEAD || self.past_left == Beyond::Floor,
            Facing::Right => self.right >= me.max.x + LOOKAHEAD || self.past_right == Beyond::Floor,
        }
    }

    #[inline(always)]
    fn holds(&self, left: Fix, right: Fix) -> bool {
        self.left <= left && self.right >= right
    }

    /// Whether it holds a box, once it has grown to `ahead` of it where it can.
    #[inline(always)]
    pub fn reaches(&mut self, terrain: &Terrain, me: &Rect, ahead: Fix) -> bool {
        let (left, right) = (me.min.x - ahead, me.max.x + ahead);
        if self.holds(left, right) {
            return true;
        }
        if left < self.left && self.past_left == Beyond::Unread
            || right > self.right && self.past_right == Beyond::Unread
        {
            self.grow(terrain, &between_x(*me, left, right));
        }
        self.holds(me.min.x, me.max.x)
    }

    /// Takes in one more column toward an area, which is enough for a tick's walk.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, terrain: &Terrain, area: &Rect) {
        let floor = self.floor;
        let look = |x: Fix| {
            if terrain.tile_by_call(Cell::at(Vec2::new(x, area.max.y))) != floor {
                Beyond::Other
            } else if terrain.kinds_in(&between_x(*area, x, x + Fix::DELTA)).is(SLOW_TILES) {
                Beyond::Floor
            } else {
                Beyond::Unread
            }
        };
        if self.right < area.max.x && self.past_right == Beyond::Unread {
            self.past_right = look(self.right);
            if self.past_right == Beyond::Unread {
                self.right += px(CELL);
            }
        }
        if self.left > area.min.x && self.past_left == Beyond::Unread {
            self.past_left = look(self.left - px(CELL));
            if self.past_left == Beyond::Unread {
                self.left -= px(CELL);
            }
        }
    }
}
