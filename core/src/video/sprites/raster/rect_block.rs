//! Paints one hardware sprite's part of a flat or bordered rectangle.

use super::bitmap::Bitmap;
use crate::assets::Cache;
use crate::video::sprites::format::Format;

/// Its size, borders and colours, packed into one word that is also its key in the tile cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RectBlock(u32);

impl RectBlock {
    const WIDTH: u32 = 2;
    const HEIGHT: u32 = 8;
    const SIDES: u32 = 13;
    const COLOURS: u32 = 17;
    const ROUNDED: u32 = 1 << 29;

    /// Takes the palette indices of the rectangle's outermost pixels, of those just inside them, and
    /// of the rest.
    #[inline]
    pub const fn new([outer, inner, rest]: [u8; 3], rounded: bool) -> Self {
        let colours = outer as u32 | (inner as u32) << 4 | (rest as u32) << 8;
        Self(colours << Self::COLOURS | if rounded { Self::ROUNDED } else { 0 })
    }

    /// Up to 64×32. Bits 0-3 of `sides` say whether its left, top, right and bottom have a border.
    #[inline]
    pub const fn shaped(self, width: i32, height: i32, sides: u32) -> Self {
        let size = (width as u32 - 1) << Self::WIDTH | (height as u32 - 1) << Self::HEIGHT;
        Self(self.0 | size | sides << Self::SIDES)
    }

    /// The low two bits keep it apart from a piece's key and from a hashed one.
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

    /// Paints it in the staging memory, and returns its place there.
    pub fn stage(self, format: Format, cache: &mut Cache) -> Option<u32> {
        let (place, mut bitmap) = Bitmap::blank(format, cache)?;
        self.paint(&mut bitmap);
        Some(place)
    }

    #[inline(never)]
    fn paint(self, bitmap: &mut Bitmap<'_>) {
        let ([width, height], columns) = (self.size(), bitmap.columns);
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|it| (self.0 >> (Self::SIDES + it) & 1) as i32);
        let [outer, inner, rest] =
            [0, 4, 8].map(|it| (self.0 >> (Self::COLOURS + it) & 15) * 0x1111_1111);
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
                // Whole tiles apart, as a fill of a known length needs no loop.
                let tiles = words.as_chunks_mut::<8>().0;
                (0..height / 8).for_each(|row| tiles[row * columns] = [middle; 8]);
                if let Some(last) = tiles.get_mut(height / 8 * columns) {
                    last[..height % 8].fill(middle);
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
