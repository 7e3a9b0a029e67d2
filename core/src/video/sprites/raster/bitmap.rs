//! An image to paint on, laid out as a hardware sprite's tiles.

use crate::assets::Cache;
use crate::video::sprites::format::Format;

/// 4 bpp tiles in one-dimensional mapping. A word is eight pixels, the leftmost in the low bits.
pub struct Bitmap<'a> {
    pub words: &'a mut [u32],
    /// Its width, in tiles.
    pub columns: usize,
}

impl<'a> Bitmap<'a> {
    /// One in the first of some words, which must be enough.
    pub fn over(words: &'a mut [u32], format: Format) -> Self {
        Self { words: &mut words[..8 * format.tiles()], columns: format.width() as usize / 8 }
    }

    /// One with whatever the staging memory held, and its place there.
    #[inline]
    pub fn unpainted(format: Format, cache: &'a mut Cache) -> Option<(u32, Self)> {
        let (source, halfwords) = cache.scratch(format.tiles() * 16)?;
        let words: &mut [u32] = bytemuck::try_cast_slice_mut(halfwords).ok()?;
        Some((source, Self { words, columns: format.width() as usize / 8 }))
    }

    /// A transparent one, and its place in the staging memory.
    pub fn blank(format: Format, cache: &'a mut Cache) -> Option<(u32, Self)> {
        let (source, bitmap) = Self::unpainted(format, cache)?;
        bitmap.words.fill(0);
        Some((source, bitmap))
    }

    /// The first word of a row of pixels. Its others follow eight apart.
    #[inline(always)]
    pub const fn row(columns: usize, y: usize) -> usize {
        (y & !7) * columns + (y & 7)
    }

    /// The bits of a column's words that hold the pixels from `left` up to `right`.
    pub fn mask(column: usize, left: i32, right: i32) -> u32 {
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
