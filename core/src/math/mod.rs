//! Fixed-point numbers and the shapes made of them. Units are pixels and ticks, and y points down.

mod angle;
mod ease;
mod rect;
mod rng;
mod vec2;

pub use angle::Angle;
pub use ease::{Ease, lerp};
pub use rect::Rect;
pub use rng::Rng;
pub use vec2::Vec2;

use crate::state::State;

/// A number with 20 whole and 12 fractional bits: ±524,288 in steps of 1/4096.
pub type Fix = fixed::types::I20F12;

/// How many of a [`Fix`]'s bits are fractional.
pub(crate) const FRACTION: u32 = Fix::FRAC_NBITS;

/// A whole number of pixels. Values beyond the range of [`Fix`] saturate.
#[inline(always)]
pub const fn px(pixels: i32) -> Fix {
    const LIMIT: i32 = i32::MAX >> FRACTION;
    let pixels = if pixels > LIMIT {
        LIMIT
    } else if pixels < -LIMIT {
        -LIMIT
    } else {
        pixels
    };
    Fix::from_bits(pixels << FRACTION)
}

/// `numerator / denominator`, rounded toward zero, or zero if the denominator is.
///
/// Meant for constants: the GBA has no divide instruction.
pub const fn ratio(numerator: i32, denominator: i32) -> Fix {
    match ((numerator as i64) << FRACTION).checked_div(denominator as i64) {
        Some(bits) if bits > i32::MAX as i64 => Fix::MAX,
        Some(bits) if bits < i32::MIN as i64 => Fix::MIN,
        Some(bits) => Fix::from_bits(bits as i32),
        None => Fix::ZERO,
    }
}

/// The pixel that a coordinate lies in.
#[inline(always)]
pub const fn pixel(value: Fix) -> i32 {
    value.to_bits() >> FRACTION
}

/// A share from 0 to 1, in the sixteenths that the hardware's colour effects go by.
#[inline]
pub(crate) fn sixteenths(share: Fix) -> u8 {
    (((share.to_bits() >> (FRACTION - 5)) + 1) >> 1).clamp(0, 16) as u8
}

/// Left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub enum Facing {
    /// Toward smaller x.
    Left,
    /// Toward greater x.
    #[default]
    Right,
}

impl Facing {
    /// The other way.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// A distance or a speed along x, taken this way.
    #[inline(always)]
    pub const fn apply(self, amount: Fix) -> Fix {
        match self {
            Self::Left => Fix::from_bits(amount.to_bits().wrapping_neg()),
            Self::Right => amount,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constructors_saturate_and_round_toward_zero() {
        assert_eq!(px(i32::MAX), px(524_287));
        assert_eq!(px(i32::MIN), -px(524_287));
        assert_eq!(ratio(-1, 3), -ratio(1, 3));
        assert_eq!(ratio(332, 256), Fix::lit("1.296875"));
        assert_eq!(ratio(1, 0), Fix::ZERO);
    }

    #[test]
    fn overflow_wraps_in_every_profile() {
        assert_eq!(std::hint::black_box(Fix::MAX) + Fix::DELTA, Fix::MIN);
        assert_eq!(std::hint::black_box(px(1024)) * px(1024), Fix::ZERO);
    }
}
