//! An entry of the object attribute memory, as two words.

use super::scanlines::PASSING;
use super::sprite::Style;
use crate::video::frame::{OAM_ENTRIES, OamEntry};

/// One of the hardware's twelve sprite sizes: its shape times four, plus its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub struct Format(u8);

#[doc(hidden)]
impl Format {
    /// The base-2 logarithms of the widths and of the heights in tiles, two bits for each format.
    const WIDTHS: u32 = 0b10_01_00_00_11_10_10_01_11_10_01_00;
    const HEIGHTS: u32 = 0b11_10_10_01_10_01_00_00_11_10_01_00;

    /// Any byte will do: those that the hardware lacks are 8×8.
    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(if bits < 12 { bits } else { 0 })
    }

    pub const fn to_bits(self) -> u8 {
        self.0
    }

    /// The smallest that holds so many pixels, which are at most 64 each way.
    pub const fn holding(width: i32, height: i32) -> Self {
        const BY_HEIGHT_AND_WIDTH: [[u8; 4]; 4] =
            [[0, 4, 5, 7], [8, 1, 6, 7], [9, 10, 2, 7], [11, 11, 11, 3]];
        const fn class(pixels: i32) -> usize {
            (pixels > 8) as usize + (pixels > 16) as usize + (pixels > 32) as usize
        }
        Self(BY_HEIGHT_AND_WIDTH[class(height)][class(width)])
    }

    #[inline(always)]
    pub const fn width(self) -> i32 {
        8 << (Self::WIDTHS >> (2 * self.0) & 3)
    }

    #[inline(always)]
    pub const fn height(self) -> i32 {
        8 << (Self::HEIGHTS >> (2 * self.0) & 3)
    }

    pub const fn tiles(self) -> usize {
        (self.width() * self.height()) as usize / 64
    }
}

/// Until a frame is finished, the halfword that belongs to the affine matrices holds notes on where
/// the entry came from. That saves the time that a second array in slow memory would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Entry {
    /// Attributes 0 and 1: position, format and flags.
    pub place: u32,
    /// Attribute 2 (tile, priority and palette bank), then the notes.
    pub look: u32,
}

impl Entry {
    pub const HIDDEN: Self = Self { place: Self::DOUBLED, look: 0 };

    pub const AFFINE: u32 = 1 << 8;
    /// An affine sprite may spread over twice its size. Any other is hidden.
    pub const DOUBLED: u32 = 1 << 9;
    pub const TRANSLUCENT: u32 = 1 << 10;
    /// The mosaic bit, borrowed to say that its tiles or colours are not in video memory yet.
    pub const PENDING: u32 = 1 << 12;
    pub const MATRIX: u32 = 25;
    const FLIPS: u32 = 28;

    const TILE_AND_BANK: u32 = 0xF3FF;
    const PRIORITY: u32 = 10;
    const BANK: u32 = 12;
    const SLOT: u32 = 16;
    const MIXED: u32 = 24;
    /// It belongs to the sprite of the entry before it, and is kept or dropped with it.
    pub const JOINED: u32 = 1 << 29;
    const RANK: u32 = 30;
    /// Among its marks, the bit of the lowest rank.
    pub const RANK_MARK: u32 = 1 << 4;

    /// With no position, tiles or colours. `mixed` is 0 for the slot's own palette.
    #[inline(always)]
    pub const fn new(format: Format, style: Style, slot: u8, mixed: u8) -> Self {
        let format = format.0 as u32;
        let flips = style.0 & (Style::MIRRORED | Style::UPSIDE_DOWN);
        let blend = if style.has(Style::TRANSLUCENT) { Self::TRANSLUCENT } else { 0 };
        Self {
            place: format >> 2 << 14 | format << 30 | flips << Self::FLIPS | blend,
            look: style.priority() << Self::PRIORITY
                | (slot as u32) << Self::SLOT
                | (mixed as u32) << Self::MIXED
                | style.rank() << Self::RANK,
        }
    }

    /// The same memory as the frame's entries.
    #[allow(unsafe_code)]
    pub fn view(entries: &mut [OamEntry; OAM_ENTRIES]) -> &mut [Self; OAM_ENTRIES] {
        const { assert!(size_of::<Self>() == size_of::<OamEntry>() && align_of::<OamEntry>() == 4) };
        // SAFETY: both types are the hardware's eight bytes, aligned alike, with no padding, and any
        // bits are valid for either. The `gba` crate's setters do not inline into a kernel.
        unsafe { &mut *core::ptr::from_mut(entries).cast() }
    }

    /// With the tile and the palette bank filled in.
    #[inline(always)]
    pub const fn loaded(self, tile: u16, bank: u8) -> Self {
        Self {
            place: self.place & !Self::PENDING,
            look: self.look & !Self::TILE_AND_BANK | tile as u32 | (bank as u32) << Self::BANK,
        }
    }

    /// Loaded if both are in video memory, and else marked as waiting for them.
    #[inline(always)]
    pub const fn housed(self, tile: Option<u16>, bank: Option<u8>) -> Self {
        match (tile, bank) {
            (Some(tile), Some(bank)) => self.loaded(tile, bank),
            _ => Self { place: self.place | Self::PENDING, ..self },
        }
    }

    /// With the top-left corner of its box filled in.
    #[inline(always)]
    pub const fn at(self, x: i32, y: i32) -> Self {
        Self { place: self.place | (y & 0xFF) as u32 | ((x & 0x1FF) as u32) << 16, ..self }
    }

    /// Drawn through a matrix, which does any flipping too.
    pub const fn through(self, matrix: usize, doubled: bool) -> Self {
        let place = self.with_matrix(matrix).place;
        Self { place: place | Self::AFFINE | if doubled { Self::DOUBLED } else { 0 }, ..self }
    }

    #[inline(always)]
    pub const fn with_matrix(self, matrix: usize) -> Self {
        Self { place: self.place & !(31 << Self::MATRIX) | (matrix as u32) << Self::MATRIX, ..self }
    }

    /// Without its matrix or its position, and with these flips.
    pub const fn straightened(self, flips: [bool; 2]) -> Self {
        let place = self.place & 0xC000_FC00;
        Self { place: place | (flips[0] as u32 | (flips[1] as u32) << 1) << Self::FLIPS, ..self }
    }

    #[inline(always)]
    pub const fn format(self) -> Format {
        Format((self.place >> 12 & 12 | self.place >> 30) as u8)
    }

    /// The size of the box that it is drawn in.
    #[inline(always)]
    pub const fn extent(self) -> [i32; 2] {
        let doubling = (self.place & Self::DOUBLED != 0) as u32;
        [self.format().width() << doubling, self.format().height() << doubling]
    }

    /// The top-left corner of that box, for an entry that is on the screen.
    #[inline(always)]
    pub const fn corner(self) -> [i32; 2] {
        let y = (self.place & 0xFF) as i32;
        [(self.place << 7) as i32 >> 23, if y + self.extent()[1] > 256 { y - 256 } else { y }]
    }

    /// The cycles that it takes on each scanline of its box, beyond those of passing over it.
    #[inline(always)]
    pub const fn cost(self) -> u16 {
        let width = self.extent()[0] as u16;
        (if self.place & Self::AFFINE != 0 { 10 + 2 * width } else { width }) - PASSING
    }

    pub const fn matrix(self) -> Option<usize> {
        if self.place & Self::AFFINE == 0 {
            return None;
        }
        Some((self.place >> Self::MATRIX & 31) as usize)
    }

    #[inline(always)]
    pub const fn priority(self) -> u32 {
        self.look >> Self::PRIORITY & 3
    }

    #[inline(always)]
    pub const fn slot(self) -> u8 {
        (self.look >> Self::SLOT) as u8
    }

    pub const fn mixed(self) -> u8 {
        (self.look >> Self::MIXED & 31) as u8
    }

    #[inline(always)]
    pub const fn rank(self) -> u32 {
        self.look >> Self::RANK
    }

    /// A bit for its priority, and above those one for its rank.
    #[inline(always)]
    pub const fn marks(self) -> u32 {
        1 << self.priority() | Self::RANK_MARK << self.rank()
    }

    pub const fn is_joined(self) -> bool {
        self.look & Self::JOINED != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bits_are_where_the_gba_crate_has_them() {
        for format in (0..12).map(Format::from_bits) {
            let style = Style(Style::PLAIN.0 | Style::MIRRORED);
            let entry = Entry::new(format, style, 255, 31).loaded(1000, 9).at(-3, -5);
            let mut oam = [OamEntry::default(); OAM_ENTRIES];
            Entry::view(&mut oam)[0] = entry;
            let OamEntry { attr0, attr1, attr2, .. } = oam[0];

            assert_eq!(oam[0].size(), (format.width(), format.height()));
            assert_eq!(Format::holding(format.width(), format.height() - 1), format);
            assert_eq!(
                (attr1.x(), attr0.y(), attr1.hflip(), attr1.vflip()),
                (509, 251, true, false)
            );
            assert_eq!((attr2.tile_id(), attr2.priority(), attr2.palbank()), (1000, 1, 9));
            assert_eq!((entry.format(), entry.corner()), (format, [-3, -5]));
        }
    }
}
