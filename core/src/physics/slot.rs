//! What the kernels know of a body: 48 bytes, in IWRAM.

use crate::math::{FRACTION, Rect, Vec2};
use crate::state::State;

/// One pixel, in the raw bits that the solver works in.
pub(super) const PX: i32 = 1 << FRACTION;
/// No edge travels further in a tick.
pub(super) const TOP_SPEED: i32 = 16 * PX;

pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;

/// The bits of [`Slot::flags`], grouped so that each mask a kernel tests is one ARM immediate.
pub(super) mod flag {
    /// Which edges were pushed in this step.
    pub const LEFT: u32 = 1 << 0;
    pub const RIGHT: u32 = 1 << 1;
    pub const TOP: u32 = 1 << 2;
    pub const BOTTOM: u32 = 1 << 3;
    /// Shifts an edge's bit to the one that says that what pushed it cannot yield.
    pub const HARD: u32 = 4;
    /// Stands on the ground, or on something that does.
    pub const SUPPORTED: u32 = 1 << 8;
    /// That ground is a lift: [`Slot::base`](super::Slot::base).
    pub const RIDING: u32 = 1 << 9;
    /// Lies deep inside another body.
    pub const CROWDED: u32 = 1 << 10;
    pub const CRUSHED: u32 = 1 << 11;
    /// Shifts `SUPPORTED` and `RIDING` to what they were a step ago, which a body passes upward.
    pub const BEFORE: u32 = 4;
    pub const WAS_SUPPORTED: u32 = SUPPORTED << BEFORE;
    pub const WAS_RIDING: u32 = RIDING << BEFORE;
    /// All that a step finds out anew.
    pub const FINDINGS: u32 = (1 << 14) - 1;

    /// A dynamic body is one or the other.
    pub const AWAKE: u32 = 1 << 14;
    pub const ASLEEP: u32 = 1 << 15;
    /// A dynamic body has lately moved, or touched one that has. Any other has moved in this tick.
    pub const STIRRED: u32 = 1 << 16;
    pub const SLEEPLESS: u32 = 1 << 17;
    /// Its springs take more than a tick to restore it.
    pub const SOFT: u32 = 1 << 18;
    /// The next step takes this part of its velocity from its `Detail`.
    pub const LAUNCHED_X: u32 = 1 << 19;
    pub const LAUNCHED_Y: u32 = 1 << 20;
    /// It has left the world.
    pub const LOST: u32 = 1 << 21;

    /// It lies among slopes or in water.
    pub const ROUGH: u32 = 1 << 22;
    pub const ROUND: u32 = 1 << 23;
    pub const BOUNCY: u32 = 1 << 24;
    pub const REPORTS: u32 = 1 << 25;
    pub const FILTERED: u32 = 1 << 26;
    pub const ONE_WAY: u32 = 1 << 27;
    pub const LINKED: u32 = 1 << 28;
    pub const SENSOR: u32 = 1 << 29;
    pub const CHARACTER: u32 = 1 << 30;

    pub const DYNAMIC: u32 = AWAKE | ASLEEP;
    /// The kernels hand these back when they meet another body, or the terrain.
    pub const SPECIAL_PAIR: u32 =
        ROUND | BOUNCY | REPORTS | FILTERED | ONE_WAY | LINKED | SENSOR | CHARACTER;
    pub const SPECIAL_TILES: u32 = CRUSHED | LOST | ROUGH | BOUNCY | REPORTS;

    /// The bit of the low edge on an axis. The next bit is the high edge's.
    #[inline(always)]
    pub const fn low_edge(axis: usize) -> u32 {
        LEFT << (2 * axis)
    }

    /// An edge's bit, with the one that says it met something that cannot yield.
    #[inline(always)]
    pub const fn hard(edge: u32) -> u32 {
        edge | edge << HARD
    }
}

/// A body's two edges on one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub(super) struct Span {
    pub low: i32,
    pub high: i32,
}

impl Span {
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

    /// From the lower of the low edges to the higher of the high ones.
    #[inline(always)]
    pub const fn union(self, other: Self) -> Self {
        Self { low: min(self.low, other.low), high: max(self.high, other.high) }
    }
}

/// A rectangle, by axis.
pub(super) type Spans = [Span; 2];

#[inline(always)]
pub(super) const fn spans(Rect { min, max }: Rect) -> Spans {
    [
        Span { low: min.x.to_bits(), high: max.x.to_bits() },
        Span { low: min.y.to_bits(), high: max.y.to_bits() },
    ]
}

#[inline(always)]
pub(super) const fn rect([x, y]: Spans) -> Rect {
    Rect { min: Vec2::from_bits(x.low, y.low), max: Vec2::from_bits(x.high, y.high) }
}

#[inline(always)]
pub(super) const fn bits(vector: Vec2) -> [i32; 2] {
    [vector.x.to_bits(), vector.y.to_bits()]
}

#[inline(always)]
pub(super) const fn vector([x, y]: [i32; 2]) -> Vec2 {
    Vec2::from_bits(x, y)
}

/// The part of a body that every step reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub(super) struct Slot {
    pub now: Spans,
    /// Where it was a tick ago. The difference is its velocity.
    pub was: Spans,
    pub flags: u32,
    /// The length of each spring, in sixteenths of a pixel.
    pub rest: [u16; 2],
    /// Its own place among the slots.
    pub index: u8,
    /// The logarithm of its mass, in quarters of a doubling.
    pub weight: u8,
    /// The body it last stood on, or itself. When that stirs, this wakes.
    pub support: u8,
    /// The lift at the bottom of its stack, while `RIDING`.
    pub base: u8,
    /// In 128ths.
    pub friction: u8,
    /// How much of its error a `SOFT` spring mends in a tick, in 256ths.
    pub spring: u8,
    /// The least part of its size that it keeps, in 128ths.
    pub firmness: u8,
    /// In sixteenths.
    pub gravity: i8,
}

impl Slot {
    pub const EMPTY: Self = Self {
        now: [Span { low: 0, high: 0 }; 2],
        was: [Span { low: 0, high: 0 }; 2],
        flags: 0,
        rest: [0; 2],
        index: 0,
        weight: 0,
        support: 0,
        base: 0,
        friction: 0,
        spring: 0,
        firmness: 0,
        gravity: 0,
    };

    /// From [`rest`](Self::rest) to raw bits.
    pub const REST_SHIFT: u32 = FRACTION - 4;

    /// Whether it has any of these flags.
    #[inline(always)]
    pub const fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub const fn rest_size(&self, axis: usize) -> i32 {
        (self.rest[axis] as i32) << Self::REST_SHIFT
    }

    #[inline(always)]
    pub const fn least_size(&self, axis: usize) -> i32 {
        (self.rest[axis] as i32 * self.firmness as i32) << (Self::REST_SHIFT - 7)
    }

    /// The travel of both edges together: twice the velocity of its middle.
    #[inline(always)]
    pub const fn travel(&self, axis: usize) -> i32 {
        self.now[axis].sum() - self.was[axis].sum()
    }

    /// What gravity adds to its velocity in a tick.
    #[inline(always)]
    pub const fn fall(&self, gravity: i32) -> i32 {
        (gravity * self.gravity as i32) >> 4
    }

    /// Wakes a dynamic body, and keeps it from sleeping for a while.
    #[inline(always)]
    pub const fn wake(&mut self) {
        if self.is(flag::DYNAMIC) {
            self.flags = self.flags & !flag::ASLEEP | flag::AWAKE | flag::STIRRED;
        }
    }
}

// `Ord`'s methods are not always inlined into ARM code, and would then be calls into ROM.

#[inline(always)]
pub(super) const fn min(a: i32, b: i32) -> i32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) const fn max(a: i32, b: i32) -> i32 {
    if a > b { a } else { b }
}

/// Keeps a value within `bound` of zero.
#[inline(always)]
pub(super) const fn limit(value: i32, bound: i32) -> i32 {
    max(min(value, bound), -bound)
}
