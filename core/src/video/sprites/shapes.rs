//! Rectangles, in the screen's pixels.

use super::art::{Art, Block};
use super::entry::Entry;
use super::list::Stamp;
use super::palettes::Banks;
use super::scene::Scene;
use super::sprite::Style;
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
        let paint = Block::new(inks, rings.rounded);
        let edged = rings.hollow || rings.rounded;
        // A block of 64 across is 32 down, which a thin strip would waste.
        let wide = shown.height() > 16 && (!rings.hollow || shown.width() <= 64);
        for (top, bottom) in spans(shown.top, shown.bottom, 32) {
            for (left, right) in spans(shown.left, shown.right, if wide { 64 } else { 32 }) {
                let sides = u32::from(left == area.left)
                    | u32::from(top == area.top) << 1
                    | u32::from(right == area.right) << 2
                    | u32::from(bottom == area.bottom) << 3;
                if !rings.hollow || sides != 0 {
                    let block =
                        paint.shaped(right - left, bottom - top, if edged { sides } else { 0 });
                    self.block(block, style, mix, [left, top]);
                }
            }
        }
    }

    #[inline(never)]
    fn block(&mut self, block: Block, style: Style, mix: u8, [x, y]: [i32; 2]) {
        let (slot, format) = (self.sprites.tiles.find_unique(block.key()), block.format());
        let entry = match slot {
            0 => self.entry((block.key(), &Art::Block(block)), format, style, (0, mix)),
            _ => self.housed(Entry::new(format, style, slot, mix), Banks::number(0, mix)),
        };
        self.place(&Stamp::plain(entry, format, [0, 0]), [x, y]);
    }
}
