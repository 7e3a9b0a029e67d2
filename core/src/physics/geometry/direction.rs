//! Lengths and unit vectors for circles and links, with no division.

use destructure_macros::resident_kernel;

use super::span::{X, Y};

/// A vector of length one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Unit(pub [i32; 2]);

/// A direction, and a length.
#[repr(C)]
pub struct Polar(pub Unit, pub i32);

impl Unit {
    pub const BITS: u32 = 14;
    pub const ONE: i32 = 1 << Self::BITS;

    /// Toward greater coordinates on one axis.
    #[inline(always)]
    pub const fn along(axis: usize) -> Self {
        Self(if axis == X { [Self::ONE, 0] } else { [0, Self::ONE] })
    }

    #[inline(always)]
    pub const fn reversed(self) -> Self {
        Self([-self.0[X], -self.0[Y]])
    }

    /// The axis that it lies nearer to.
    #[inline(always)]
    pub const fn axis(self) -> usize {
        if self.0[X].abs() > self.0[Y].abs() { X } else { Y }
    }

    /// Its part on that axis.
    #[inline(always)]
    pub const fn on_its_axis(self) -> i32 {
        if self.axis() == X { self.0[X] } else { self.0[Y] }
    }

    /// A vector this way, of a length under 32 px.
    #[inline(always)]
    pub const fn times(self, length: i32) -> [i32; 2] {
        [self.0[X] * length / Self::ONE, self.0[Y] * length / Self::ONE]
    }

    /// The dot product, for a kernel: ARM multiplies to 64 bits, and Thumb does not.
    #[inline(always)]
    pub const fn long_dot(self, [x, y]: [i32; 2]) -> i32 {
        ((x as i64 * self.0[X] as i64 + y as i64 * self.0[Y] as i64) >> Self::BITS) as i32
    }

    /// The same. The vector's parts are split, so that no product overflows.
    #[inline(always)]
    pub const fn dot(self, [x, y]: [i32; 2]) -> i32 {
        const LOW: i32 = Unit::ONE - 1;
        let coarse = (x >> Self::BITS) * self.0[X] + (y >> Self::BITS) * self.0[Y];
        coarse + (((x & LOW) * self.0[X] + (y & LOW) * self.0[Y]) >> Self::BITS)
    }
}

/// `2^29 / sqrt(n)` for `n` from 2^28 to 2^31, in steps of 2^23.
static INVERSE_ROOTS: [u16; 225] = {
    let mut table = [0; 225];
    let mut at = 0;
    while at < table.len() {
        table[at] = (((1 << 37) / (32 + at as u64)).isqrt().div_ceil(2)) as u16;
        at += 1;
    }
    table
};

/// A vector's direction and length, to about one part in 5,000. The zero vector points down.
#[resident_kernel]
pub extern "C" fn direction(x: i32, y: i32) -> Polar {
    let (mut small, mut greater) = ([x, y], x.unsigned_abs() | y.unsigned_abs());
    if greater == 0 {
        return Polar(Unit::along(Y), 0);
    }
    // Scale it until its longer part has 15 bits.
    while greater < 1 << 14 {
        (small, greater) = ([small[X] * 2, small[Y] * 2], greater * 2);
    }
    while greater >= 1 << 15 {
        (small, greater) = ([small[X] / 2, small[Y] / 2], greater / 2);
    }
    let square = (small[X] * small[X] + small[Y] * small[Y]) as u32;
    let at = (square >> 23).wrapping_sub(32) as usize;
    if at >= INVERSE_ROOTS.len() - 1 {
        return Polar(Unit::along(Y), 0);
    }
    let (from, to) = (INVERSE_ROOTS[at] as i32, INVERSE_ROOTS[at + 1] as i32);
    let inverse = from - (((from - to) * (square >> 11 & 0xFFF) as i32) >> 12);
    let unit = Unit([small[X] * inverse / (1 << 15), small[Y] * inverse / (1 << 15)]);
    Polar(unit, unit.long_dot([x, y]))
}

/// `2^24 / divisor`, for a divisor of at least 64, for a kernel.
#[inline(always)]
pub const fn reciprocal(divisor: u32) -> u32 {
    let (mut rest, mut quotient, mut bit) = (1 << 24, 0, if divisor < 1 << 11 { 19 } else { 14 });
    while bit > 0 {
        bit -= 1;
        quotient *= 2;
        if rest >> bit >= divisor {
            (rest, quotient) = (rest - (divisor << bit), quotient + 1);
        }
    }
    quotient
}

/// Whether a vector may be shorter than a length: a coarse test, which saves a square root.
#[inline(always)]
pub const fn may_be_within([x, y]: [i32; 2], length: i32) -> bool {
    let (x, y) = (x.abs(), y.abs());
    x < length && y < length && x + y < length + length / 2
}

/// The base-2 logarithm of how many substeps a travel needs for none to be longer than `stride`.
/// At most 4.
#[inline(always)]
pub const fn substep_shift([x, y]: [i32; 2], stride: i32) -> u32 {
    let (longer, mut count) = (if x.abs() > y.abs() { x.abs() } else { y.abs() }, 0);
    while longer >> count > stride && count < 4 {
        count += 1;
    }
    count
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_reciprocal_is_exact() {
        assert!((64..1 << 18).all(|divisor| reciprocal(divisor) == (1 << 24) / divisor));
    }

    proptest! {
        #[test]
        fn it_agrees_with_floating_point(x: i32, y: i32, shift in 3..31) {
            let (x, y) = (x >> shift, y >> shift);
            let Polar(Unit(unit), length) = direction(x, y);
            let exact = f64::from(x).hypot(y.into());
            prop_assert!((f64::from(length) - exact).abs() <= exact / 3000.0 + 1.5);
            for (unit, part) in unit.into_iter().zip([x, y]).filter(|_| exact > 0.0) {
                prop_assert!((f64::from(unit) - f64::from(part) / exact * 16384.0).abs() < 5.0);
            }
        }
    }
}
