//! Where mGBA 0.10 draws a few pixels unlike the console, and this display follows it so that the two
//! can be compared exactly. Both are in a part of a line that windows have cut to under seven pixels.

use core::ops::Range;

use super::pixel::Line;
use super::windows::Span;

/// Where the backdrop takes the colour effect. mGBA fills it four pixels at a time, so a narrow span
/// spills into the next.
pub fn backdrop_effects(spans: &[Span]) -> Line<bool> {
    let (mut effects, mut filled) = ([true; _], 0_usize);
    for Span { pixels, control } in spans {
        let end = filled.next_multiple_of(4).max(pixels.end);
        effects[filled..end].fill(control.has_effect());
        filled = end;
    }
    effects
}

/// A span that begins and ends inside one tile, which mGBA draws as if it reached the tile's end.
#[derive(Clone, Copy)]
pub struct WithinTile {
    /// The column of the tile on the screen that it begins at.
    first: usize,
    length: usize,
}

impl WithinTile {
    pub fn of(pixels: &Range<usize>, scroll: usize) -> Option<Self> {
        let (first, length) = ((pixels.start + scroll) % 8, pixels.len());
        (first > 0 && first + length < 8).then_some(Self { first, length })
    }

    /// The column of the tile's art that shows in one of its columns on the screen, if any does.
    pub fn column(self, column: usize, is_flipped: bool, has_256_colours: bool) -> Option<usize> {
        let (Self { first, length }, along) = (self, column - self.first);
        match (is_flipped, has_256_colours) {
            (true, _) => Some(length - 1 - along),
            (false, false) => Some(column),
            (false, true) if length <= 4 => Some(4 + first % 4 + along).filter(|&it| it < 8),
            (false, true) if along < length - 4 => Some(column),
            (false, true) => Some(8 - length + along),
        }
    }
}
