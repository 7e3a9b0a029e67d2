//! Measures text, and breaks it into lines.

use core::fmt::{self, Display, Write};

use crate::math::Vec2;
use crate::video::Canvas;
use crate::video::sprites::{Align, Font, LINE_BYTES, PixelRect, TextStyle};

/// How many lines an area has room for: at least one.
pub(super) fn lines_that_fit(font: &Font, area: PixelRect) -> i32 {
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

/// The width and the height of some text, whose lines end at `\n`.
pub(super) fn measure(font: &Font, text: &dyn Display) -> Vec2 {
    let mut measurer = Measurer { font, width: 0, widest: 0, height: font.height };
    let _ = write!(measurer, "{text}");
    Vec2::px((measurer.widest - font.spacing).max(0), measurer.height)
}

/// Gathers formatted text into lines and draws each, as a line's width must be known to align it.
pub(super) struct LineWriter<'a, 'frame> {
    canvas: &'a mut Canvas<'frame>,
    style: TextStyle<'a>,
    anchor: i32,
    /// Where to go on from, in a line that is too long for the buffer.
    overflow_x: Option<i32>,
    y: i32,
    line: heapless::String<LINE_BYTES>,
}

impl<'a, 'frame> LineWriter<'a, 'frame> {
    #[inline]
    pub fn new(canvas: &'a mut Canvas<'frame>, style: TextStyle<'a>, [x, y]: [i32; 2]) -> Self {
        Self { canvas, style, anchor: x, overflow_x: None, y, line: heapless::String::new() }
    }

    pub fn push(&mut self, mut text: &str) {
        while self.line.push_str(text).is_err() {
            let fits = text.floor_char_boundary(LINE_BYTES - self.line.len());
            let _ = self.line.push_str(&text[..fits]);
            text = &text[fits..];
            self.overflow_x = Some(self.flush());
        }
    }

    pub fn end_line(&mut self) {
        if !self.line.is_empty() {
            self.flush();
        }
        (self.overflow_x, self.y) = (None, self.y + self.style.font.line_height);
    }

    fn flush(&mut self) -> i32 {
        let end = match self.overflow_x {
            None => self.canvas.text_line(&self.line, &self.style, [self.anchor, self.y]),
            Some(x) => self.canvas.text_line(
                &self.line,
                &TextStyle { align: Align::Left, ..self.style },
                [x, self.y],
            ),
        };
        self.line.clear();
        end
    }
}

impl Write for LineWriter<'_, '_> {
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

struct Measurer<'a> {
    font: &'a Font,
    width: i32,
    widest: i32,
    height: i32,
}

impl Write for Measurer<'_> {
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
