//! Lines of text, cut into words. A line that the last frame also had is not laid out again.

use super::art::Art;
use super::entry::{Entry, Format};
use super::font::{Font, Word};
use super::list::Stamp;
use super::palettes::Banks;
use super::scene::{Scene, hashed};
use super::shapes::Area;
use super::sprite::{Filter, Style};
use super::tiles::Tiles;
use crate::assets::AssetId;
use crate::video::Colour;

/// The longest line, in bytes. It is more than the screen can show.
pub(crate) const LINE_BYTES: usize = 96;
const LINES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// How far along a width its anchor is.
    pub const fn along(self, width: i32) -> i32 {
        match self {
            Self::Left => 0,
            Self::Centre => width / 2,
            Self::Right => width,
        }
    }
}

/// How a line is written.
#[derive(Clone, Copy)]
pub(crate) struct Hand<'a> {
    pub font: &'a Font,
    pub colour: Colour,
    pub align: Align,
    pub clip: Area,
}

struct Layout {
    /// 0 if this holds no line.
    font: u32,
    /// That of the tiles, when it was laid out.
    generation: u32,
    width: i32,
    text: heapless::Vec<u8, LINE_BYTES>,
    /// Each word's slot, format and left edge.
    words: heapless::Vec<(u8, Format, i16), 16>,
}

impl Layout {
    /// Whether its slots still hold its words.
    fn is_in(&self, tiles: &Tiles) -> bool {
        self.generation == tiles.generation()
            || self.words.iter().all(|&(slot, ..)| tiles.slot(slot).born <= self.generation)
    }
}

/// The lines of the last frame, in the order that they were written.
pub(super) struct Layouts {
    lines: [Layout; LINES],
    next: usize,
}

impl Layouts {
    pub const fn new() -> Self {
        const NONE: Layout = Layout {
            font: 0,
            generation: 0,
            width: 0,
            text: heapless::Vec::new(),
            words: heapless::Vec::new(),
        };
        Self { lines: [NONE; LINES], next: 0 }
    }

    pub fn clear(&mut self) {
        self.lines.iter_mut().for_each(|line| line.font = 0);
    }

    pub const fn begin_frame(&mut self) {
        self.next = 0;
    }
}

impl Scene<'_> {
    /// Writes a line of at most [`LINE_BYTES`], and returns where the next glyph would go.
    pub fn line(&mut self, text: &str, hand: &Hand<'_>, [x, y]: [i32; 2]) -> i32 {
        let Hand { font, colour, align, clip } = *hand;
        let mix = self.sprites.banks.filtered(font.colours, Filter::tint(colour));
        let number = self.sprites.layouts.next % LINES;
        self.sprites.layouts.next += 1;

        let known = &self.sprites.layouts.lines[number];
        if clip != Area::SCREEN
            || known.font != font.id.key()
            || !known.is_in(&self.sprites.tiles)
            || known.text != text.as_bytes()
        {
            return self.lay_out(number, text, hand, mix, [x, y]);
        }
        let (width, count) = (known.width, known.words.len());
        let left = x - align.along(width - font.spacing);
        for index in 0..count {
            let (slot, format, offset) = self.sprites.layouts.lines[number].words[index];
            let entry =
                self.housed(Entry::new(format, Style::UI, slot, mix), Banks::number(0, mix));
            self.place(&Stamp::plain(entry, format, [0, 0]), [left + i32::from(offset), y]);
        }
        left + width
    }

    #[inline(never)]
    fn lay_out(
        &mut self,
        number: usize,
        text: &str,
        hand: &Hand<'_>,
        mix: u8,
        [x, y]: [i32; 2],
    ) -> i32 {
        let Hand { font, align, clip, .. } = *hand;
        let (mut glyphs, mut width) = (heapless::Vec::<_, LINE_BYTES>::new(), 0);
        for glyph in text.chars().map(|character| font.glyph(character)) {
            width += glyph.advance();
            let _ = glyphs.push(glyph);
        }
        let start = x - align.along(width - font.spacing);
        let generation = self.sprites.tiles.generation();
        let (mut words, mut reusable) = (heapless::Vec::new(), clip == Area::SCREEN);

        let (mut rest, mut left) = (&glyphs[..], start);
        while let [first, others @ ..] = rest {
            let mut advance = first.advance();
            rest = others;
            if first.number() != 0 {
                let mut word = Word::new(font.id, *first);
                for (place, glyph) in word.glyphs[1..].iter_mut().zip(others) {
                    if advance + glyph.advance() > Word::WIDTH + font.spacing {
                        break;
                    }
                    (*place, advance, rest) = (*glyph, advance + glyph.advance(), &rest[1..]);
                }
                let (right, bottom) = (left + advance - font.spacing, y + font.height);
                let entry = self.word(word, Area { left, top: y, right, bottom }, clip, mix);
                let note = entry.map(|it| (it.slot(), it.format(), (left - start) as i16));
                reusable &= note.is_some_and(|note| words.push(note).is_ok());
            }
            left += advance;
        }

        let layout = &mut self.sprites.layouts.lines[number];
        layout.text.clear();
        reusable &= layout.text.extend_from_slice(text.as_bytes()).is_ok();
        layout.font = if reusable { font.id.key() } else { 0 };
        (layout.generation, layout.width, layout.words) = (generation, width, words);
        left
    }

    /// Draws what `clip` leaves of a word that covers `area`.
    fn word(&mut self, mut word: Word, area: Area, clip: Area, mix: u8) -> Option<Entry> {
        // The edge of the screen clips for nothing.
        let shown = if clip == Area::SCREEN { area } else { area.within(clip) };
        if shown.is_empty() {
            return None;
        }
        let (x, y) = (area.left, area.top);
        if shown != area {
            word.window = [shown.left - x, shown.top - y, shown.right - x, shown.bottom - y]
                .map(|it| it as u8);
        }
        let format = Format::holding(area.width(), area.height());
        let entry =
            self.entry((hashed(word.hash()), &Art::Word(word)), format, Style::UI, (0, mix));
        self.place(&Stamp::plain(entry, format, [0, 0]), [x, y]);
        Some(entry)
    }
}
