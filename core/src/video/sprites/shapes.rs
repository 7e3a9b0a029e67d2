//! Rectangles and runs of glyphs, in the screen's pixels.

use super::art::{Art, Block};
use super::entry::Format;
use super::font::{Font, Word};
use super::list::Stamp;
use super::scene::{Scene, hashed};
use super::sprite::{Filter, Style};
use crate::math::{Rect, pixel};
use crate::video::{Colour, HEIGHT, WIDTH};

/// A rectangle of whole pixels. It holds its left and top edges only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const SCREEN: Self = Self { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };

    /// The pixels of a rectangle, counted from `origin`.
    #[inline]
    pub const fn of(Rect { min, max }: Rect, [x, y]: [i32; 2]) -> Self {
        let (left, top) = (pixel(min.x) - x, pixel(min.y) - y);
        Self { left, top, right: pixel(max.x) - x, bottom: pixel(max.y) - y }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// With `by` taken off each side.
    pub const fn inset(self, by: i32) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            right: self.right - by,
            bottom: self.bottom - by,
        }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }
}

/// The colours of a rectangle's outermost pixels, of those just inside them, and of the rest.
#[derive(Clone, Copy)]
pub(crate) struct Rings {
    colours: [Colour; 3],
    /// Only the outermost pixels are drawn.
    hollow: bool,
    /// The outermost pixels differ from the rest, and those at the corners are left out.
    rounded: bool,
}

impl Rings {
    pub const fn filled(colour: Colour) -> Self {
        Self { colours: [colour; 3], hollow: false, rounded: false }
    }

    pub const fn outlined(colour: Colour) -> Self {
        Self { colours: [colour; 3], hollow: true, rounded: false }
    }

    pub const fn rounded(colours: [Colour; 3]) -> Self {
        Self { colours, hollow: false, rounded: true }
    }
}

/// Cuts `start..end` into lengths of at most `most`. The last is never 1, which would split a border.
fn spans(mut start: i32, end: i32, most: i32) -> impl Iterator<Item = (i32, i32)> {
    core::iter::from_fn(move || {
        let (from, left) = (start, end - start);
        start += if left == most + 1 { most - 1 } else { left.min(most) };
        (left > 0).then_some((from, start))
    })
}

impl Scene<'_> {
    /// Draws what `clip` leaves of a rectangle.
    pub fn rectangle(&mut self, area: Area, clip: Area, rings: Rings, style: Style) {
        let shown = area.within(clip);
        if shown.is_empty() {
            return;
        }
        let (mix, mut inks) = self.sprites.banks.inks(rings.colours);
        if rings.hollow {
            inks = [inks[0], 0, 0];
        }
        let edged = rings.hollow || rings.rounded;
        // A block of 64 across is 32 down, which a thin strip would waste.
        let wide = shown.height() > 16 && (!rings.hollow || shown.width() <= 64);
        let mut last = None;
        for (top, bottom) in spans(shown.top, shown.bottom, 32) {
            for (left, right) in spans(shown.left, shown.right, if wide { 64 } else { 32 }) {
                let sides = [
                    left == area.left,
                    top == area.top,
                    right == area.right,
                    bottom == area.bottom,
                ];
                let sides = if edged { sides } else { [false; 4] };
                if rings.hollow && sides == [false; 4] {
                    continue;
                }
                let size = [(right - left) as u8, (bottom - top) as u8];
                let block = Block { size, inks, sides, rounded: rings.rounded };
                if last.is_none_or(|(last, _)| last != block) {
                    let format = Format::holding(right - left, bottom - top);
                    let art = (hashed(block.hash()), &Art::Block(block));
                    let entry = self.entry(art, format, style, (0, mix));
                    last = Some((block, Stamp::plain(entry, format, [0, 0])));
                }
                if let Some((_, stamp)) = &last {
                    self.place(stamp, [left, top]);
                }
            }
        }
    }

    /// The mix that shows a font in a colour.
    pub fn font_mix(&mut self, font: &Font, colour: Colour) -> u8 {
        self.sprites.banks.filtered(font.colours, Filter::tint(colour))
    }

    /// Draws what `clip` leaves of a word that covers `area`.
    pub fn word(&mut self, mut word: Word, area: Area, clip: Area, mix: u8) {
        let shown = area.within(clip);
        if shown.is_empty() {
            return;
        }
        // The edge of the screen clips for nothing.
        if shown != area && clip != Area::SCREEN {
            let (x, y) = (area.left, area.top);
            word.window = [shown.left - x, shown.top - y, shown.right - x, shown.bottom - y]
                .map(|it| it as u8);
        }
        let format = Format::holding(area.width(), area.height());
        let entry =
            self.entry((hashed(word.hash()), &Art::Word(word)), format, Style::UI, (0, mix));
        self.place(&Stamp::plain(entry, format, [0, 0]), [area.left, area.top]);
    }
}
