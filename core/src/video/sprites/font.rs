//! Reads fonts from the pack. Their layout is in `docs/formats.md`.

use crate::assets::{FontId, Pack};

/// The number of a font's first glyph that has ink. A blank glyph's number is its advance.
pub const FIRST_INKED_GLYPH: u16 = 64;

/// A glyph's number in the low half, and how far it moves the pen in the high one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Glyph(u32);

impl Glyph {
    pub const NOTHING: Self = Self(0);

    #[inline(always)]
    pub const fn advance(self) -> i32 {
        (self.0 >> 16) as i32
    }

    #[inline(always)]
    pub const fn number(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    pub const fn has_ink(self) -> bool {
        self.number() >= FIRST_INKED_GLYPH
    }

    /// How many glyphs with ink come before it.
    #[inline(always)]
    pub const fn place(self) -> usize {
        self.number().wrapping_sub(FIRST_INKED_GLYPH) as usize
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
    latin: &'static [u32; 256],
    /// A hash table of the characters past U+00FF and their glyphs. Its length is a power of two.
    others: &'static [[u32; 2]],
    /// For each glyph, strips of eight pixels across from left to right: a word for each row.
    pub rows: &'static [u32],
    advances: &'static [u8],
    strips: u8,
    used_colours: u8,
    /// Whether lines break between Japanese and Chinese characters as at a space. Text for an image's
    /// font is often kana with spaces between its words.
    pub breaks_ideographs: bool,
}

impl Font {
    pub fn open(pack: &Pack, id: FontId) -> Option<Self> {
        let record = pack.record(id)?;
        let words = bytemuck::try_cast_slice::<_, u32>(&record[..record.len() & !3]).ok()?;
        let (&[metrics, others, counts], words) = words.split_first_chunk()?;
        let [height, line_height, spacing, strips] = metrics.to_le_bytes();
        let (inked, used_colours) = (counts as u16 as usize, (counts >> 16) as u8);
        let (colours, words) = words.split_first_chunk::<8>()?;
        let (latin, words) = words.split_first_chunk()?;
        let (others, rows) = words.split_at_checked((others as usize).wrapping_mul(2))?;
        (1..=32).contains(&height).then_some(Self {
            id,
            height: height.into(),
            line_height: line_height.into(),
            spacing: spacing.into(),
            colours: bytemuck::cast_ref(colours),
            latin,
            others: others.as_chunks().0,
            rows,
            advances: record.get(record.len().wrapping_sub(inked)..)?,
            strips,
            used_colours,
            breaks_ideographs: counts >> 24 != 0,
        })
    }

    /// The colours that its glyphs have, which come after the clear one.
    pub fn used_colours(&self) -> &'static [u16] {
        &self.colours[1..=usize::from(self.used_colours).min(15)]
    }

    /// How many strips each glyph has.
    #[inline(always)]
    pub const fn strips(&self) -> usize {
        self.strips as usize
    }

    /// A character that the font lacks shows as its question mark.
    #[inline(always)]
    pub fn glyph(&self, character: char) -> Glyph {
        match self.latin.get(character as usize) {
            Some(&glyph) => Glyph(glyph),
            None => self.other(character),
        }
    }

    /// The glyph that has a number.
    #[inline(always)]
    pub fn numbered(&self, number: u16) -> Glyph {
        let inked = self.advances.get(Glyph(number.into()).place());
        Glyph(u32::from(number) | inked.map_or(u32::from(number), |&it| it.into()) << 16)
    }

    /// How far a line moves the pen.
    pub fn advance(&self, line: &str) -> i32 {
        line.chars().map(|character| self.glyph(character).advance()).sum()
    }

    #[inline(never)]
    fn other(&self, character: char) -> Glyph {
        let mut at = first_glyph_slot(character);
        for _ in self.others {
            at &= self.others.len() - 1;
            match self.others[at] {
                [0, _] => break,
                [code, glyph] if code == u32::from(character) => return Glyph(glyph),
                _ => at += 1,
            }
        }
        Glyph(self.latin[usize::from(b'?')])
    }
}

/// Where the search for a character starts in a font's hash table, before wrapping round.
#[inline(always)]
pub const fn first_glyph_slot(character: char) -> usize {
    ((character as u32).wrapping_mul(0x9E37_79B9) >> 16) as usize
}
