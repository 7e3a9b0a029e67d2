//! Angles, and their sines, cosines and arctangents. None of them divides.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{FRACTION, Fix};
use crate::state::State;

/// A direction or a turn, in 65,536ths of a circle. It wraps round.
///
/// Zero points right, and greater angles turn clockwise on the screen, as y points down.
///
/// ```
/// # use destructure_engine::{math::Angle, prelude::*};
/// assert_eq!(Angle::degrees(30).sin(), ratio(1, 2));
/// assert_eq!(Angle::degrees(270) + Angle::HALF, Angle::QUARTER);
/// assert_eq!(Vec2::px(0, 5).angle(), Angle::degrees(90));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
pub struct Angle(u16);

impl Angle {
    /// To the right, or no turn.
    pub const ZERO: Self = Self(0);
    /// Down, or a quarter of a turn.
    pub const QUARTER: Self = Self(1 << 14);
    /// To the left, or half a turn.
    pub const HALF: Self = Self(1 << 15);

    /// From whole degrees, to the nearest step.
    #[inline]
    pub const fn degrees(degrees: i32) -> Self {
        /// A degree, in 2³²ths of a circle.
        const DEGREE: i32 = 11_930_465;
        let degrees = if degrees.unsigned_abs() > 360 { degrees % 360 } else { degrees };
        Self((degrees.wrapping_mul(DEGREE).wrapping_add(1 << 15) >> 16) as u16)
    }

    /// From turns: 1 is a whole circle.
    #[inline]
    pub const fn turns(turns: Fix) -> Self {
        Self((turns.to_bits() << (16 - FRACTION)) as u16)
    }

    /// From radians. A wheel that rolls a distance turns by that over its radius.
    pub const fn radians(radians: Fix) -> Self {
        /// The steps in a radian, in 65,536ths.
        const RADIAN: i64 = 683_565_276;
        Self(((radians.to_bits() as i64 * RADIAN) >> (16 + FRACTION)) as u16)
    }

    /// From 65,536ths of a circle.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// In 65,536ths of a circle.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// In degrees, from -180 up to 180.
    pub const fn to_degrees(self) -> Fix {
        Fix::from_bits((self.0 as i16 as i32 * 360) >> (16 - FRACTION))
    }

    /// Its sine, to the nearest step of a [`Fix`] or the next.
    #[inline(always)]
    pub const fn sin(self) -> Fix {
        let within = (self.0 & 0x7FFF) as usize;
        let within = if within > 0x4000 { 0x8000 - within } else { within };
        let (low, high) = (SINES[within >> 6] as i32, SINES[(within >> 6) + 1] as i32);
        let size = ((low << 6) + (high - low) * (within & 63) as i32 + (1 << 8)) >> 9;
        Fix::from_bits(if self.0 < 0x8000 { size } else { -size })
    }

    /// Its cosine, likewise.
    #[inline(always)]
    pub const fn cos(self) -> Fix {
        Self(self.0.wrapping_add(Self::QUARTER.0)).sin()
    }

    /// The direction from the origin to a point, to within a step. That of the origin is zero.
    pub const fn atan2(y: Fix, x: Fix) -> Self {
        let (x, y) = (x.to_bits(), y.to_bits());
        let acute = arctangent(y.unsigned_abs(), x.unsigned_abs());
        let below = if x < 0 { Self::HALF.0 - acute } else { acute };
        Self(if y < 0 { below.wrapping_neg() } else { below })
    }

    /// So much of the shorter way round to another: 0 is this one, and 1 the other.
    pub const fn lerp(self, to: Self, share: Fix) -> Self {
        let turn = to.0.wrapping_sub(self.0) as i16 as i32;
        Self(self.0.wrapping_add((turn.wrapping_mul(share.to_bits()) >> FRACTION) as u16))
    }

    /// Turned the shorter way round to another, by no more than `step`.
    pub fn toward(self, to: Self, step: Self) -> Self {
        let most = i32::from((step.0 as i16).unsigned_abs());
        self + Self(i32::from((to - self).0 as i16).clamp(-most, most) as u16)
    }
}

/// A quarter of a circle in 256 steps and one to spare, in 32,768ths, from Taylor's series.
static SINES: [u16; 258] = {
    const HALF_PI: i64 = 1_686_629_713;
    let (mut table, mut at) = ([0; _], 0);
    while at < table.len() {
        let x = HALF_PI * at as i64 / 256;
        let (mut sum, mut term, mut power) = (0, x, 1);
        while term != 0 {
            sum += term;
            term = -((((term * x) >> 30) * x) >> 30) / ((power + 1) * (power + 2));
            power += 2;
        }
        table[at] = ((sum + (1 << 14)) >> 15) as u16;
        at += 1;
    }
    table
};

/// By CORDIC: the point is turned onto the x axis, by angles whose tangents are powers of a half.
const fn arctangent(y: u32, x: u32) -> u16 {
    /// Those angles, in 2²⁴ths of a circle.
    const STEPS: [i32; 17] = [
        2_097_152, 1_238_021, 654_136, 332_050, 166_669, 83_416, 41_718, 20_860, 10_430, 5215,
        2608, 1304, 652, 326, 163, 81, 41,
    ];
    if y == 0 {
        return 0;
    }
    // As many bits as can be, with room for the point to grow as it turns.
    let zeros = (x | y).leading_zeros();
    let (mut x, mut y) = ((x << zeros >> 3) as i32, (y << zeros >> 3) as i32);
    let (mut angle, mut step) = (0, 0);
    while step < STEPS.len() && y != 0 {
        (x, y, angle) = match y > 0 {
            true => (x + (y >> step), y - (x >> step), angle + STEPS[step]),
            false => (x - (y >> step), y + (x >> step), angle - STEPS[step]),
        };
        step += 1;
    }
    ((angle + 128) >> 8) as u16
}

impl Add for Angle {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;

    #[inline(always)]
    fn mul(self, times: i32) -> Self {
        Self(self.0.wrapping_mul(times as u16))
    }
}

impl AddAssign for Angle {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;
    use crate::math::{Rng, px, ratio};

    #[test]
    fn every_sine_and_cosine_is_within_a_step() {
        for angle in (0..=u16::MAX).map(Angle) {
            let (sin, cos) = (f64::from(angle.0) * TAU / 65_536.0).sin_cos();
            for (ours, exact) in [(angle.sin(), sin), (angle.cos(), cos)] {
                assert!((f64::from(ours.to_bits()) - exact * 4096.0).abs() < 0.7, "{angle:?}");
            }
        }
    }

    #[test]
    fn an_arctangent_is_within_a_step_at_any_size() {
        let mut rng = Rng::new(1);
        for _ in 0..20_000 {
            let [y, x] = [(); 2].map(|()| rng.bits() as i32 >> rng.int(0..32));
            let exact = f64::from(y).atan2(x.into()) / TAU * 65_536.0;
            let ours = Angle::atan2(Fix::from_bits(y), Fix::from_bits(x));
            assert!(
                (ours.0.wrapping_sub(exact.round() as i32 as u16) as i16).abs() <= 1,
                "{y} {x}"
            );
        }
    }

    #[test]
    fn the_axes_and_the_diagonals_are_exact() {
        let around = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        for (eighths, (x, y)) in (0..).zip(around) {
            assert_eq!(Angle::atan2(px(y), px(x)), Angle::degrees(45 * eighths));
        }
        assert_eq!(Angle::atan2(Fix::MIN, Fix::MIN), Angle::degrees(-135));
        assert_eq!(Angle::atan2(Fix::ZERO, Fix::ZERO), Angle::ZERO);
    }

    #[test]
    fn units_agree_and_turns_take_the_shorter_way() {
        assert_eq!(Angle::degrees(-450), Angle::turns(ratio(3, 4)));
        assert_eq!(Angle::degrees(i32::MAX), Angle::degrees(127));
        assert_eq!(Angle::radians(px(1)), Angle(10_430));
        assert_eq!(Angle::degrees(270).to_degrees(), px(-90));
        let (from, to) = (Angle::degrees(-45), Angle::degrees(45));
        assert_eq!(from.lerp(to, ratio(1, 2)), Angle::ZERO);
        assert_eq!(to.toward(from, Angle::degrees(45)), Angle::ZERO);
        assert_eq!(to.toward(from, Angle::HALF), from);
    }
}
