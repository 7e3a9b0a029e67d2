//! Which pixels a straight line covers.

use core::ops::Range;

use super::pixel_rect::PixelRect;

/// A line with one pixel for each step along its longer axis, both ends included.
///
/// It is the same whichever end is given first, and wherever it is clipped.
#[derive(Clone, Copy)]
pub struct Line {
    /// Its first pixel: along the longer axis, and then across it.
    pub start: [i32; 2],
    /// How many pixels it has.
    pub length: u32,
    pub slope: Slope,
}

/// A line moves `rise` pixels across for each `run` along.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slope {
    /// At least 1, and at least `rise`.
    pub run: u32,
    pub rise: u32,
    /// Whether it runs down the screen, rather than to the right.
    pub is_steep: bool,
    /// Whether it moves across toward lower numbers.
    pub is_falling: bool,
}

/// How far across a line has moved: whole pixels, and a remainder in parts of its run.
#[derive(Clone, Copy)]
pub struct Drift {
    pub pixels: u32,
    pub error: u32,
}

impl Line {
    #[inline]
    pub fn new(from: [i32; 2], to: [i32; 2]) -> Self {
        let is_steep = from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]);
        let (from, to) = (turned(from, is_steep), turned(to, is_steep));
        let (start, end) = if from[0] <= to[0] { (from, to) } else { (to, from) };
        let (run, rise) = (end[0].abs_diff(start[0]), end[1].abs_diff(start[1]));
        let slope = Slope { run: run.max(1), rise, is_steep, is_falling: end[1] < start[1] };
        Self { start, length: run + 1, slope }
    }

    /// The steps that can lie in a rectangle.
    #[inline]
    pub fn steps_within(&self, rect: PixelRect) -> Range<u32> {
        let [near, far] = [[rect.left, rect.top], [rect.right, rect.bottom]]
            .map(|corner| turned(corner, self.slope.is_steep)[0] - self.start[0]);
        near.max(0) as u32..(far.max(0) as u32).min(self.length)
    }

    /// At one of its steps. It starts half a pixel across, so that it rounds to the nearest.
    #[inline]
    pub fn drift_at(&self, step: u32) -> Drift {
        self.slope.sum(Drift { pixels: 0, error: self.slope.run / 2 }, self.slope.over(step))
    }

    /// Its pixel at a step, given how far it has drifted there.
    #[inline(always)]
    pub const fn pixel(&self, step: u32, drift: u32) -> [i32; 2] {
        let across = if self.slope.is_falling { -(drift as i32) } else { drift as i32 };
        turned([self.start[0] + step as i32, self.start[1] + across], self.slope.is_steep)
    }
}

impl Slope {
    /// What some steps add to a drift.
    pub fn over(&self, steps: u32) -> Drift {
        // The console divides in software, and far more slowly at 64 bits.
        if (steps | self.rise) >> 16 == 0 {
            let sum = steps * self.rise;
            let pixels = if sum < self.run { 0 } else { sum / self.run };
            return Drift { pixels, error: sum - pixels * self.run };
        }
        let (sum, run) = (u64::from(steps) * u64::from(self.rise), u64::from(self.run));
        Drift { pixels: (sum / run) as u32, error: (sum % run) as u32 }
    }

    #[inline(always)]
    pub const fn sum(&self, a: Drift, b: Drift) -> Drift {
        let (pixels, error) = (a.pixels + b.pixels, a.error + b.error);
        match error >= self.run {
            true => Drift { pixels: pixels + 1, error: error - self.run },
            false => Drift { pixels, error },
        }
    }

    /// One step on.
    #[inline(always)]
    pub const fn next(&self, drift: Drift) -> Drift {
        self.sum(drift, Drift { pixels: 0, error: self.rise })
    }
}

/// Between x and y, and along and across, either way.
#[inline(always)]
pub const fn turned([a, b]: [i32; 2], is_steep: bool) -> [i32; 2] {
    if is_steep { [b, a] } else { [a, b] }
}
