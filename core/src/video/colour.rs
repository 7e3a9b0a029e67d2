//! A colour as the hardware has it.

use crate::state::State;

/// One of the 32,768 colours that the screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
pub struct Colour(u16);

impl Colour {
    /// No light.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Full light.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// From channels of 0 to 255, of which the screen keeps the top five bits.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self((red as u16 >> 3) | (green as u16 >> 3) << 5 | (blue as u16 >> 3) << 10)
    }

    /// Its red, green and blue, from 0 to 255.
    pub const fn to_rgb(self) -> [u8; 3] {
        const fn widen(bits: u16) -> u8 {
            let channel = bits as u8 & 31;
            channel << 3 | channel >> 2
        }
        [widen(self.0), widen(self.0 >> 5), widen(self.0 >> 10)]
    }

    /// From the hardware's form: five bits each of red, green and blue, from the lowest up.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x7fff)
    }

    /// In the hardware's form.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0 & 0x7fff
    }
}
