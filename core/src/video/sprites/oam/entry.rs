//! The bits of one OAM entry, and the template that one is made from.

use crate::video::frame::{OAM_ENTRIES, OamEntry};
use crate::video::sprites::format::Format;
use crate::video::sprites::sprite::SpriteStyle;
use crate::video::{HEIGHT, WIDTH};

/// What the hardware spends on an entry that is not on the scanline.
pub const SKIP_CYCLES: u16 = 2;

/// One hardware sprite (an OBJ), as two words.
///
/// An entry's fourth halfword belongs to the affine matrices, which are written last. Until then it
/// holds the engine's notes, as a second array in slow memory would cost time:
///
/// | Bits of `attr2` | Note |
/// |---|---|
/// | 16-23 | its slot in the tile cache |
/// | 24-28 | its dynamic palette, or 0 for the slot's own |
/// | 29 | [`JOINED`](Self::JOINED) |
/// | 30-31 | its importance |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Entry {
    /// Attributes 0 and 1: position, format and flags.
    pub attr01: u32,
    /// Attribute 2 (tile, priority and palette bank), then the notes.
    pub attr2: u32,
}

impl Entry {
    pub const ZERO: Self = Self { attr01: 0, attr2: 0 };
    pub const HIDDEN: Self = Self { attr01: Self::DOUBLED, attr2: 0 };

    pub const AFFINE: u32 = 1 << 8;
    /// Doubles the box of an affine sprite, and hides any other.
    pub const DOUBLED: u32 = 1 << 9;
    pub const TRANSLUCENT: u32 = 1 << 10;
    /// It is not shown, and its shape is a window.
    pub const MASK: u32 = 1 << 11;
    /// The mosaic bit, borrowed to say that its tiles or colours are not in video memory yet.
    pub const PENDING: u32 = 1 << 12;
    /// The bit for 256 colours, borrowed to say that it shows the second half of its slot's tiles.
    pub const SECOND_HALF: u32 = 1 << 13;
    /// The bits that say how it is blended, and whether it is pending.
    pub const MODE: u32 = 7 << 10;
    const FORMAT: u32 = 3 << 14 | 3 << 30;
    pub const MATRIX: u32 = 25;
    const FLIPS: u32 = 28;

    const TILE_AND_BANK: u32 = 0xF3FF;
    const PRIORITY: u32 = 10;
    const BANK: u32 = 12;
    const SLOT: u32 = 16;
    const DYNAMIC_PALETTE: u32 = 24;
    /// It belongs to the sprite of the entry before it, and is kept or dropped with it.
    pub const JOINED: u32 = 1 << 29;
    const IMPORTANCE: u32 = 30;
    /// In [`presence`](Self::presence), the bit of the lowest importance.
    pub const IMPORTANCE_PRESENT: u32 = 1 << 4;

    /// With no position, tiles or colours. `dynamic_palette` is 0 for the slot's own palette.
    #[inline(always)]
    pub const fn new(format: Format, style: SpriteStyle, slot: u8, dynamic_palette: u8) -> Self {
        let flips = style.0 & (SpriteStyle::MIRRORED | SpriteStyle::UPSIDE_DOWN);
        let blend = if style.has(SpriteStyle::TRANSLUCENT) { Self::TRANSLUCENT } else { 0 };
        Self {
            attr01: Self::format_bits(format) | flips << Self::FLIPS | blend,
            attr2: style.priority() << Self::PRIORITY
                | (slot as u32) << Self::SLOT
                | (dynamic_palette as u32) << Self::DYNAMIC_PALETTE
                | style.importance() << Self::IMPORTANCE,
        }
    }

    #[inline(always)]
    const fn format_bits(Format(format): Format) -> u32 {
        (format as u32) >> 2 << 14 | (format as u32) << 30
    }

    /// The same memory as the frame's entries.
    #[allow(unsafe_code)]
    pub fn view(entries: &mut [OamEntry; OAM_ENTRIES]) -> &mut [Self; OAM_ENTRIES] {
        const { assert!(size_of::<Self>() == size_of::<OamEntry>() && align_of::<OamEntry>() == 4) };
        // SAFETY: both types are the hardware's eight bytes, aligned alike, with no padding, and any
        // bits are valid for either. The `gba` crate's setters do not inline into a kernel.
        unsafe { &mut *core::ptr::from_mut(entries).cast() }
    }

    /// The reverse of [`view`](Self::view).
    #[allow(unsafe_code)]
    pub fn view_as_oam(entries: &mut [Self; OAM_ENTRIES]) -> &mut [OamEntry; OAM_ENTRIES] {
        // SAFETY: as in `view`.
        unsafe { &mut *core::ptr::from_mut(entries).cast() }
    }

    /// With the tile and the palette bank filled in.
    #[inline(always)]
    pub const fn loaded(self, tile: u16, bank: u8) -> Self {
        Self {
            attr01: self.attr01 & !Self::PENDING,
            attr2: self.attr2 & !Self::TILE_AND_BANK | tile as u32 | (bank as u32) << Self::BANK,
        }
    }

    /// Loaded if both are in video memory, and else marked as waiting for them.
    #[inline(always)]
    pub const fn loaded_or_pending(self, tile: Option<u16>, bank: Option<u8>) -> Self {
        match (tile, bank) {
            (Some(tile), Some(bank)) => self.loaded(tile, bank),
            _ => Self { attr01: self.attr01 | Self::PENDING, ..self },
        }
    }

    /// With the tiles and colours of another of the same format.
    #[inline(always)]
    pub const fn with_image_of(self, other: Self) -> Self {
        Self { attr01: self.attr01 & !Self::PENDING | other.attr01 & Self::PENDING, ..other }
    }

    /// With the top-left corner of its box filled in.
    #[inline(always)]
    pub const fn at(self, x: i32, y: i32) -> Self {
        Self { attr01: self.attr01 | (y & 0xFF) as u32 | ((x & 0x1FF) as u32) << 16, ..self }
    }

    /// Showing only the top or the bottom half of an image that is 64 pixels high.
    pub const fn half(self, second: bool) -> Self {
        let format = Self::format_bits(Format::holding(self.format().width(), 32));
        let second = if second { Self::SECOND_HALF } else { 0 };
        Self { attr01: self.attr01 & !Self::FORMAT | format | second, ..self }
    }

    /// Drawn through a matrix, which does any flipping too.
    #[inline(always)]
    pub const fn affine(self, matrix: usize, doubled: bool) -> Self {
        let attr01 = self.with_matrix(matrix).attr01;
        Self { attr01: attr01 | Self::AFFINE | if doubled { Self::DOUBLED } else { 0 }, ..self }
    }

    #[inline(always)]
    pub const fn with_matrix(self, matrix: usize) -> Self {
        Self {
            attr01: self.attr01 & !(31 << Self::MATRIX) | (matrix as u32) << Self::MATRIX,
            ..self
        }
    }

    /// Without its matrix or its position, and with these flips.
    pub const fn flipped(self, flips: [bool; 2]) -> Self {
        let attr01 = self.attr01 & 0xC000_FC00;
        Self { attr01: attr01 | (flips[0] as u32 | (flips[1] as u32) << 1) << Self::FLIPS, ..self }
    }

    #[inline(always)]
    pub const fn format(self) -> Format {
        Format((self.attr01 >> 12 & 12 | self.attr01 >> 30) as u8)
    }

    /// The size of the box that it is drawn in.
    #[inline(always)]
    pub const fn extent(self) -> [i32; 2] {
        let doubling = (self.attr01 & Self::DOUBLED != 0) as u32;
        [self.format().width() << doubling, self.format().height() << doubling]
    }

    /// The top-left corner of that box, for an entry that is on the screen.
    #[inline(always)]
    pub const fn corner(self) -> [i32; 2] {
        let y = (self.attr01 & 0xFF) as i32;
        [(self.attr01 << 7) as i32 >> 23, if y + self.extent()[1] > 256 { y - 256 } else { y }]
    }

    /// The cycles that it takes on each scanline of its box, beyond [`SKIP_CYCLES`].
    #[inline(always)]
    pub const fn cycles(self) -> u16 {
        let width = self.extent()[0] as u16;
        if self.attr01 & Self::AFFINE != 0 {
            Self::affine_cycles(width)
        } else {
            width - SKIP_CYCLES
        }
    }

    /// The same, for one that has a matrix and a box of this width.
    #[inline(always)]
    pub const fn affine_cycles(width: u16) -> u16 {
        10 + 2 * width - SKIP_CYCLES
    }

    pub const fn matrix(self) -> Option<usize> {
        if self.attr01 & Self::AFFINE == 0 {
            return None;
        }
        Some((self.attr01 >> Self::MATRIX & 31) as usize)
    }

    #[inline(always)]
    pub const fn priority(self) -> u32 {
        self.attr2 >> Self::PRIORITY & 3
    }

    #[inline(always)]
    pub const fn slot(self) -> u8 {
        (self.attr2 >> Self::SLOT) as u8
    }

    #[inline(always)]
    pub const fn dynamic_palette(self) -> u8 {
        (self.attr2 >> Self::DYNAMIC_PALETTE & 31) as u8
    }

    #[inline(always)]
    pub const fn importance(self) -> u32 {
        self.attr2 >> Self::IMPORTANCE
    }

    /// One of bits 0-3 for its priority, and one of bits 4-6 for its importance. ORed together, these
    /// say what a list holds.
    #[inline(always)]
    pub const fn presence(self) -> u32 {
        1 << self.priority() | Self::IMPORTANCE_PRESENT << self.importance()
    }

    pub const fn is_joined(self) -> bool {
        self.attr2 & Self::JOINED != 0
    }
}

/// An entry that lacks only a position, with all that placing it needs already worked out.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct OamTemplate {
    pub entry: Entry,
    /// From the point that it is placed at to the corner of its box.
    pub offset: [i32; 2],
    pub cycles: u16,
    pub height: u8,
    pub width: u8,
}

impl OamTemplate {
    pub const ZERO: Self =
        Self { entry: Entry::ZERO, offset: [0; 2], cycles: 0, height: 0, width: 0 };
    /// It is nowhere near the screen, wherever it is placed.
    pub const BLANK: Self = Self { offset: [1 << 30; 2], ..Self::ZERO };

    #[inline(always)]
    pub const fn new(entry: Entry, offset: [i32; 2]) -> Self {
        let [width, height] = entry.extent();
        Self { entry, offset, cycles: entry.cycles(), height: height as u8, width: width as u8 }
    }

    /// The same, for an entry with no matrix whose format is at hand.
    #[inline(always)]
    pub const fn plain(entry: Entry, format: Format, offset: [i32; 2]) -> Self {
        let (width, height) = (format.width() as u8, format.height() as u8);
        Self { entry, offset, cycles: width as u16 - SKIP_CYCLES, height, width }
    }

    /// Whether its box is so tall that it could be on both the top and the bottom of the screen.
    #[inline(always)]
    pub const fn may_wrap(&self) -> bool {
        self.height as i32 > 256 - HEIGHT
    }

    /// Whether a box that shows, placed at a row, has a `y` that could mean either. The hardware
    /// then draws it at the top of the screen, and mGBA 0.10 in both places.
    #[inline(always)]
    pub const fn wraps(&self, y: i32) -> bool {
        self.may_wrap() && matches!((y + self.offset[1]) & 0xFF, 128..HEIGHT)
    }

    /// Whether its box is on the screen when it is placed at a pixel.
    #[inline(always)]
    pub const fn shows(&self, [x, y]: [i32; 2]) -> bool {
        let (left, top) = (x + self.offset[0], y + self.offset[1]);
        left < WIDTH && top < HEIGHT && left + self.width as i32 > 0 && top + self.height as i32 > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bits_are_where_the_gba_crate_has_them() {
        for format in (0..12).map(Format::from_bits) {
            let style = SpriteStyle(SpriteStyle::PLAIN.0 | SpriteStyle::MIRRORED);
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
