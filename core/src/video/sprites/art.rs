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
    /// A rectangle of one colour, or its edge.
    Block {
        size: [u8; 2],
        ink: u8,
        hollow: bool,
    },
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
            Self::Block { size, ink, hollow } => {
                let (source, mut bitmap) = Bitmap::blank(format, cache)?;
                bitmap.block(size.map(i32::from), ink, hollow);
                Some(source)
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

    fn block(&mut self, [width, height]: [i32; 2], ink: u8, hollow: bool) {
        let (pixels, last) = (u32::from(ink) * 0x1111_1111, height as usize - 1);
        for column in 0..self.columns {
            let edge = pixels & Self::mask(column, 0, width);
            let middle = if hollow { edge & !Self::mask(column, 1, width - 1) } else { edge };
            for tile in self.words.as_chunks_mut::<8>().0[column..].iter_mut().step_by(self.columns)
            {
                *tile = [middle; 8];
            }
            self.words[8 * column] = edge;
            self.words[Self::row(self.columns, last) + 8 * column] = edge;
            for y in last + 1..self.words.len() / self.columns {
                self.words[Self::row(self.columns, y) + 8 * column] = 0;
            }
        }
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
