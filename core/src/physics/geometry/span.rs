//! Rectangles as an interval on each axis, and the units and bounds that they are measured in.

use crate::level::built_in::PLACES;
use crate::math::{FRACTION, Rect, Vec2};
use crate::state::State;

/// One pixel, in the raw bits that the solver works in.
pub const PX: i32 = 1 << FRACTION;
/// No edge travels further in a tick.
pub const MAX_SPEED: i32 = 16 * PX;

pub const X: usize = 0;
pub const Y: usize = 1;

/// Every body lies between these on both axes.
pub const WORLD_MIN: i32 = *PLACES.start() * PX;
pub const WORLD_MAX: i32 = *PLACES.end() * PX;

/// A body's two edges on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
    /// The thinnest that holds a point.
    #[inline(always)]
    pub const fn at(point: i32) -> Self {
        Self { low: point, high: point + 1 }
    }

    #[inline(always)]
    pub const fn size(self) -> i32 {
        self.high - self.low
    }

    /// Twice the middle, which needs no rounding.
    #[inline(always)]
    pub const fn sum(self) -> i32 {
        self.low + self.high
    }

    #[inline(always)]
    pub const fn middle(self) -> i32 {
        self.sum() >> 1
    }

    #[inline(always)]
    pub const fn shift(&mut self, by: i32) {
        self.low += by;
        self.high += by;
    }

    /// How far the two must move to be apart: negative if they are.
    #[inline(always)]
    pub const fn overlap(self, other: Self) -> i32 {
        min(self.high - other.low, other.high - self.low)
    }

    /// `==`, which kernels cannot call.
    #[inline(always)]
    pub const fn is(self, other: Self) -> bool {
        self.low == other.low && self.high == other.high
    }

    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }

    /// From the lower of the low edges to the higher of the high ones.
    #[inline(always)]
    pub const fn union(self, other: Self) -> Self {
        Self { low: min(self.low, other.low), high: max(self.high, other.high) }
    }
}

/// A rectangle, by axis.
pub type Spans = [Span; 2];

#[inline(always)]
pub const fn spans(Rect { min, max }: Rect) -> Spans {
    [
        Span { low: min.x.to_bits(), high: max.x.to_bits() },
        Span { low: min.y.to_bits(), high: max.y.to_bits() },
    ]
}

#[inline(always)]
pub const fn rect([x, y]: Spans) -> Rect {
    Rect { min: Vec2::from_bits(x.low, y.low), max: Vec2::from_bits(x.high, y.high) }
}

#[inline(always)]
pub const fn bits(vector: Vec2) -> [i32; 2] {
    [vector.x.to_bits(), vector.y.to_bits()]
}

#[inline(always)]
pub const fn vector([x, y]: [i32; 2]) -> Vec2 {
    Vec2::from_bits(x, y)
}

#[inline(always)]
pub const fn is_in_bounds([x, y]: Spans) -> bool {
    #[inline(always)]
    const fn holds(Span { low, high }: Span) -> bool {
        WORLD_MIN <= low && low <= high && high <= WORLD_MAX
    }
    holds(x) && holds(y)
}

// `Ord`'s methods are not always inlined into ARM code, and would then be calls into ROM.

#[inline(always)]
pub const fn min(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub const fn max(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}

#[inline(always)]
pub const fn clamp(value: i32, least: i32, most: i32) -> i32 {
    max(min(value, most), least)
}

/// Keeps a value within `bound` of zero.
#[inline(always)]
pub const fn limit(value: i32, bound: i32) -> i32 {
    max(min(value, bound), -bound)
}
