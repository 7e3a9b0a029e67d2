//! Formatted text that a game can keep in its state.

use core::fmt::{self, Display, Write};

use crate::state::named::Node;
use crate::state::{NamedSink, NamedSource, ReadError, Reader, Sink, State};

/// Up to `N` bytes of text, such as a player's name or a [`Dialogue`](super::Dialogue)'s speech that
/// has one in it.
///
/// ```
/// use destructure_engine::ui::{Plain, TextBuffer};
///
/// let speech = TextBuffer::<64>::new(format_args!("Hello, {}!", Plain::new("Pip")));
/// assert_eq!(speech.as_str(), "Hello, Pip!");
/// assert_eq!(TextBuffer::<4>::new("Zoë and Pip").as_str(), "Zoë");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextBuffer<const N: usize>(heapless::String<N>);

impl<const N: usize> TextBuffer<N> {
    /// Holds a string, a number or `format_args!`. The characters that do not fit are left out.
    pub fn new(text: impl Display) -> Self {
        const { assert!(N <= u16::MAX as usize, "a `TextBuffer` holds up to 65,535 bytes") };
        let mut buffer = Self::default();
        let _ = write!(Filler(&mut buffer.0), "{text}");
        buffer
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

struct Filler<'a, const N: usize>(&'a mut heapless::String<N>);

impl<const N: usize> Write for Filler<'_, N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = &text[..text.floor_char_boundary(N - self.0.len())];
        self.0.write_str(fits)?;
        if fits.len() == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl<const N: usize> Display for TextBuffer<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl<const N: usize> State for TextBuffer<N> {
    const MAX_BYTES: Option<usize> = <(u16, [u8; N])>::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        (self.0.len() as u16).write(out);
        out.put(self.0.as_bytes());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let text = core::str::from_utf8(input.counted()?).ok();
        text.and_then(|it| it.try_into().ok()).map(Self).ok_or(ReadError::Invalid)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        out.put_node(Node::Text(&self.0));
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        Ok(Self::new(input.text()))
    }
}
