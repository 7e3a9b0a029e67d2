//! Text with markup: how to put plain text into it, and how it is drawn with sprites.

use core::fmt::{self, Display, Write};

use crate::video::Colour;
use crate::video::typeset::{Icon, Ink, Item, Typesetter};

/// Shows a value as it is inside text that has markup, whatever brackets it holds.
///
/// ```
/// # use destructure_engine::prelude::*;
/// use destructure_engine::ui::Plain;
///
/// # fn draw(ui: &mut Ui, name: &str) {
/// ui.rich().label(Vec2::px(8, 4), format_args!("Go, [highlight]{}[/]!", Plain::new(name)));
/// # }
/// assert_eq!(Plain::new("[/]").to_string(), "[[/]");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plain<T>(T);

impl<T: Display> Plain<T> {
    /// Wraps a string, a number or `format_args!`.
    pub const fn new(text: T) -> Self {
        Self(text)
    }
}

impl<T: Display> Display for Plain<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(Escaper(f), "{}", self.0)
    }
}

struct Escaper<'a, 'b>(&'a mut fmt::Formatter<'b>);

impl Write for Escaper<'_, '_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while let Some(at) = text.bytes().position(|byte| byte == b'[') {
            self.0.write_str(&text[..=at])?;
            self.0.write_str("[")?;
            text = &text[at + 1..];
        }
        self.0.write_str(text)
    }
}

/// A part of a line that is drawn by one call.
pub(super) enum Span<'a> {
    Text(&'a str, Colour),
    Icon(Icon),
}

/// Gives each span of a line. `ink` is that at its start, and becomes that at its end.
pub(super) fn spans(
    setter: Typesetter<'_>,
    mut line: &str,
    (ink, colours): (&mut Ink, [Colour; 2]),
    mut draw: impl FnMut(Span<'_>),
) {
    let mut searched = 0;
    while let Some(at) = line.bytes().skip(searched).position(|byte| byte == b'[') {
        let (mut text, mut rest) = line.split_at(searched + at);
        let item = setter.take_item(&mut rest);
        if let Some(Item::Character(_)) = item {
            searched = text.len() + 1;
            // A faulty tag is text like any other, and of `[[` only the first is.
            if searched + rest.len() == line.len() {
                continue;
            }
            text = &line[..searched];
        }
        draw(Span::Text(text, ink.colour(colours)));
        match item {
            Some(Item::Ink(next)) => *ink = next,
            Some(Item::Icon(icon)) => draw(Span::Icon(icon)),
            _ => {}
        }
        (line, searched) = (rest, 0);
    }
    draw(Span::Text(line, ink.colour(colours)));
}
