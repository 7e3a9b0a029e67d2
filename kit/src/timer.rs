//! Values that change with time.

use destructure_engine::math::{Ease, lerp};
use destructure_engine::prelude::*;

/// Counts ticks down.
///
/// ```
/// # use destructure_kit::Timer;
/// let mut reload = Timer::new(2);
/// assert_eq!([(); 6].map(|()| reload.every(3)), [false, true, false, false, true, false]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Timer(u16);

impl Timer {
    /// One that ends after so many ticks. The default has ended.
    pub const fn new(ticks: u16) -> Self {
        Self(ticks)
    }

    /// Counts a tick. True on the one that ends it.
    #[inline]
    pub const fn tick(&mut self) -> bool {
        let ends = self.0 == 1;
        self.0 = self.0.saturating_sub(1);
        ends
    }

    /// Counts a tick. Once it has ended this is true, and it starts again from `period`.
    #[inline]
    pub const fn every(&mut self, period: u16) -> bool {
        let is_due = self.0 <= 1;
        self.0 = if is_due { period } else { self.0 - 1 };
        is_due
    }

    /// The ticks that are left: 0 once it has ended.
    pub const fn left(self) -> u16 {
        self.0
    }
}

/// A number that eases from one value to another. To move a point, tween the share for `Vec2::lerp`.
///
/// ```
/// # use destructure_engine::math::{Ease, px};
/// # use destructure_kit::Tween;
/// let mut height = Tween::new(px(0));
/// height.go_to(px(30), 3, Ease::Linear);
/// assert_eq!([(); 4].map(|()| height.tick().round()), [10, 20, 30, 30].map(px));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Tween {
    from: Fix,
    to: Fix,
    age: u16,
    ticks: u16,
    ease: Ease,
}

impl Tween {
    /// At rest.
    pub const fn new(value: Fix) -> Self {
        Self { from: value, to: value, age: 0, ticks: 0, ease: Ease::Linear }
    }

    /// Sets off from where it is, to arrive after so many ticks. False if that is its goal already.
    pub fn go_to(&mut self, to: Fix, ticks: u16, ease: Ease) -> bool {
        let is_new = to != self.to;
        if is_new {
            *self = Self { from: self.value(), to, age: 0, ticks, ease };
        }
        is_new
    }

    /// Moves on by a tick, and gives the value.
    pub fn tick(&mut self) -> Fix {
        self.age += u16::from(self.age < self.ticks);
        self.value()
    }

    /// Whether it has arrived.
    pub const fn is_done(&self) -> bool {
        self.age == self.ticks
    }

    /// Where it has come to.
    pub fn value(&self) -> Fix {
        if self.is_done() {
            return self.to;
        }
        lerp(self.from, self.to, self.ease.after(self.age.into(), self.ticks.into()))
    }
}
