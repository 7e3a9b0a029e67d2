//! Font records, read in place, and the painting of their glyphs.

use destructure_macros::kernel;

use super::art::Bitmap;
use super::palettes::Colours;
use crate::assets::{AssetId, FontId, Pack};
use crate::state::Reader;

/// A glyph's number in the low ten bits, and how far it moves the pen in the other six.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Glyph(u16);

impl Glyph {
    #[inline(always)]
    pub const fn advance(self) -> i32 {
        self.0 as i32 >> 10
    }

    /// Glyph 0 has no ink.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0 as usize & 0x3FF
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Font {
    pub id: FontId,
    pub height: i32,
    /// From the top of one line to the top of the next.
    pub line_height: i32,
    /// Clear pixels that end each glyph's advance.
    pub spacing: i32,
    pub colours: &'static Colours,
    latin: &'static [u16; 256],
    /// Every other character and its glyph, sorted.
    others: &'static [[u32; 2]],
    /// For each glyph, strips of eight pixels across from left to right: a word for each row.
    rows: &'static [u32],
    strips: usize,
}

impl Font {
    pub fn open(pack: &Pack, id: FontId) -> Option<Self> {
        let mut record = Reader::new(pack.record(id)?);
        let &[metrics, others, words] = record.slice::<u32>(3).ok()? else { return None };
        let [height, line_height, spacing, strips] = metrics.to_le_bytes();
        (1..=32).contains(&height).then_some(Self {
            id,
            height: height.into(),
            line_height: line_height.into(),
            spacing: spacing.into(),
            colours: record.slice(16).ok()?.try_into().ok()?,
            latin: record.slice(256).ok()?.try_into().ok()?,
            others: record.slice(others as usize).ok()?,
            rows: record.slice(words as usize).ok()?,
            strips: strips.into(),
        })
    }

    /// A character that the font lacks shows as its question mark.
    #[inline(always)]
    pub fn glyph(&self, character: char) -> Glyph {
        match self.latin.get(character as usize) {
            Some(&glyph) => Glyph(glyph),
            None => self.other(character),
        }
    }

    #[cold]
    fn other(&self, character: char) -> Glyph {
        match self.others.binary_search_by_key(&character.into(), |it| it[0]) {
            Ok(at) => Glyph(self.others[at][1] as u16),
            Err(_) => Glyph(self.latin[usize::from(b'?')]),
        }
    }
}

/// The glyphs that share one hardware sprite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Word {
    pub font: FontId,
    pub glyphs: [Glyph; Self::GLYPHS],
    /// The left, top, right and bottom of what shows.
    pub window: [u8; 4],
}

impl Word {
    pub const GLYPHS: usize = 8;
    pub const WIDTH: i32 = 32;
    const UNCLIPPED: [u8; 4] = [0, 0, 64, 64];

    #[inline]
    pub const fn new(font: FontId, first: Glyph) -> Self {
        let mut glyphs = [Glyph(0); Self::GLYPHS];
        glyphs[0] = first;
        Self { font, glyphs, window: Self::UNCLIPPED }
    }

    pub(super) fn hash(&self) -> u32 {
        let start = self.font.key() ^ u32::from_le_bytes(self.window);
        self.glyphs.iter().fold(start, |hash, glyph| hash.rotate_left(5) ^ u32::from(glyph.0))
    }

    pub(super) fn paint(&self, pack: &Pack, bitmap: &mut Bitmap<'_>) -> Option<()> {
        let font = Font::open(pack, self.font)?;
        let height = font.height as usize;
        let mut pen = 0;
        for glyph in self.glyphs {
            let ink = (glyph.advance() - font.spacing).max(0) as usize;
            if let Some(number) = glyph.number().checked_sub(1) {
                for strip in 0..ink.div_ceil(8).min(font.strips) {
                    let rows = font.rows.get((number * font.strips + strip) * height..)?;
                    blit(bitmap.words, bitmap.columns, pen + 8 * strip, rows.get(..height)?);
                }
            }
            pen += glyph.advance() as usize;
        }
        if self.window != Self::UNCLIPPED {
            bitmap.crop(self.window);
        }
        Some(())
    }
}

/// Adds a strip of eight pixels across to a bitmap, with its left edge at `x`.
#[kernel]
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
