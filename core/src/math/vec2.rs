//! Points and vectors in fixed point.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{Angle, Fix, lerp, px};
use crate::state::State;

/// A position, a size or a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
pub struct Vec2 {
    /// To the right.
    pub x: Fix,
    /// Downward.
    pub y: Fix,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::px(0, 0);

    /// From its two parts.
    #[inline(always)]
    pub const fn new(x: Fix, y: Fix) -> Self {
        Self { x, y }
    }

    /// From whole pixels.
    #[inline(always)]
    pub const fn px(x: i32, y: i32) -> Self {
        Self { x: px(x), y: px(y) }
    }

    /// Half of it, rounded down.
    #[inline(always)]
    pub const fn half(self) -> Self {
        Self::from_bits(self.x.to_bits() >> 1, self.y.to_bits() >> 1)
    }

    /// How long it is, rounded down. This takes a square root, which is slow on the console.
    ///
    /// ```
    /// # use destructure_engine::prelude::*;
    /// assert_eq!(Vec2::px(-3000, 4000).length(), px(5000));
    /// ```
    pub const fn length(self) -> Fix {
        let (x, y) = (self.x.to_bits().unsigned_abs(), self.y.to_bits().unsigned_abs());
        let root = ((x as u64).pow(2) + (y as u64).pow(2)).isqrt();
        if root > i32::MAX as u64 { Fix::MAX } else { Fix::from_bits(root as i32) }
    }

    /// So long, in a direction.
    #[inline]
    pub fn polar(angle: Angle, length: Fix) -> Self {
        Self::new(angle.cos(), angle.sin()) * length
    }

    /// Its direction. That of [`ZERO`](Self::ZERO) is zero.
    pub const fn angle(self) -> Angle {
        Angle::atan2(self.y, self.x)
    }

    /// One long, in the same direction. [`ZERO`](Self::ZERO) stays so.
    ///
    /// ```
    /// # use destructure_engine::prelude::*;
    /// assert_eq!(Vec2::px(0, -300).normalised(), Vec2::px(0, -1));
    /// ```
    pub const fn normalised(self) -> Self {
        if self.x.is_zero() && self.y.is_zero() {
            return self;
        }
        let angle = self.angle();
        Self::new(angle.cos(), angle.sin())
    }

    /// Turned about the origin, clockwise on the screen.
    ///
    /// ```
    /// # use destructure_engine::{math::Angle, prelude::*};
    /// assert_eq!(Vec2::px(3, 1).rotated(Angle::QUARTER), Vec2::px(-1, 3));
    /// ```
    pub fn rotated(self, angle: Angle) -> Self {
        self * angle.cos() + Self::new(self.y.wrapping_neg(), self.x) * angle.sin()
    }

    /// So much of the way to another: 0 is this one, and 1 the other.
    pub const fn lerp(self, to: Self, share: Fix) -> Self {
        Self::new(lerp(self.x, to.x, share), lerp(self.y, to.y, share))
    }

    #[inline(always)]
    pub(crate) const fn from_bits(x: i32, y: i32) -> Self {
        Self { x: Fix::from_bits(x), y: Fix::from_bits(y) }
    }
}

// These work on raw bits so that they inline into ARM kernels, which `fixed`'s operators do not.

impl Add for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_bits(
            self.x.to_bits().wrapping_add(other.x.to_bits()),
            self.y.to_bits().wrapping_add(other.y.to_bits()),
        )
    }
}

impl Neg for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_bits(self.x.to_bits().wrapping_neg(), self.y.to_bits().wrapping_neg())
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul<Fix> for Vec2 {
    type Output = Self;

    #[inline]
    fn mul(self, factor: Fix) -> Self {
        Self { x: self.x.wrapping_mul(factor), y: self.y.wrapping_mul(factor) }
    }
}

impl AddAssign for Vec2 {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
