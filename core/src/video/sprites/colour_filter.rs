//! Changes to a sprite's colours: a swap, then greyscale, then a tint or a flash.

use crate::assets::{AssetId, Pack, SpriteId, SwapId};
use crate::video::Colour;

/// A change to every colour of a palette. Its low 15 bits are the colour of a tint or a flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ColourFilter(pub u32);

impl ColourFilter {
    pub const NONE: Self = Self(0);
    const COLOUR: u32 = 0x7FFF;
    const GREY: u32 = 1 << 15;
    const FLASH: u32 = 1 << 16;
    const TINT: u32 = 1 << 17;
    /// Where a swap's tag begins.
    const SWAP: u32 = 18;

    #[inline(always)]
    pub const fn tint(colour: Colour) -> Self {
        Self::NONE.tinted(colour)
    }

    #[inline(always)]
    pub const fn tinted(self, colour: Colour) -> Self {
        Self(self.0 & !(Self::FLASH | Self::COLOUR) | Self::TINT | colour.to_bits() as u32)
    }

    #[inline(always)]
    pub const fn flashed(self, colour: Colour) -> Self {
        Self(self.0 & !(Self::TINT | Self::COLOUR) | Self::FLASH | colour.to_bits() as u32)
    }

    #[inline(always)]
    pub const fn greyed(self) -> Self {
        Self(self.0 | Self::GREY)
    }

    #[inline(always)]
    pub const fn swapped(self, swap: SwapId) -> Self {
        Self(self.without_swap().0 | swap.tag() << Self::SWAP)
    }

    #[inline(always)]
    pub const fn without_swap(self) -> Self {
        Self(self.0 & ((1 << Self::SWAP) - 1))
    }

    /// Whether every palette comes out the same.
    pub const fn is_flash(self) -> bool {
        self.0 & Self::FLASH != 0
    }

    /// Without what a flash hides, so that all flashes of a colour share a palette.
    pub const fn simplified(self) -> Self {
        if self.is_flash() { Self(self.0 & (Self::FLASH | Self::COLOUR)) } else { self }
    }

    /// What its swap makes of one of a sheet's palettes. `None` if it has none, or the sheet lacks it.
    #[inline]
    pub fn swap_of(self, pack: &Pack, sheet: SpriteId, palette: u8) -> Option<&'static [u16; 16]> {
        let tag = Some(self.0 >> Self::SWAP).filter(|&tag| tag != 0)?;
        let record = pack.record_by_key(key(sheet, tag))?;
        // The colour that is never shown holds the number of the palette that it stands in for.
        let palettes: &[[u16; 16]] = bytemuck::try_cast_slice(record).ok()?;
        palettes.iter().find(|colours| colours[0] == u16::from(palette))
    }

    /// All but the swap.
    pub fn apply(self, mut colour: u16) -> u16 {
        let by = (self.0 & Self::COLOUR) as u16;
        if self.0 & Self::GREY != 0 {
            // The weights of the whole screen's greyscale, in 16ths.
            let sum = 5 * (colour & 31) + 9 * (colour >> 5 & 31) + 2 * (colour >> 10 & 31);
            colour = (sum >> 4) * 0x421;
        }
        let channel =
            |shift: u16| (((colour >> shift & 31) + 1) * (by >> shift & 31)) >> 5 << shift;
        match self.0 & (Self::FLASH | Self::TINT) {
            Self::FLASH => by,
            Self::TINT => channel(0) | channel(5) | channel(10),
            _ => colour,
        }
    }
}

/// The key of the record that holds one of a sheet's swaps.
pub fn swap_key(sheet: SpriteId, swap: SwapId) -> u32 {
    key(sheet, swap.tag())
}

#[inline(always)]
fn key(sheet: SpriteId, tag: u32) -> u32 {
    sheet.key() ^ tag.wrapping_mul(0x9E37_79B9)
}
