//! Measures text, and gathers it into lines, as it is formatted.

use core::fmt::{self, Display, Write};

use crate::math::Vec2;
use crate::video::Canvas;
use crate::video::sprites::{Align, Font, LINE_BYTES, TextStyle};

/// The most bytes of a line that are gathered with its markup.
const WINDOW_BYTES: usize = 256;

/// Gives each line of formatted text whole, as a tag may come in several pieces. A longer line than
/// [`WINDOW_BYTES`] goes on in the next.
pub(super) fn for_each_line(text: &dyn Display, take: &mut dyn FnMut(&str)) {
    for_each_wrapped(&format_args!("{text}\n"), &mut |rest| {
        let end = rest.bytes().position(|byte| byte == b'\n').unwrap_or(rest.len());
        take(&rest[..end]);
        *rest = rest.get(end + 1..).unwrap_or_default();
        true
    });
}

/// Formats text through a window. `take` takes a line from the front of that, and says whether it
/// wants another.
#[inline(never)]
pub(super) fn for_each_wrapped(text: &dyn Display, take: &mut dyn FnMut(&mut &str) -> bool) {
    let mut window = Window { take, text: heapless::String::new() };
    if write!(window, "{text}").is_ok() {
        let mut rest = window.text.as_str();
        while !rest.is_empty() && (window.take)(&mut rest) {}
    }
}

struct Window<'a> {
    take: &'a mut dyn FnMut(&mut &str) -> bool,
    text: heapless::String<WINDOW_BYTES>,
}

impl Write for Window<'_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        loop {
            let (fits, over) =
                text.split_at(text.floor_char_boundary(WINDOW_BYTES - self.text.len()));
            let _ = self.text.push_str(fits);
            if over.is_empty() {
                return Ok(());
            }
            let mut rest = self.text.as_str();
            if !(self.take)(&mut rest) {
                return Err(fmt::Error);
            }
            let taken = self.text.len() - rest.len();
            self.text.drain(..taken);
            text = over;
        }
    }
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
