//! Paints a page a little at a time: its panel by columns, and then its text by lines.
//!
//! The page's tiles run down each column, so a pixel's word is at `x / 8 * stride + y`.

use core::ops::Range;

use destructure_macros::{inner_kernel, kernel};

use super::colours::PageColours;
use super::panel::PanelPainter;
use super::style::PageStyle;
use crate::assets::SpriteId;
use crate::video::sprites::{DrawContext, Font, Glyph};
use crate::video::typeset::{Ink, Item, Typesetter, is_plain_ascii};

/// Sprites, and where their origins are from the page's corner.
pub type Icons = heapless::Vec<(SpriteId, [i16; 2]), 16>;

/// About how many cycles it takes to look a character up, if it is ASCII and if not, and to paint a
/// row of a strip.
const ASCII_CYCLES: i32 = 55;
const OTHER_CYCLES: i32 = 480;
const ROW_CYCLES: i32 = 52;

#[repr(C)]
pub struct Painter {
    /// Places in the text, in bytes: how far it is painted, where that line ends, and where the
    /// next starts.
    done: usize,
    line_end: usize,
    next_line: usize,
    lines_left: i32,
    pen: Pen,
    /// The words that have been painted since they were last uploaded.
    pub changed: Range<usize>,
    pub colours: PageColours,
    pub icons: Icons,
    panel: PanelPainter,
}

/// Where the next glyph goes, and how.
struct Pen {
    x: usize,
    y: i32,
    /// What is added to the indices of the font's pixels.
    ink: u8,
    /// The page's height.
    stride: usize,
}

impl Painter {
    pub const fn new() -> Self {
        Self {
            done: 0,
            line_end: 0,
            next_line: 0,
            lines_left: 0,
            pen: Pen { x: 0, y: 0, ink: 0, stride: 0 },
            changed: 0..0,
            colours: PageColours::new(),
            icons: Icons::new(),
            panel: PanelPainter::new(),
        }
    }

    /// Starts on another page. Returns about how many cycles that took.
    pub fn begin(&mut self, cx: &mut DrawContext<'_>, style: &PageStyle, font: &Font) -> i32 {
        (self.done, self.line_end, self.next_line) = (0, 0, 0);
        self.lines_left = Typesetter { font, markup: None }.lines_that_fit(style.inside());
        (self.colours, self.icons) = (PageColours::new(), Icons::new());
        self.colours.ink(font, style.colours[0]);
        let cost = self.panel.begin(cx, style.panel, style.size, &mut self.colours);
        let ([columns, rows], ink) =
            (style.tiles(), style.ink.unwrap_or(Ink::Usual).colour(style.colours));
        let (y, ink) = (style.inside().top - font.line_height, self.colours.ink(font, ink));
        self.pen = Pen { x: 0, y, ink, stride: 8 * rows };
        self.changed = 0..columns * self.pen.stride;
        cost
    }

    /// Goes on until `end` bytes of the text are painted, or `budget` cycles are spent. If it
    /// gets there, it returns the cycles that are left.
    #[inline(never)]
    pub fn paint(
        &mut self,
        words: &mut [u32],
        style: &PageStyle,
        setter: Typesetter<'_>,
        (text, end): (&str, usize),
        mut budget: i32,
    ) -> Option<i32> {
        if !self.panel.is_painted() {
            budget = self.panel.paint(words, self.pen.stride, budget);
            if !self.panel.is_painted() {
                return None;
            }
        }
        while self.done < end {
            if budget <= 0 {
                return None;
            }
            if self.done < self.line_end {
                let part = text.get(self.done..end.min(self.line_end)).unwrap_or_default();
                budget -= self.paint_run(words, style, setter, part);
            } else {
                budget -= self.begin_line(style, setter, text);
            }
        }
        Some(budget)
    }

    #[inline(never)]
    fn begin_line(&mut self, style: &PageStyle, setter: Typesetter<'_>, text: &str) -> i32 {
        let mut rest = text.get(self.next_line..).unwrap_or_default();
        if self.lines_left == 0 || rest.is_empty() {
            self.done = usize::MAX;
            return 0;
        }
        let (inside, line) = (style.inside(), setter.take_line(&mut rest, style.inside().width()));
        (self.done, self.line_end) = (self.next_line, self.next_line + line.len());
        (self.next_line, self.lines_left) = (text.len() - rest.len(), self.lines_left - 1);
        let x = setter.start(line, style.align, [inside.left, inside.right]);
        (self.pen.x, self.pen.y) = (x.max(0) as usize, self.pen.y + setter.font.line_height);
        let passes = if x == inside.left { 1 } else { 3 };
        1_000
            + passes
                * if line.is_ascii() { ASCII_CYCLES } else { OTHER_CYCLES / 3 }
                * line.len() as i32
    }

    /// Paints the first few glyphs of part of a line, and obeys any tag that ends them.
    #[inline(never)]
    fn paint_run(
        &mut self,
        words: &mut [u32],
        style: &PageStyle,
        setter: Typesetter<'_>,
        part: &str,
    ) -> i32 {
        let (font, mut rest) = (setter.font, part);
        let (mut glyphs, mut count, mut tag) = ([Glyph::NOTHING; 24], 0, None);
        for (glyph, byte) in
            glyphs.iter_mut().zip(part.bytes().take_while(|&it| is_plain_ascii(it)))
        {
            (*glyph, count) = (font.glyph(byte.into()), count + 1);
        }
        let ascii = count;
        rest = &rest[ascii..];
        while count < glyphs.len() && rest.bytes().next().is_some_and(|it| !is_plain_ascii(it)) {
            match setter.take_item(&mut rest) {
                Some(Item::Character(character)) => glyphs[count] = font.glyph(character),
                other => {
                    tag = other;
                    break;
                }
            }
            count += 1;
        }
        let taken = part.len() - rest.len();
        // A part that ends inside a character is empty, and must not hold the page up.
        self.done += taken.max(1);

        let first = self.pen.x / 8 * self.pen.stride;
        let rows = paint_glyphs(words, &mut self.pen, font, &glyphs[..count]);
        let last = (self.pen.x.div_ceil(8) * self.pen.stride).min(words.len());
        if rows > 0 {
            let old = if self.changed.is_empty() { first..last } else { self.changed.clone() };
            self.changed = old.start.min(first)..old.end.max(last);
        }
        match tag {
            Some(Item::Ink(ink)) => {
                self.pen.ink = self.colours.ink(font, ink.colour(style.colours))
            }
            Some(Item::Icon(icon)) => {
                let at = [self.pen.x as i16 + icon.offset[0], self.pen.y as i16 + icon.offset[1]];
                let _ = self.icons.push((icon.id, at));
                self.pen.x += icon.advance as usize;
            }
            _ => {}
        }
        let tag_cycles = if tag.is_some() { 3_000 } else { 0 };
        let finding = ASCII_CYCLES * ascii as i32 + OTHER_CYCLES * (count - ascii) as i32;
        800 + tag_cycles + finding + ROW_CYCLES * rows as i32
    }
}

const ONES: u32 = 0x1111_1111;

/// Paints glyphs over what is there, and moves the pen. Returns how many rows of strips that was.
#[kernel(paint)]
fn paint_glyphs(words: &mut [u32], pen: &mut Pen, font: &Font, glyphs: &[Glyph]) -> usize {
    let (top, height, stride) = (pen.y as usize, font.height as usize, pen.stride);
    let shown = if top + height <= stride { height } else { stride.wrapping_sub(top) };
    let (ink, mut x, mut painted, mut index) = (pen.ink as u32 * ONES, pen.x, 0, 0);
    while index < glyphs.len() && top < stride {
        let glyph = glyphs[index];
        let (mut strip, mut width) = (0, glyph.advance() - font.spacing);
        while glyph.has_ink() && strip < font.strips() && width > 0 {
            let from = (glyph.place() * font.strips() + strip) * height;
            let to = ((x >> 3) + strip) * stride + top;
            if from + shown <= font.rows.len() && to + shown <= words.len() {
                let spills =
                    x & 7 != 0 && (x & 7) as i32 + width > 8 && to + stride + shown <= words.len();
                #[expect(unsafe_code, reason = "checking each row takes half as long again")]
                // SAFETY: all three runs of `shown` words were just checked.
                unsafe {
                    let (rows, words) = (font.rows.as_ptr().add(from), words.as_mut_ptr().add(to));
                    paint_strip(
                        rows,
                        words,
                        shown,
                        ink,
                        4 * (x & 7) as u32,
                        spills as usize * stride,
                    );
                }
            }
            (strip, width, painted) = (strip + 1, width - 8, painted + shown);
        }
        (x, index) = (x + glyph.advance() as usize, index + 1);
    }
    pen.x = x;
    painted
}

/// Paints `count` rows, moved right by `shift` bits. What that pushes out goes `spill` words further
/// on, unless that is 0.
///
/// # Safety
///
/// So many words must lie at `rows`, at `words`, and `spill` words after `words`.
#[inner_kernel(paint)]
#[expect(unsafe_code, reason = "checking each row takes half as long again")]
unsafe fn paint_strip(
    mut rows: *const u32,
    mut words: *mut u32,
    mut count: usize,
    ink: u32,
    shift: u32,
    spill: usize,
) {
    let back = 32 - shift;
    // SAFETY: the caller's promise.
    unsafe {
        while count > 0 {
            let pixels = *rows;
            if pixels != 0 {
                let any = pixels | pixels >> 2;
                let mask = ((any | any >> 1) & ONES).wrapping_mul(15);
                let pixels = pixels.wrapping_add(ink & mask);
                *words = *words & !(mask << shift) | pixels << shift;
                if spill != 0 && mask >> back != 0 {
                    let next = words.add(spill);
                    *next = *next & !(mask >> back) | pixels >> back;
                }
            }
            (rows, words, count) = (rows.add(1), words.add(1), count - 1);
        }
    }
}
