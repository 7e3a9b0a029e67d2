//! Lengths and unit vectors for circles and links, with no division.

use core::hint::cold_path;

use destructure_macros::resident_kernel;

use super::span::{X, Y, max};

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

/// `2^29 / sqrt(n)` for `n` from 2^28 to 2^31, by `n >> 23`. The high half of each word is the
/// value, and the low half is how much less the next one is.
static INVERSE_ROOTS: [u32; 256] = {
    const fn inverse_root(at: usize) -> u32 {
        ((1 << 37) / at as u64).isqrt().div_ceil(2) as u32
    }
    let (mut table, mut at) = ([0; _], 32);
    while at < table.len() {
        table[at] = inverse_root(at) << 16 | (inverse_root(at) - inverse_root(at + 1));
        at += 1;
    }
    table
};

/// A vector's direction and length, to about one part in 5,000. The zero vector points down.
#[resident_kernel]
pub extern "C" fn direction(x: i32, y: i32) -> Polar {
    direction_inline(x, y)
}

/// [`direction`], for a loop in which the call would be much of its cost.
#[inline(always)]
pub const fn direction_inline(x: i32, y: i32) -> Polar {
    // Scale it until its longer part has 15 to 18 bits, as most have, and then just 15.
    let (mut a, mut b) = (x.unsigned_abs(), y.unsigned_abs());
    while ((a | b) >> 14).wrapping_sub(1) >= 15 {
        cold_path();
        (a, b) = match a | b {
            0 => (0, 1 << 14),
            1..0x4000 => (a << 4, b << 4),
            _ => (a >> 4, b >> 4),
        };
    }
    if a | b >= 1 << 16 {
        (a, b) = (a >> 2, b >> 2);
    }
    let excess = (a | b) >> 15;
    (a, b) = (a >> excess, b >> excess);

    let square = a * a + b * b;
    let entry = INVERSE_ROOTS[(square >> 23) as u8 as usize];
    let inverse = (entry >> 16) - (((entry & 0xFFFF) * (square >> 11 & 0xFFF)) >> 12);
    let (a, b) = (((a * inverse) >> 15) as i32, ((b * inverse) >> 15) as i32);
    let unit = Unit([if x < 0 { -a } else { a }, if y < 0 { -b } else { b }]);
    Polar(unit, unit.long_dot([x, y]))
}

/// `2^24 / divisor`, for a kernel. The divisor is taken as at least 64.
#[inline(always)]
pub const fn reciprocal(divisor: i32) -> i32 {
    /// From 1 to a little over 2 in fixed point, which is all that a chain of one mass needs.
    const FIRST: usize = 1 << 12;
    static TABLE: [u16; FIRST + 256] = {
        let (mut table, mut at) = ([0; _], 0);
        while at < table.len() {
            table[at] = ((1 << 24) / (FIRST + at)) as u16;
            at += 1;
        }
        table
    };
    let at = (divisor as usize).wrapping_sub(FIRST);
    if at < TABLE.len() {
        return TABLE[at] as i32;
    }
    cold_path();
    let (divisor, mut bit) = if divisor < 1 << 11 { (max(divisor, 64), 18) } else { (divisor, 13) };
    let (mut rest, mut quotient) = (1 << 24, 0);
    while bit >= 0 {
        if rest >> bit >= divisor {
            (rest, quotient) = (rest - (divisor << bit), quotient | 1 << bit);
        }
        bit -= 1;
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
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_reciprocal_is_exact() {
        assert!((0..1 << 18).all(|divisor| reciprocal(divisor) == (1 << 24) / divisor.max(64)));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn only_the_first_15_bits_count(x: i32, y: i32, shifts in [0..32_u32, 0..32]) {
            let vector = [x >> shifts[X], y >> shifts[Y]];
            let bits = 32 - (vector[X].unsigned_abs() | vector[Y].unsigned_abs()).leading_zeros();
            let scaled = vector.map(|part| ((i64::from(part) << 15) / (1 << bits)) as i32);
            prop_assert_eq!(direction(vector[X], vector[Y]).0, direction(scaled[X], scaled[Y]).0);
        }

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
