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

/// A part of a rectangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block {
    pub size: [u8; 2],
    /// Of the rectangle's outermost pixels, of those just inside them, and of the rest.
    pub inks: [u8; 3],
    /// Whether its left, top, right and bottom are the rectangle's.
    pub sides: [bool; 4],
    pub rounded: bool,
}

impl Block {
    pub fn hash(&self) -> u32 {
        let sides = u32::from_le_bytes(self.sides.map(u8::from));
        u32::from_le_bytes([self.size[0], self.size[1], self.inks[0], self.inks[2]]) ^ sides << 7
    }

    fn paint(&self, bitmap: &mut Bitmap<'_>) {
        let [width, height] = self.size.map(i32::from);
        let [left, top, right, bottom] = self.sides.map(i32::from);
        let [outer, inner, rest] = self.inks.map(|ink| u32::from(ink) * 0x1111_1111);
        for column in 0..bitmap.columns {
            let [all, second, third] =
                [0, 1, 2].map(|ring| Bitmap::mask(column, ring * left, width - ring * right));
            let edge = outer & if self.rounded { second } else { all };
            let next = outer & all & !second | inner & second;
            let middle = next & !third | rest & third;
            for y in 0..height {
                bitmap.words[Bitmap::row(bitmap.columns, y as usize) + 8 * column] = match y {
                    _ if y >= 2 * top && y < height - 2 * bottom => middle,
                    _ if y >= top && y < height - bottom => next,
                    _ => edge,
                };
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
