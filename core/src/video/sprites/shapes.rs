//! Rectangles and runs of glyphs, in the screen's pixels.

use super::art::Art;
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

/// The longest side of a rectangle that gets art of its own.
const SMALL: i32 = 32;

impl Scene<'_> {
    /// Fills what `clip` leaves of an area, with equal blocks that overlap to make up its size.
    pub fn fill(&mut self, area: Area, clip: Area, colour: Colour, style: Style) {
        let area = area.within(clip);
        if area.is_empty() {
            return;
        }
        let (mut width, mut height) = (area.width(), area.height());
        if width > SMALL || height > SMALL {
            // A wide block must be 32 high, so a thin strip would waste tiles and scanlines on it.
            width = if width >= 64 && height > 16 { 64 } else { width.min(SMALL) };
            height = height.min(SMALL);
        }
        let stamp = self.block([width, height], colour, false, style);
        for y in (area.top..area.bottom).step_by(height as usize) {
            for x in (area.left..area.right).step_by(width as usize) {
                self.place(&stamp, [x.min(area.right - width), y.min(area.bottom - height)]);
            }
        }
    }

    /// Draws the outermost pixels of an area, as far as they are in `clip`.
    pub fn outline(&mut self, area: Area, clip: Area, colour: Colour, style: Style) {
        let shown = area.within(clip);
        if shown.is_empty() {
            return;
        }
        let Area { left, top, right, bottom } = area;
        if area.width().max(area.height()) <= 2 * SMALL && (shown == area || clip == Area::SCREEN) {
            let stamp = self.block([area.width(), area.height()], colour, true, style);
            self.place(&stamp, [left, top]);
            return;
        }
        self.fill(Area { bottom: top + 1, ..area }, clip, colour, style);
        self.fill(Area { top: bottom - 1, ..area }, clip, colour, style);
        self.fill(Area { right: left + 1, ..area }, clip, colour, style);
        self.fill(Area { left: right - 1, ..area }, clip, colour, style);
    }

    fn block(
        &mut self,
        [width, height]: [i32; 2],
        colour: Colour,
        hollow: bool,
        style: Style,
    ) -> Stamp {
        let (mix, ink) = self.sprites.banks.ink(colour);
        let size = [width as u8, height as u8];
        let key = hashed(u32::from_le_bytes([size[0], size[1], ink, hollow.into()]));
        let format = Format::holding(width, height);
        let entry = self.entry((key, &Art::Block { size, ink, hollow }), format, style, (0, mix));
        Stamp::plain(entry, format, [0, 0])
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
