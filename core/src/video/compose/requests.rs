//! What a game has drawn on this frame that is no sprite: windows, and its own tables of lines.
//!
//! Each window is written over the last frame's, so that a frame knows whether they have changed.

use crate::video::colour::Colour;
use crate::video::effects::{LayerSet, Shade};
use crate::video::frame::LINES;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::sprites::PixelRect;

/// The most windows on the screen at once.
const WINDOWS: usize = 8;
/// The number of the sprites' window, after the hardware's two plain ones.
pub const MASK: usize = 2;

/// A window's shape, in the screen's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Outline {
    /// Its first line, and the one after its last.
    pub lines: [u8; 2],
    /// That of a circle, or 0 for a rectangle.
    pub radius: i16,
    /// A circle's centre, which is a corner of a pixel, or a rectangle's left and right.
    pub place: [i16; 2],
}

impl Outline {
    /// The largest radius.
    const LARGEST: i32 = 1024;

    /// `None` if none of it is on the screen.
    pub fn rect(rect: PixelRect) -> Option<Self> {
        let shown @ PixelRect { left, top, right, bottom } = rect.intersection(PixelRect::SCREEN);
        let (lines, place) = ([top as u8, bottom as u8], [left as i16, right as i16]);
        (!shown.is_empty()).then_some(Self { lines, radius: 0, place })
    }

    /// Likewise, as far as the square round it tells.
    #[inline]
    pub fn circle([x, y]: [i32; 2], radius: i32) -> Option<Self> {
        let radius = radius.min(Self::LARGEST);
        let (top, bottom) = ((y - radius).max(0), (y + radius).min(HEIGHT));
        let (lines, place) = ([top as u8, bottom as u8], [x as i16, y as i16]);
        (top < bottom && x + radius > 0 && x - radius < WIDTH).then_some(Self {
            lines,
            radius: radius as i16,
            place,
        })
    }
}

/// What has been asked for, in one word, so that two frames' are quick to compare.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(4))]
pub struct Tally {
    /// How many shapes have a window.
    pub shapes: u8,
    /// A bit for each window that is in use.
    pub windows: u8,
    pub has_shifts: bool,
    pub has_colours: bool,
}

impl Tally {
    pub const NONE: Self = Self { shapes: 0, windows: 0, has_shifts: false, has_colours: false };
}

#[repr(C)]
pub struct Requests {
    pub tally: Tally,
    /// Whether there are any.
    pub is_used: bool,
    /// Whether a shade or the shifted layers differ from the last frame's, and whether a shape does.
    pub has_new_layers: bool,
    pub has_new_shapes: bool,
    /// How many shapes found no window.
    pub left_out: u8,
    /// Which window each shape is in.
    windows: [u8; WINDOWS],
    shapes: [Outline; WINDOWS],
    shades: [Shade; 3],
    pub shifted: LayerSet,
    pub shifts: [[i8; 2]; LINES],
    pub colours: [Colour; LINES],
}

impl Requests {
    pub const fn new() -> Self {
        Self {
            tally: Tally::NONE,
            is_used: false,
            has_new_layers: false,
            has_new_shapes: false,
            left_out: 0,
            windows: [0; _],
            shapes: [Outline { lines: [0; 2], radius: 0, place: [0; 2] }; _],
            shades: [Shade::NONE; _],
            shifted: LayerSet::NONE,
            shifts: [[0; 2]; _],
            colours: [Colour::BLACK; _],
        }
    }

    #[inline(always)]
    pub const fn clear(&mut self) {
        (self.tally, self.is_used, self.left_out) = (Tally::NONE, false, 0);
        (self.has_new_layers, self.has_new_shapes) = (false, false);
    }

    /// Each shape, and the number of its window.
    #[inline(always)]
    pub fn shapes(&self) -> impl Iterator<Item = (&Outline, u8)> {
        self.shapes.iter().zip(self.windows.iter().copied()).take(self.tally.shapes.into())
    }

    /// That of a window, if it is in use.
    pub fn shade(&self, window: usize) -> Option<&Shade> {
        self.shades.get(window).filter(|_| self.tally.windows >> window & 1 != 0)
    }

    /// Gives a shape the first window that is unused, or has its shade and is free on its lines.
    #[inline]
    pub fn add_window(&mut self, outline: Option<Outline>, shade: &Shade) {
        let Some(outline @ Outline { lines: [top, bottom], .. }) = outline else { return };
        self.is_used = true;
        let takes_it = |&window: &u8| {
            self.shade(window.into()).is_none_or(|its| {
                let mut others = self.shapes().filter(|it| it.1 == window).map(|it| it.0.lines);
                its.looks_like(shade) && others.all(|[start, end]| end <= top || bottom <= start)
            })
        };
        let index = usize::from(self.tally.shapes);
        let Some(window) = (0..MASK as u8).find(takes_it).filter(|_| index < WINDOWS) else {
            self.left_out = self.left_out.saturating_add(1);
            return;
        };
        self.set_shade(window.into(), shade);
        if (self.shapes[index], self.windows[index]) != (outline, window) {
            (self.shapes[index], self.windows[index], self.has_new_shapes) =
                (outline, window, true);
        }
        self.tally.shapes += 1;
    }

    #[inline(always)]
    pub fn set_shade(&mut self, window: usize, shade: &Shade) {
        (self.is_used, self.tally.windows) = (true, self.tally.windows | 1 << window);
        if !self.shades[window].looks_like(shade) {
            (self.shades[window], self.has_new_layers) = (*shade, true);
        }
    }

    #[inline]
    pub fn set_shifts(&mut self, layers: LayerSet, mut shift: impl FnMut(i32) -> [i32; 2]) {
        (self.is_used, self.tally.has_shifts) = (true, true);
        self.has_new_layers |= core::mem::replace(&mut self.shifted, layers) != layers;
        for (line, place) in (0..).zip(&mut self.shifts) {
            let [x, y] = shift(line);
            // Only the screen's own lines are sure to be in video memory. Maps wrap at 256 px, so the
            // low bytes say it all.
            *place = [x as i8, y.min(line).max(line - (HEIGHT - 1)) as i8];
        }
    }

    #[inline]
    pub fn set_colours(&mut self, mut colour: impl FnMut(i32) -> Colour) {
        (self.is_used, self.tally.has_colours) = (true, true);
        (0..).zip(&mut self.colours).for_each(|(line, place)| *place = colour(line));
    }
}
