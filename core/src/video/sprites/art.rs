//! What the tiles of a hardware sprite can show, and how each kind is made.

use super::entry::Format;
use super::font::Word;
use super::resize::Resized;
use super::sheet::{Piece, Sheet};
use crate::assets::{Cache, Pack, SpriteId};

/// All that is needed to make the tiles, now or again after they have been evicted.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Art {
    Nothing,
    /// As it is in the pack.
    Piece {
        sheet: SpriteId,
        number: u16,
    },
    Resized(Resized),
    Word(Word),
    Block(Block),
}

impl Art {
    /// Puts its tiles in the staging memory, and returns their place.
    #[inline(never)]
    pub fn stage(&self, format: Format, pack: &Pack, cache: &mut Cache) -> Option<u32> {
        match *self {
            Self::Nothing => None,
            Self::Piece { sheet, number } => {
                let sheet = Sheet::open(pack, sheet)?;
                let blob = sheet.blob(Piece(sheet.pieces.get(usize::from(number))?))?;
                Some(cache.require(blob)?.source())
            }
            Self::Resized(resized) => resized.stage(format, pack, cache),
            Self::Word(word) => {
                let (source, mut bitmap) = Bitmap::blank(format, cache)?;
                word.paint(pack, &mut bitmap).map(|()| source)
            }
            Self::Block(block) => {
                let (source, mut bitmap) = Bitmap::blank(format, cache)?;
                block.paint(&mut bitmap);
                Some(source)
            }
        }
    }
}

/// A part of a rectangle. All that there is to say of it fits its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block(u32);

impl Block {
    const WIDTH: u32 = 2;
    const HEIGHT: u32 = 8;
    const SIDES: u32 = 13;
    const INKS: u32 = 17;
    const ROUNDED: u32 = 1 << 29;

    /// The inks are of the rectangle's outermost pixels, of those just inside them, and of the rest.
    #[inline]
    pub const fn new([outer, inner, rest]: [u8; 3], rounded: bool) -> Self {
        let inks = outer as u32 | (inner as u32) << 4 | (rest as u32) << 8;
        Self(inks << Self::INKS | if rounded { Self::ROUNDED } else { 0 })
    }

    /// Up to 64×32. `sides` has a bit for each of its left, top, right and bottom that is the
    /// rectangle's.
    #[inline]
    pub const fn shaped(self, width: i32, height: i32, sides: u32) -> Self {
        let size = (width as u32 - 1) << Self::WIDTH | (height as u32 - 1) << Self::HEIGHT;
        Self(self.0 | size | sides << Self::SIDES)
    }

    /// No piece's key and no hash ends in these two bits.
    pub const fn key(self) -> u32 {
        self.0 | 3
    }

    const fn size(self) -> [i32; 2] {
        [(self.0 >> Self::WIDTH & 63) as i32 + 1, (self.0 >> Self::HEIGHT & 31) as i32 + 1]
    }

    #[inline]
    pub const fn format(self) -> Format {
        Format::holding(self.size()[0], self.size()[1])
    }

    #[inline(never)]
    fn paint(self, bitmap: &mut Bitmap<'_>) {
        let ([width, height], columns) = (self.size(), bitmap.columns);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|it| (self.0 >> (Self::SIDES + it) & 1) as i32);
        let [outer, inner, rest] =
            [0, 4, 8].map(|it| (self.0 >> (Self::INKS + it) & 15) * 0x1111_1111);
        let height = height as usize;
        for column in 0..(width as usize).div_ceil(8) {
            let all = Bitmap::mask(column, 0, width);
            let second = Bitmap::mask(column, left, width - right);
            let third = Bitmap::mask(column, 2 * left, width - 2 * right);
            let edge = outer & if self.0 & Self::ROUNDED != 0 { second } else { all };
            let next = outer & all & !second | inner & second;
            let middle = next & !third | rest & third;

            let words = &mut bitmap.words[8 * column..];
            if middle != 0 {
                for y in (0..height).step_by(8) {
                    words[y * columns..][..(height - y).min(8)].fill(middle);
                }
            }
            let (near, far) = (1.min(height - 1), height.saturating_sub(2));
            for (side, y, word) in
                [(top, near, next), (bottom, far, next), (top, 0, edge), (bottom, height - 1, edge)]
            {
                if side != 0 {
                    words[Bitmap::row(columns, y)] = word;
                }
            }
        }
    }
}

/// Tiles of 16 colours in rows, as one sprite has them. A word is eight pixels, left in the low bits.
pub(super) struct Bitmap<'a> {
    pub words: &'a mut [u32],
    /// Its width, in tiles.
    pub columns: usize,
}

impl<'a> Bitmap<'a> {
    /// A clear one in the staging memory, and its place.
    pub fn blank(format: Format, cache: &'a mut Cache) -> Option<(u32, Self)> {
        let (source, halfwords) = cache.scratch(format.tiles() * 16)?;
        let words: &mut [u32] = bytemuck::try_cast_slice_mut(halfwords).ok()?;
        words.fill(0);
        Some((source, Self { words, columns: format.width() as usize / 8 }))
    }

    /// The first word of a row of pixels. Its others follow eight apart.
    #[inline(always)]
    pub const fn row(columns: usize, y: usize) -> usize {
        (y & !7) * columns + (y & 7)
    }

    /// The bits of a column's words that hold the pixels from `left` up to `right`.
    fn mask(column: usize, left: i32, right: i32) -> u32 {
        let from = |x: i32| u32::MAX.unbounded_shl(4 * (x - 8 * column as i32).clamp(0, 8) as u32);
        from(left) & !from(right)
    }

    /// Clears all but a window, given as its left, top, right and bottom.
    pub fn crop(&mut self, [left, top, right, bottom]: [u8; 4]) {
        for column in 0..self.columns {
            let mask = Self::mask(column, left.into(), right.into());
            for y in 0..self.words.len() / self.columns {
                let inside = (top..bottom).contains(&(y as u8));
                self.words[Self::row(self.columns, y) + 8 * column] &=
                    if inside { mask } else { 0 };
            }
        }
    }
}
