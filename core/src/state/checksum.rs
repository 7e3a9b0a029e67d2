//! The checksum of a state's bytes.

use core::fmt;

use super::{Sink, State};

/// A 32-bit FNV-1a hash of some state. It prints as eight hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, State)]
pub struct Checksum(u32);

impl Checksum {
    /// The checksum of nothing.
    pub const EMPTY: Self = Self(0x811C_9DC5);

    /// The checksum of a value.
    pub fn of(value: &impl State) -> Self {
        let mut checksum = Self::EMPTY;
        value.write(&mut checksum);
        checksum
    }

    /// The checksum after more bytes.
    #[inline]
    pub const fn with(mut self, mut bytes: &[u8]) -> Self {
        while let [byte, rest @ ..] = bytes {
            self.0 = (self.0 ^ *byte as u32).wrapping_mul(0x0100_0193);
            bytes = rest;
        }
        self
    }

    /// From the number that [`to_bits`](Self::to_bits) gave.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// As a number.
    pub const fn to_bits(self) -> u32 {
        self.0
    }
}

impl Sink for Checksum {
    #[inline]
    fn put(&mut self, bytes: &[u8]) {
        *self = self.with(bytes);
    }
}

impl fmt::Display for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl fmt::Debug for Checksum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
