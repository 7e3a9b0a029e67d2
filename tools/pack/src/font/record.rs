//! Writes a font's record. Its layout is in `docs/formats.md`.

use std::collections::BTreeMap;

use destructure_engine::platform::records::{FIRST_INKED_GLYPH, first_glyph_slot};
use destructure_engine::state::State;
use unicode_normalization::UnicodeNormalization;

pub(super) struct Glyph {
    /// With the font's spacing.
    pub advance: u32,
    /// Places within the advance and the font's height, and their indices in the palette.
    pub pixels: Vec<([u32; 2], u8)>,
}

impl Glyph {
    pub const fn blank(advance: u32) -> Self {
        Self { advance, pixels: Vec::new() }
    }
}

pub(super) struct FontRecord {
    pub height: u32,
    pub line_height: u32,
    pub spacing: u32,
    pub colours: [u16; 16],
    pub breaks_ideographs: bool,
    /// It must have a space.
    pub glyphs: BTreeMap<char, Glyph>,
}

impl FontRecord {
    pub fn encode(&self) -> Vec<u8> {
        let pixels = self.glyphs.values().flat_map(|glyph| &glyph.pixels);
        let used_colours = pixels.clone().map(|it| it.1).max().unwrap_or(0);
        let strips = pixels.map(|([x, _], _)| x / 8 + 1).max().unwrap_or(1);
        let (mut codes, mut rows, mut advances) = (BTreeMap::new(), Vec::new(), Vec::new());
        for (&character, glyph) in &self.glyphs {
            let mut number = glyph.advance;
            if !glyph.pixels.is_empty() {
                number = u32::from(FIRST_INKED_GLYPH) + advances.len() as u32;
                advances.push(glyph.advance as u8);
                let first = rows.len();
                rows.resize(first + (strips * self.height) as usize, 0);
                for &([x, y], index) in &glyph.pixels {
                    rows[first + (x / 8 * self.height + y) as usize] |=
                        u32::from(index) << (4 * (x % 8));
                }
            }
            codes.insert(character, number | glyph.advance << 16);
        }

        let mut bytes = Vec::new();
        let others = hash_table(&codes);
        [self.height, self.line_height, self.spacing, strips].map(|it| it as u8).write(&mut bytes);
        (others.len() as u32, advances.len() as u16).write(&mut bytes);
        [used_colours, self.breaks_ideographs.into()].write(&mut bytes);
        self.colours.write(&mut bytes);
        (0..=255).for_each(|latin| code_for(char::from(latin), &codes).write(&mut bytes));
        others.iter().for_each(|slot| slot.write(&mut bytes));
        rows.iter().for_each(|row| row.write(&mut bytes));
        bytes.extend(advances);
        bytes
    }
}

/// The characters past U+00FF, in a table that is at most half full.
fn hash_table(codes: &BTreeMap<char, u32>) -> Vec<[u32; 2]> {
    let others = codes.range('\u{100}'..);
    let mut slots = vec![[0; 2]; (2 * others.clone().count()).next_power_of_two()];
    for (&character, &code) in others {
        let mut at = first_glyph_slot(character) % slots.len();
        while slots[at][0] != 0 {
            at = (at + 1) % slots.len();
        }
        slots[at] = [character.into(), code];
    }
    slots
}

/// A character's own glyph, or else the best that the font has: without its accent, in the other
/// case, a question mark, or a space.
fn code_for(character: char, codes: &BTreeMap<char, u32>) -> u32 {
    if character.is_control() {
        return if character == '\t' { codes[&' '] } else { 0 };
    }
    let plain = [character].into_iter().nfd().next().unwrap_or(character);
    let cases = |it: char| [it].into_iter().chain(it.to_uppercase()).chain(it.to_lowercase());
    let mut choices = [character, plain]
        .into_iter()
        .chain(cases(character))
        .chain(cases(plain))
        .chain(['?', ' ']);
    choices.find_map(|it| codes.get(&it).copied()).unwrap_or(0)
}
