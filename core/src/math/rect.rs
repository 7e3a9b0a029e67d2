//! Rectangles whose sides follow the axes.

use super::{Fix, Vec2};
use crate::state::State;

/// An axis-aligned rectangle. It holds its top and left edges, but not its bottom and right ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Rect {
    /// From its top-left corner and its size.
    #[inline(always)]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// From its top-left corner and its size, in whole pixels.
    #[inline(always)]
    pub const fn px(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            min: Vec2::px(x, y),
            max: Vec2::px(x.saturating_add(width), y.saturating_add(height)),
        }
    }

    /// From its centre and its size.
    #[inline(always)]
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size.half(), size)
    }

    /// From the middle of its bottom edge and its size.
    #[inline(always)]
    pub fn standing_at(feet: Vec2, size: Vec2) -> Self {
        Self::new(feet - Vec2::new(size.half().x, size.y), size)
    }

    /// Its width and height.
    #[inline(always)]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// From left to right.
    #[inline(always)]
    pub fn width(self) -> Fix {
        self.size().x
    }

    /// From top to bottom.
    #[inline(always)]
    pub fn height(self) -> Fix {
        self.size().y
    }

    /// Its middle.
    #[inline(always)]
    pub fn centre(self) -> Vec2 {
        self.min + self.size().half()
    }

    /// The middle of its bottom edge.
    #[inline(always)]
    pub fn feet(self) -> Vec2 {
        Vec2::new(self.centre().x, self.max.y)
    }

    /// The same size, somewhere else.
    #[inline(always)]
    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// With `margin` added on every side.
    #[inline(always)]
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest that holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Vec2::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    #[inline(always)]
    pub const fn overlaps(self, other: Self) -> bool {
        self.min.x.to_bits() < other.max.x.to_bits()
            && other.min.x.to_bits() < self.max.x.to_bits()
            && self.min.y.to_bits() < other.max.y.to_bits()
            && other.min.y.to_bits() < self.max.y.to_bits()
    }

    /// Whether the point lies inside.
    #[inline(always)]
    pub const fn contains(self, point: Vec2) -> bool {
        self.min.x.to_bits() <= point.x.to_bits()
            && point.x.to_bits() < self.max.x.to_bits()
            && self.min.y.to_bits() <= point.y.to_bits()
            && point.y.to_bits() < self.max.y.to_bits()
    }
}
