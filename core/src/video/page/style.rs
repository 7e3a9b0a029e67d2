//! All that decides a page's pixels, but for its text.

use crate::assets::{FontId, SpriteId};
use crate::video::colour::Colour;
use crate::video::sprites::{Align, PixelRect};
use crate::video::typeset::Ink;

/// It is compared on every frame, so it is kept small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PageStyle {
    pub font: FontId,
    /// In pixels.
    pub size: [i32; 2],
    /// From its left, top, right and bottom to its text.
    pub margins: [u8; 4],
    pub panel: Panel,
    /// The usual colour of text, and the highlight.
    pub colours: [Colour; 2],
    /// What the text starts in, if it has markup.
    pub ink: Option<Ink>,
    pub align: Align,
}

/// What is behind the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panel {
    None,
    /// Its outermost pixels, those just inside them, and the rest.
    Flat([Colour; 3]),
    Art(SpriteId),
}

impl PageStyle {
    /// Its columns and rows of tiles.
    pub const fn tiles(&self) -> [usize; 2] {
        [(self.size[0] as usize).div_ceil(8), (self.size[1] as usize).div_ceil(8)]
    }

    /// Where the text goes, from the page's corner.
    pub const fn inside(&self) -> PixelRect {
        let [right, bottom] = self.size;
        PixelRect { left: 0, top: 0, right, bottom }.within(self.margins)
    }
}
