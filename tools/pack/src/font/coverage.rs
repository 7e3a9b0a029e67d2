//! Tells from a font's record which characters it has glyphs for.

use std::collections::HashMap;

use destructure_engine::state::Reader;
use unicode_normalization::UnicodeNormalization;

/// The glyph of each character that the record lists.
pub(crate) struct Coverage(HashMap<char, u32>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shown {
    AsQuestionMark,
    WithoutAccent,
    /// As itself, or in the other case: a font of capitals lacks nothing.
    Well,
}

impl Coverage {
    pub fn of(record: &[u8]) -> Self {
        let mut record = Reader::new(record);
        let (_metrics, slots, _counts) = record.read::<(u32, u32, u32)>().unwrap_or_default();
        let _colours = record.read::<[u16; 16]>();
        let latin = record.read::<[u32; 256]>().into_iter().flatten();
        let others = (0..slots).map_while(|_| record.read::<(u32, u32)>().ok());
        let glyphs = (0..).zip(latin).chain(others.filter(|slot| slot.0 != 0));
        Self(glyphs.filter_map(|(code, glyph)| Some((char::from_u32(code)?, glyph))).collect())
    }

    /// A character that the font lacks has the very glyph of the one that stands in for it.
    pub fn shows(&self, character: char) -> Shown {
        let Some(glyph) = self.0.get(&character) else { return Shown::AsQuestionMark };
        let is_drawn_as = |other| other != character && self.0.get(&other) == Some(glyph);
        match character {
            '\u{100}'.. => Shown::Well,
            _ if is_drawn_as('?') => Shown::AsQuestionMark,
            _ if [character].into_iter().nfd().next().is_some_and(is_drawn_as) => {
                Shown::WithoutAccent
            }
            _ => Shown::Well,
        }
    }
}
