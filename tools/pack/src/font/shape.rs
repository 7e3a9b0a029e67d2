//! A typeface's glyph as pixels, before it has colours or a place in a line.

use std::collections::BTreeMap;

/// A reader refuses a glyph that is longer than this, before it takes memory for it.
pub(super) const MAX_SIDE: i32 = 96;

pub(super) type Shapes = BTreeMap<char, Shape>;

#[derive(Clone, Default)]
pub(super) struct Shape {
    /// How far it moves the pen.
    pub advance: i32,
    /// From the pen, which is on the baseline. The row just above that has a y of -1.
    pub ink: Vec<[i32; 2]>,
}

impl Shape {
    /// Takes the pixels that are set in a box, given its top-left corner and its size.
    pub fn new(
        advance: i32,
        [left, top]: [i32; 2],
        [width, height]: [i32; 2],
        is_set: impl Fn(i32, i32) -> bool,
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let ink = places.filter(|&[x, y]| is_set(x, y)).map(|[x, y]| [left + x, top + y]);
        Self { advance, ink: ink.collect() }
    }

    /// With each pixel so many times as wide and as high.
    pub fn enlarged(&self, by: i32) -> Self {
        let block = |&[x, y]: &[i32; 2]| Self::new(0, [x * by, y * by], [by, by], |_, _| true).ink;
        Self { advance: self.advance * by, ink: self.ink.iter().flat_map(block).collect() }
    }
}
