//! Random numbers that are the same on every platform.

use core::ops::Range;

use super::Fix;
use crate::state::State;

/// A stream of random numbers that is the same on every platform.
#[derive(Clone, Debug, Default, PartialEq, Eq, State)]
pub struct Rng(u32);

impl Rng {
    /// Any seed will do, zero included.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// 32 random bits.
    #[inline(always)]
    pub const fn bits(&mut self) -> u32 {
        // A Weyl sequence through MurmurHash3's finaliser: no bad seeds, and only 32-bit multiplies.
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        let mixed = (self.0 ^ (self.0 >> 16)).wrapping_mul(0x85EB_CA6B);
        let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0xC2B2_AE35);
        mixed ^ (mixed >> 16)
    }

    /// A whole number in the range, or its start if it is empty.
    #[inline]
    pub const fn int(&mut self, range: Range<i32>) -> i32 {
        let span = if range.end > range.start { range.end.abs_diff(range.start) } else { 0 };
        range.start.wrapping_add(((self.bits() as u64 * span as u64) >> 32) as i32)
    }

    /// A number in the range, or its start if it is empty.
    #[inline]
    pub const fn fix(&mut self, range: Range<Fix>) -> Fix {
        Fix::from_bits(self.int(range.start.to_bits()..range.end.to_bits()))
    }

    /// True one time in `odds`.
    pub const fn one_in(&mut self, odds: u16) -> bool {
        self.int(0..odds as i32) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_fill_their_range_evenly() {
        let mut rng = Rng::new(0);
        let mut counts = [0; 6];
        for _ in 0..6000 {
            counts[(rng.int(-3..3) + 3) as usize] += 1;
        }
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
        assert_eq!(rng.int(5..5), 5);
    }
}
