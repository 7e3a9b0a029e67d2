//! Reads fonts from the pack. Their layout is in `docs/formats.md`.

use crate::assets::{FontId, Pack};
use crate::state::Reader;

/// A glyph's number in the low ten bits, and how far it moves the pen in the other six.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph(pub u16);

impl Glyph {
    #[inline(always)]
    pub const fn advance(self) -> i32 {
        self.0 as i32 >> 10
    }

    /// Glyph 0 is blank.
    #[inline(always)]
    pub const fn number(self) -> usize {
        self.0 as usize & 0x3FF
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub id: FontId,
    pub height: i32,
    /// From the top of one line to the top of the next.
    pub line_height: i32,
    /// Clear pixels that end each glyph's advance.
    pub spacing: i32,
    pub colours: &'static [u16; 16],
    latin: &'static [u16; 256],
    /// Every other character and its glyph, sorted.
    others: &'static [[u32; 2]],
    /// For each glyph, strips of eight pixels across from left to right: a word for each row.
    pub rows: &'static [u32],
    /// How many strips each glyph has.
    pub strips: usize,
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
