//! Breaks text into lines.

use core::fmt::{self, Display, Write};

use super::{Ui, area};
use crate::math::{Rect, Vec2, pixel};
use crate::video::sprites::{Align, Area, Font, Hand, LINE_BYTES, Scene};

impl Ui<'_, '_> {
    /// Writes text, a number or `format_args!`, with the top of its first line at a point.
    /// A `\n` begins another line.
    pub fn label(&mut self, at: Vec2, text: impl Display) {
        self.write([pixel(at.x), pixel(at.y)], &text);
    }

    /// Writes text in a rectangle, breaking lines between words. Lines that do not fit are left out.
    pub fn paragraph(&mut self, rect: Rect, text: &str) {
        let (Some(font), area, mut rest) = (self.font, area(rect), text) else { return };
        let lines = (0..rows(&font, area))
            .map_while(|_| (!rest.is_empty()).then(|| take_line(&mut rest, &font, area.width())));
        self.lines(area, lines);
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

    /// Lines from the top of an area.
    pub(super) fn lines<'a>(&mut self, area: Area, lines: impl Iterator<Item = &'a str>) {
        self.with_pen([area.left + self.align.along(area.width()), area.top], |pen| {
            for line in lines {
                pen.push(line);
                pen.end_line();
            }
        });
    }

    #[inline]
    fn with_pen(&mut self, [x, y]: [i32; 2], write: impl FnOnce(&mut Pen<'_, '_>)) {
        let Some(font) = &self.font else { return };
        let hand = Hand { font, colour: self.theme.text, align: self.align, clip: self.clip };
        let (scene, line) = (self.canvas.scene(), heapless::String::new());
        let mut pen = Pen { scene, hand, anchor: x, run_on: None, y, line };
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

/// Gathers a line, as its width must be known before it can be aligned.
struct Pen<'a, 'frame> {
    scene: &'a mut Scene<'frame>,
    hand: Hand<'a>,
    anchor: i32,
    /// Where a line that was too long to gather has got to.
    run_on: Option<i32>,
    y: i32,
    line: heapless::String<LINE_BYTES>,
}

impl Pen<'_, '_> {
    fn push(&mut self, mut text: &str) {
        while self.line.push_str(text).is_err() {
            let fits = text.floor_char_boundary(LINE_BYTES - self.line.len());
            let _ = self.line.push_str(&text[..fits]);
            text = &text[fits..];
            self.run_on = Some(self.flush());
        }
    }

    fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.flush();
        }
        (self.run_on, self.y) = (None, self.y + self.hand.font.line_height);
    }

    fn flush(&mut self) -> i32 {
        let end = match self.run_on {
            None => self.scene.line(&self.line, &self.hand, [self.anchor, self.y]),
            Some(x) => {
                self.scene.line(&self.line, &Hand { align: Align::Left, ..self.hand }, [x, self.y])
            }
        };
        self.line.clear();
        end
    }
}

impl Write for Pen<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(at) = text.bytes().position(|byte| byte == b'\n') {
            self.push(&text[..at]);
            self.end_line();
            text = &text[at + 1..];
        }
        self.push(text);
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
