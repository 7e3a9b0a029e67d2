//! A page's own copy of its text, which tells when the game has given it another.

use core::fmt::{self, Display, Write};

/// The most that a page holds.
const BYTES: usize = 2048;

/// The address of a string in ROM, where it is in the copy, and its length.
type Constant = [usize; 3];

pub struct PageText {
    /// These cannot have changed, which saves comparing them at 20 cycles a byte.
    constants: heapless::Vec<Constant, 6>,
    text: heapless::String<BYTES>,
}

impl PageText {
    pub const fn new() -> Self {
        Self { constants: heapless::Vec::new(), text: heapless::String::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Takes some text in place of its own, and says whether that differs.
    pub fn replace(&mut self, text: &dyn Display) -> bool {
        let mut writer = Replacer { copy: self, at: 0, differs: false };
        let _ = write!(writer, "{text}");
        if writer.at < writer.copy.text.len() {
            writer.cut();
        }
        writer.differs
    }
}

struct Replacer<'a> {
    copy: &'a mut PageText,
    at: usize,
    differs: bool,
}

impl Replacer<'_> {
    /// Forgets the rest of the old text.
    #[cold]
    fn cut(&mut self) {
        self.differs = true;
        self.copy.text.truncate(self.at);
        self.copy.constants.retain(|&[_, start, length]| start + length <= self.at);
    }

    #[inline(never)]
    fn compare(&mut self, whole: &str) -> fmt::Result {
        let piece = &whole[..whole.floor_char_boundary(BYTES - self.at)];
        if self.copy.text.as_bytes().get(self.at..self.at + piece.len()) != Some(piece.as_bytes()) {
            self.cut();
            let _ = self.copy.text.push_str(piece);
        }
        let start = self.at;
        self.at += piece.len();
        if piece.len() < whole.len() {
            return Err(fmt::Error);
        }
        if piece.len() >= 16 && is_in_rom(piece) {
            let _ = self.copy.constants.push([piece.as_ptr().addr(), start, piece.len()]);
        }
        Ok(())
    }
}

impl Write for Replacer<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let is_this = |&[address, start, length]: &Constant| {
            address == piece.as_ptr().addr() && start == self.at && length == piece.len()
        };
        if !self.copy.constants.iter().any(is_this) {
            return self.compare(piece);
        }
        self.at += piece.len();
        Ok(())
    }
}

fn is_in_rom(text: &str) -> bool {
    cfg!(target_os = "none") && text.as_ptr().addr() >= 0x0800_0000
}
