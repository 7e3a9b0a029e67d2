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
    /// It may be moving sideways, so friction has work to do.
    pub const SLIDES: u32 = 1 << 11;
    /// Shifts `SUPPORTED` and `RIDING` to what they were a step ago, which a body passes upward.
    pub const BEFORE: u32 = 4;
    pub const WAS_SUPPORTED: u32 = SUPPORTED << BEFORE;
    pub const WAS_RIDING: u32 = RIDING << BEFORE;
    /// All that a step finds out anew.
    pub const FINDINGS: u32 = ((1 << 14) - 1) | CRUSHED;

    /// Its mass is not a crate's.
    pub const HEFTY: u32 = 1 << 14;
    /// A dynamic body is either this or `AWAKE`.
    pub const ASLEEP: u32 = 1 << 15;
    pub const LINKED: u32 = 1 << 16;
    pub const AWAKE: u32 = 1 << 17;
    /// A dynamic body has lately moved, or touched one that has. Any other has moved in this tick.
    pub const STIRRED: u32 = 1 << 18;
    pub const SLEEPLESS: u32 = 1 << 19;
    /// It is not dynamic, or is soft, or has a gravity of its own or a flag of `SPECIAL_PAIR`.
    pub const QUIRKY: u32 = 1 << 20;
    pub const ROUND: u32 = 1 << 21;
    /// It has left the world.
    pub const LOST: u32 = 1 << 22;
    pub const CRUSHED: u32 = 1 << 23;
    /// It lies among slopes or in water, or is a circle at a corner.
    pub const ROUGH: u32 = 1 << 24;
    pub const BOUNCY: u32 = 1 << 25;
    pub const REPORTS: u32 = 1 << 26;
    /// Its layers or its mask may keep it from meeting another body.
    pub const FILTERED: u32 = 1 << 27;
    pub const ONE_WAY: u32 = 1 << 28;
    pub const SENSOR: u32 = 1 << 29;
    pub const CHARACTER: u32 = 1 << 30;
    /// It keeps more than a quarter of its size.
    pub const FIRM: u32 = 1 << 31;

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
    /// Where it was a tick ago. The way from there to `now` is its velocity.
    pub was: Spans,
    pub now: Spans,
    pub flags: u32,
    /// The length of each spring, in sixteenths of a pixel. A lift has no springs, and keeps here
    /// its travel of the tick before: see [`carry`](Self::carry).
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
    /// How much of its error a weak spring mends in a tick, in 256ths. Zero for one that mends all.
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

    /// The travel of the middle of its top.
    #[inline(always)]
    pub const fn moved(&self) -> Vec2 {
        vector([self.travel(X) / 2, self.now[Y].low - self.was[Y].low])
    }

    /// A lift's travel in the tick before, and in this one.
    pub const fn carry(&self) -> [[i32; 2]; 2] {
        let before = [self.rest[X] as i16 as i32, self.rest[Y] as i16 as i32];
        [before, [self.now[X].low - self.was[X].low, self.now[Y].low - self.was[Y].low]]
    }

    /// What gravity adds to its velocity in a tick.
    #[inline(always)]
    pub const fn fall(&self, gravity: i32) -> i32 {
        (gravity * self.gravity as i32) >> 4
    }

    /// Sets or clears `QUIRKY`, from what it sums up.
    pub const fn note_quirks(&mut self) {
        let is_plain = self.is(flag::DYNAMIC) && self.spring == 0 && self.gravity == 16;
        self.flags &= !flag::QUIRKY;
        if !is_plain || self.is(flag::SPECIAL_PAIR) {
            self.flags |= flag::QUIRKY;
        }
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
