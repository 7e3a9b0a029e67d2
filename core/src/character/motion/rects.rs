//! Edges and strips of a rectangle, by the way that it faces, and distances to the grid.

use crate::level::CELL;
use crate::math::{Facing, Fix, Rect, Vec2, px};

/// The bits of a coordinate that say where in its cell it is.
pub const IN_CELL: i32 = px(CELL).to_bits() - 1;

/// An area that encloses no other.
pub const NO_AREA: Rect = Rect { min: Vec2::px(1 << 18, 1 << 18), max: Vec2::ZERO };

/// A rectangle in raw bits, for code that kernels share: they cannot call `Fix`'s operators.
#[derive(Clone, Copy)]
pub struct Edges {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Edges {
    #[inline(always)]
    pub const fn of(Rect { min, max }: Rect) -> Self {
        Self {
            left: min.x.to_bits(),
            top: min.y.to_bits(),
            right: max.x.to_bits(),
            bottom: max.y.to_bits(),
        }
    }

    #[inline(always)]
    pub const fn rect(self) -> Rect {
        Rect {
            min: Vec2::from_bits(self.left, self.top),
            max: Vec2::from_bits(self.right, self.bottom),
        }
    }

    #[inline(always)]
    pub const fn moved(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    #[inline(always)]
    pub const fn grown(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left - x,
            top: self.top - y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// As [`below`].
    #[inline(always)]
    pub const fn below(self, depth: i32) -> Self {
        Self { top: self.bottom, bottom: self.bottom + depth + 1, ..self }
    }

    #[inline(always)]
    pub const fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// Whether one area lies wholly in another. One test of four signs is quicker than four tests.
#[inline(always)]
pub fn encloses(outer: &Rect, inner: &Rect) -> bool {
    let (before, after) = (inner.min - outer.min, outer.max - inner.max);
    !(before.x | before.y | after.x | after.y).is_negative()
}

/// The edge of a rectangle that leads when it goes this way.
#[inline(always)]
pub fn front(rect: Rect, way: Facing) -> Fix {
    match way {
        Facing::Left => rect.min.x,
        Facing::Right => rect.max.x,
    }
}

/// The strip of this width just outside one side of a rectangle.
#[inline(always)]
pub fn beside(rect: Rect, way: Facing, width: Fix) -> Rect {
    match way {
        Facing::Left => between_x(rect, rect.min.x - width, rect.min.x),
        Facing::Right => between_x(rect, rect.max.x, rect.max.x + width),
    }
}

/// The strip of this height just over a rectangle.
#[inline(always)]
pub fn above(rect: Rect, height: Fix) -> Rect {
    between_y(rect, rect.min.y - height, rect.min.y)
}

/// The strip in which a floor at most `depth` under a rectangle would begin.
#[inline(always)]
pub fn below(rect: Rect, depth: Fix) -> Rect {
    between_y(rect, rect.max.y, rect.max.y + depth + Fix::DELTA)
}

/// The thinnest strip down the middle of a rectangle that is its own mirror image.
#[inline(always)]
pub fn centre_line(rect: Rect) -> Rect {
    let inset = Fix::from_bits((rect.width().to_bits() - 1) >> 1);
    between_x(rect, rect.min.x + inset, rect.max.x - inset)
}

#[inline(always)]
pub fn between_x(rect: Rect, left: Fix, right: Fix) -> Rect {
    Rect { min: Vec2::new(left, rect.min.y), max: Vec2::new(right, rect.max.y) }
}

#[inline(always)]
pub fn between_y(rect: Rect, top: Fix, bottom: Fix) -> Rect {
    Rect { min: Vec2::new(rect.min.x, top), max: Vec2::new(rect.max.x, bottom) }
}

/// The distance from a coordinate to the next grid line over it: more than zero, and up to a cell.
/// Negate the coordinate to look the other way.
#[inline(always)]
pub fn to_grid_line(from: Fix) -> Fix {
    Fix::from_bits(IN_CELL + 1 - (from.to_bits() & IN_CELL))
}

/// The way that a sideways speed or distance goes, and its size.
#[inline(always)]
pub fn way_and_size(dx: Fix) -> (Facing, Fix) {
    if dx.is_negative() { (Facing::Left, dx.wrapping_neg()) } else { (Facing::Right, dx) }
}
