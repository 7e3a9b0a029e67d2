//! Paints the few glyphs of a line of text that share one hardware sprite.

use destructure_macros::kernel;

use super::bitmap::Bitmap;
use crate::assets::{AssetId, Cache, FontId, Pack};
use crate::video::sprites::font::Font;
use crate::video::sprites::format::Format;

/// Up to [`GLYPHS`](Self::GLYPHS) glyphs, within [`WIDTH`](Self::WIDTH) pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GlyphRun {
    pub font: FontId,
    /// Their numbers.
    pub glyphs: [u16; Self::GLYPHS],
    /// The left, top, right and bottom of what shows.
    pub window: [u8; 4],
}

impl GlyphRun {
    pub const GLYPHS: usize = 8;
    pub const WIDTH: i32 = 32;
    const UNCLIPPED: [u8; 4] = [0, 0, 64, 64];

    #[inline]
    pub const fn new(font: FontId, first: u16) -> Self {
        let mut glyphs = [0; Self::GLYPHS];
        glyphs[0] = first;
        Self { font, glyphs, window: Self::UNCLIPPED }
    }

    pub fn hash(&self) -> u32 {
        let start = self.font.key() ^ u32::from_le_bytes(self.window);
        self.glyphs.iter().fold(start, |hash, &glyph| hash.rotate_left(5) ^ u32::from(glyph))
    }

    /// Paints it in the staging memory, and returns its place there.
    pub fn stage(&self, format: Format, pack: &Pack, cache: &mut Cache) -> Option<u32> {
        let (place, mut bitmap) = Bitmap::blank(format, cache)?;
        let font = Font::open(pack, self.font)?;
        let height = font.height as usize;
        let mut pen = 0;
        for glyph in self.glyphs.map(|number| font.numbered(number)) {
            if glyph.has_ink() {
                let width = (glyph.advance() - font.spacing).max(0) as usize;
                for strip in 0..width.div_ceil(8).min(font.strips()) {
                    let rows = font.rows.get((glyph.place() * font.strips() + strip) * height..)?;
                    blit(bitmap.words, bitmap.columns, pen + 8 * strip, rows.get(..height)?);
                }
            }
            pen += glyph.advance() as usize;
        }
        if self.window != Self::UNCLIPPED {
            bitmap.crop(self.window);
        }
        Some(place)
    }
}

/// Adds a strip of eight pixels across to a bitmap, with its left edge at `x`.
#[kernel(paint)]
fn blit(words: &mut [u32], columns: usize, x: usize, rows: &[u32]) {
    let shift = 4 * (x % 8) as u32;
    let mut y = 0;
    while y < rows.len() {
        let (pixels, at) = (rows[y], Bitmap::row(columns, y) + (x & !7));
        if pixels != 0 && at < words.len() {
            words[at] |= pixels << shift;
            let spill = pixels >> 1 >> (31 - shift);
            if spill != 0 && at + 8 < words.len() {
                words[at + 8] |= spill;
            }
        }
        y += 1;
    }
}
