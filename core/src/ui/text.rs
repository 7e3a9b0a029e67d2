//! Lays text out in lines, and cuts the lines into hardware sprites.

use core::fmt::{self, Display, Write};

use super::{Ui, area};
use crate::math::{Rect, Vec2, pixel};
use crate::video::sprites::{Area, Font, Glyph, Scene, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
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

impl Ui<'_, '_> {
    /// Writes text, a number or `format_args!`, with the top of its first line at a point.
    /// A `\n` begins another line.
    pub fn label(&mut self, at: Vec2, text: impl Display) {
        self.write([pixel(at.x), pixel(at.y)], &text);
    }

    /// Writes text in a rectangle, breaking lines between words. Lines that do not fit are left out.
    pub fn paragraph(&mut self, rect: Rect, text: &str) {
        self.wrapped(area(rect), text, text.len());
    }

    /// The width and the height that [`label`](Self::label) would take.
    pub fn measure(&self, text: impl Display) -> Vec2 {
        let Some(font) = &self.font else { return Vec2::ZERO };
        let mut ruler = Ruler { font, width: 0, widest: 0, height: font.height };
        let _ = write!(ruler, "{text}");
        Vec2::px((ruler.widest - font.spacing).max(0), ruler.height)
    }

    pub(super) fn write(&mut self, at: [i32; 2], text: &dyn Display) {
        self.with_pen(at, |pen| _ = write!(pen, "{text}"));
    }

    /// A paragraph, of which only the first `shown` bytes have been typed.
    pub(super) fn wrapped(&mut self, area: Area, text: &str, shown: usize) {
        let Some(font) = self.font else { return };
        let at = [area.left + self.align.along(area.width()), area.top];
        self.with_pen(at, |pen| {
            let mut rest = text;
            for _ in 0..rows(&font, area) {
                let typed = shown.saturating_sub(text.len() - rest.len());
                if typed == 0 {
                    break;
                }
                let line = take_line(&mut rest, &font, area.width());
                let _ = pen.write_str(&line[..line.floor_char_boundary(typed)]);
                pen.end_line();
            }
        });
    }

    #[inline]
    fn with_pen(&mut self, [x, y]: [i32; 2], write: impl FnOnce(&mut Pen<'_, '_>)) {
        let Some(font) = &self.font else { return };
        let scene = self.canvas.scene();
        let mix = scene.font_mix(font, self.theme.text);
        let (align, clip, line) = (self.align, self.clip, heapless::Vec::new());
        let mut pen = Pen { scene, font, mix, align, clip, anchor: x, x, y, line };
        write(&mut pen);
        pen.end_line();
    }
}

/// How many lines an area has room for: at least one.
pub(super) fn rows(font: &Font, area: Area) -> i32 {
    1 + (area.height() - font.height).max(0) / font.line_height.max(1)
}

/// Takes from `text` the most that fits a width, and the break after it. A word that is wider than
/// that is cut, so there is always progress.
pub(super) fn take_line<'a>(text: &mut &'a str, font: &Font, width: i32) -> &'a str {
    let mut room = width + font.spacing;
    let (mut end, mut space) = (text.len(), None);
    for (at, character) in text.char_indices() {
        if character == ' ' {
            space = Some(at);
        } else if character == '\n' {
            let line = &text[..at];
            *text = &text[at + 1..];
            return line;
        }
        room -= font.glyph(character).advance();
        if room < 0 && at > 0 {
            end = space.unwrap_or(at);
            break;
        }
    }
    let (line, rest) = text.split_at(end);
    let rest = rest.trim_start_matches(' ');
    *text = rest.strip_prefix('\n').unwrap_or(rest);
    line
}

/// Gathers a line's glyphs, as its width must be known before it can be aligned.
struct Pen<'a, 'frame> {
    scene: &'a mut Scene<'frame>,
    font: &'a Font,
    mix: u8,
    align: Align,
    clip: Area,
    anchor: i32,
    x: i32,
    y: i32,
    /// More than the screen can show.
    line: heapless::Vec<Glyph, 96>,
}

impl Pen<'_, '_> {
    fn end_line(&mut self) {
        self.flush();
        (self.x, self.y) = (self.anchor, self.y + self.font.line_height);
    }

    #[inline(never)]
    fn flush(&mut self) {
        let font = self.font;
        if self.align != Align::Left && self.x == self.anchor {
            let width: i32 = self.line.iter().map(|glyph| glyph.advance()).sum();
            self.x -= self.align.along(width - font.spacing);
        }
        let mut rest = &self.line[..];
        while let [first, others @ ..] = rest {
            let mut width = first.advance();
            rest = others;
            if first.number() != 0 {
                let mut word = Word::new(font.id, *first);
                for (place, glyph) in word.glyphs[1..].iter_mut().zip(others) {
                    if width + glyph.advance() > Word::WIDTH + font.spacing {
                        break;
                    }
                    (*place, width, rest) = (*glyph, width + glyph.advance(), &rest[1..]);
                }
                let (left, top) = (self.x, self.y);
                let (right, bottom) = (left + width - font.spacing, top + font.height);
                self.scene.word(word, Area { left, top, right, bottom }, self.clip, self.mix);
            }
            self.x += width;
        }
        self.line.clear();
    }
}

impl Write for Pen<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if character == '\n' {
                self.end_line();
            } else if let Err(glyph) = self.line.push(self.font.glyph(character)) {
                self.flush();
                let _ = self.line.push(glyph);
            }
        }
        Ok(())
    }
}

struct Ruler<'a> {
    font: &'a Font,
    width: i32,
    widest: i32,
    height: i32,
}

impl Write for Ruler<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if character == '\n' {
                (self.width, self.height) = (0, self.height + self.font.line_height);
            }
            self.width += self.font.glyph(character).advance();
            self.widest = self.widest.max(self.width);
        }
        Ok(())
    }
}
