//! The half of a body that every step reads, and its flags: 48 bytes, in IWRAM.

use crate::math::{FRACTION, Vec2};
use crate::physics::geometry::{PX, Span, Spans, X, Y, vector};
use crate::state::State;

/// The bits of [`Slot::flags`], grouped so that each mask a kernel tests is one ARM immediate.
pub mod flag {
    /// Which edges were pushed in this step.
    pub const LEFT: u32 = 1 << 0;
    pub const RIGHT: u32 = 1 << 1;
    pub const TOP: u32 = 1 << 2;
    pub const BOTTOM: u32 = 1 << 3;
    /// Shifts an edge's bit to the one that says that it was pushed by something immovable.
    pub const BLOCKED_SHIFT: u32 = 4;
    /// Stands on the ground, or on something that does.
    pub const SUPPORTED: u32 = 1 << 8;
    /// That ground is a lift: [`Slot::lift`](super::Slot::lift).
    pub const RIDING: u32 = 1 << 9;
    /// Lies deep inside another body.
    pub const DEEP_OVERLAP: u32 = 1 << 10;
    /// It may be moving sideways, so friction has work to do.
    pub const SLIDING: u32 = 1 << 11;
    /// Shifts `SUPPORTED` and `RIDING` to what they were a step ago, which a body passes upward.
    pub const WAS_SHIFT: u32 = 4;
    pub const WAS_SUPPORTED: u32 = SUPPORTED << WAS_SHIFT;
    pub const WAS_RIDING: u32 = RIDING << WAS_SHIFT;
    /// The bits that each step clears, and sets again.
    pub const PER_STEP: u32 = ((1 << 14) - 1) | CRUSHED;

    /// Its mass is not 1, it is not dynamic, or it reports: a push is more than sharing it in halves.
    pub const CUSTOM_MASS: u32 = 1 << 14;
    /// A dynamic body is either this or `AWAKE`.
    pub const ASLEEP: u32 = 1 << 15;
    pub const LINKED: u32 = 1 << 16;
    pub const AWAKE: u32 = 1 << 17;
    /// A dynamic body has moved since the last sleep check, or touched one that has. Any other
    /// body has moved in this tick.
    pub const MOVED: u32 = 1 << 18;
    pub const NEVER_SLEEPS: u32 = 1 << 19;
    /// The fast loops for plain boxes must not take it: it is not dynamic, or is soft, or has a
    /// gravity scale or a flag of `SLOW_PAIR`. But each step clears it for a circle that is calm:
    /// see `solver::circles::is_calm`.
    pub const SLOW_PATH: u32 = 1 << 20;
    pub const CIRCLE: u32 = 1 << 21;
    /// It has left the world, and is removed at the end of the step.
    pub const OUT_OF_BOUNDS: u32 = 1 << 22;
    pub const CRUSHED: u32 = 1 << 23;
    /// It lies among slopes or in water, or is a circle at a corner: flat sweeps will not do.
    pub const COMPLEX_TERRAIN: u32 = 1 << 24;
    pub const BOUNCY: u32 = 1 << 25;
    pub const REPORTS: u32 = 1 << 26;
    /// Its layers or its mask may keep it from meeting another body.
    pub const FILTERED: u32 = 1 << 27;
    pub const ONE_WAY: u32 = 1 << 28;
    pub const SENSOR: u32 = 1 << 29;
    pub const CHARACTER: u32 = 1 << 30;
    /// It keeps more than a quarter of its size.
    pub const CUSTOM_MIN_SIZE: u32 = 1 << 31;

    pub const DYNAMIC: u32 = AWAKE | ASLEEP;
    /// The bodies that characters pass through.
    pub const NON_BLOCKING: u32 = CHARACTER | SENSOR;
    /// A pair is not two plain boxes if either body has one of these.
    pub const SLOW_PAIR: u32 =
        CIRCLE | BOUNCY | REPORTS | FILTERED | ONE_WAY | LINKED | SENSOR | CHARACTER;
    /// Those of them that the assembly leaves to Rust.
    pub const RARE_PAIR: u32 = BOUNCY | ONE_WAY | SENSOR;
    /// A body with one of these needs more than a flat sweep through the terrain.
    pub const SLOW_TERRAIN: u32 = ALWAYS_SLOW_TERRAIN | BOUNCY | REPORTS;
    /// Those of them that count even while it enters no new cell.
    pub const ALWAYS_SLOW_TERRAIN: u32 = CRUSHED | OUT_OF_BOUNDS | COMPLEX_TERRAIN;

    /// The bit of the low edge on an axis. The next bit is the high edge's.
    #[inline(always)]
    pub const fn low_edge(axis: usize) -> u32 {
        LEFT << (2 * axis)
    }

    /// An edge's bit, with the one that says that it met something immovable.
    #[inline(always)]
    pub const fn blocked(edge: u32) -> u32 {
        edge | edge << BLOCKED_SHIFT
    }
}

/// The part of a body that every step reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub struct Slot {
    /// Where it was a tick ago. The way from there to `now` is its velocity.
    pub was: Spans,
    pub now: Spans,
    pub flags: u32,
    /// The length of each spring, in sixteenths of a pixel. A lift has no springs, and keeps here
    /// its travel of the tick before: see [`lift_travel`](Self::lift_travel).
    pub rest: [u16; 2],
    /// Its own index.
    pub index: u8,
    /// Four times the base-2 logarithm of its mass.
    pub log_mass: u8,
    /// The body it last stood on, or itself. When that moves, this wakes.
    pub support: u8,
    /// The lift at the bottom of its stack, while `RIDING`.
    pub lift: u8,
    /// In 128ths.
    pub friction: u8,
    /// How much of its error a soft spring corrects in a tick, in 256ths. Zero means all of it.
    pub spring: u8,
    /// The fraction of its rest size that it never shrinks below, in 128ths.
    pub min_scale: u8,
    /// In sixteenths.
    pub gravity_scale: i8,
}

impl Slot {
    pub const EMPTY: Self = Self {
        now: [Span { low: 0, high: 0 }; 2],
        was: [Span { low: 0, high: 0 }; 2],
        flags: 0,
        rest: [0; 2],
        index: 0,
        log_mass: 0,
        support: 0,
        lift: 0,
        friction: 0,
        spring: 0,
        min_scale: 0,
        gravity_scale: 0,
    };

    /// From [`rest`](Self::rest) to raw bits.
    pub const REST_SHIFT: u32 = FRACTION - 4;

    /// Whether it has any of these flags.
    #[inline(always)]
    pub const fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    /// Sets these flags, or clears them.
    #[inline(always)]
    pub const fn set(&mut self, flags: u32, holds: bool) {
        self.flags = if holds { self.flags | flags } else { self.flags & !flags };
    }

    /// Whether it has moved in this tick, and nothing can stop it: a lift, or what a game has placed.
    #[inline(always)]
    pub const fn is_driven(&self) -> bool {
        self.flags & (flag::MOVED | flag::DYNAMIC | flag::CHARACTER) == flag::MOVED
    }

    #[inline(always)]
    pub const fn rest_size(&self, axis: usize) -> i32 {
        (self.rest[axis] as i32) << Self::REST_SHIFT
    }

    #[inline(always)]
    pub const fn min_size(&self, axis: usize) -> i32 {
        (self.rest[axis] as i32 * self.min_scale as i32) << (Self::REST_SHIFT - 7)
    }

    /// The travel of both edges together: twice the velocity of its middle.
    #[inline(always)]
    pub const fn travel(&self, axis: usize) -> i32 {
        self.now[axis].sum() - self.was[axis].sum()
    }

    /// All that it covers on its way.
    #[inline(always)]
    pub const fn swept_area(&self) -> Spans {
        [self.now[X].union(self.was[X]), self.now[Y].union(self.was[Y])]
    }

    /// The velocity of its middle.
    #[inline(always)]
    pub const fn velocity(&self) -> [i32; 2] {
        [self.travel(X) / 2, self.travel(Y) / 2]
    }

    /// The part of its travel that becomes velocity.
    pub const fn damped(&self, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
        // Being pushed up out of its support would throw a tower into the air. But a soft box with
        // nothing on it may spring back.
        if y < 0 && self.is(flag::SUPPORTED) && (self.spring == 0 || self.is(flag::TOP)) {
            y = 0;
        }
        // A circle that is wedged among others would rattle there for ever.
        let is_wedged =
            self.is(flag::TOP) || self.is(flag::BOTTOM) && self.is(flag::LEFT | flag::RIGHT);
        if self.is(flag::CIRCLE) && is_wedged && x.abs() <= PX && y.abs() <= PX {
            (x, y) = (x / 2, y / 2);
        }
        [x, y]
    }

    /// A circle's radius, and zero for a box.
    #[inline(always)]
    pub const fn radius(&self) -> i32 {
        match (self.is(flag::CIRCLE), self.is(flag::DYNAMIC)) {
            (false, _) => 0,
            (true, true) => self.rest_size(X) / 2,
            (true, false) => self.now[X].size() / 2,
        }
    }

    /// The travel of the middle of its top.
    #[inline(always)]
    pub const fn moved(&self) -> Vec2 {
        vector([self.travel(X) / 2, self.now[Y].low - self.was[Y].low])
    }

    /// A lift's travel in the tick before, and in this one.
    pub const fn lift_travel(&self) -> [[i32; 2]; 2] {
        let before = [self.rest[X] as i16 as i32, self.rest[Y] as i16 as i32];
        [before, [self.now[X].low - self.was[X].low, self.now[Y].low - self.was[Y].low]]
    }

    /// What gravity adds to its velocity in a tick.
    #[inline(always)]
    pub const fn gravity_step(&self, gravity: i32) -> i32 {
        (gravity * self.gravity_scale as i32) >> 4
    }

    /// Sets or clears `SLOW_PATH` and `CUSTOM_MASS`. Call it after changing what they depend on.
    pub const fn update_slow_path(&mut self) {
        /// The `log_mass` of a mass of 1.
        const UNIT_LOG_MASS: u8 = 4 * FRACTION as u8;
        let is_plain = self.is(flag::DYNAMIC) && self.spring == 0 && self.gravity_scale == 16;
        self.set(flag::SLOW_PATH, !is_plain || self.is(flag::SLOW_PAIR));
        let is_usual = self.log_mass == UNIT_LOG_MASS && self.is(flag::DYNAMIC);
        self.set(flag::CUSTOM_MASS, !is_usual || self.is(flag::REPORTS));
    }

    /// Wakes a dynamic body, and keeps it from sleeping for a while.
    #[inline(always)]
    pub const fn wake(&mut self) {
        if self.is(flag::DYNAMIC) {
            self.flags = self.flags & !flag::ASLEEP | flag::AWAKE | flag::MOVED;
        }
    }
}
