//! What a game has drawn on this frame that is no sprite: windows, and its own tables of lines.

use crate::video::colour::Colour;
use crate::video::effects::{LayerSet, Shade};
use crate::video::frame::LINES;
use crate::video::screen_size::{HEIGHT, WIDTH};
use crate::video::sprites::PixelRect;

/// The most windows on the screen at once.
pub const WINDOWS: usize = 8;

/// A window's shape, in the screen's pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outline {
    /// Its left, top, right and bottom, which are on the screen.
    Rect([u8; 4]),
    /// Its centre is a corner of a pixel.
    Circle { centre: [i16; 2], radius: i16 },
}

impl Outline {
    /// The largest radius.
    const LARGEST: i32 = 1024;

    /// `None` if none of it is on the screen.
    pub fn rect(rect: PixelRect) -> Option<Self> {
        let shown @ PixelRect { left, top, right, bottom } = rect.intersection(PixelRect::SCREEN);
        (!shown.is_empty()).then(|| Self::Rect([left, top, right, bottom].map(|it| it as u8)))
    }

    /// Likewise, as far as the square round it tells.
    #[inline]
    pub fn circle([x, y]: [i32; 2], radius: i32) -> Option<Self> {
        let radius = radius.min(Self::LARGEST);
        let meets = |centre: i32, side: i32| centre + radius > 0 && centre - radius < side;
        (radius > 0 && meets(x, WIDTH) && meets(y, HEIGHT))
            .then_some(Self::Circle { centre: [x as i16, y as i16], radius: radius as i16 })
    }

    /// Its first line, and the one after its last.
    #[inline]
    pub fn lines(&self) -> [u8; 2] {
        match *self {
            Self::Rect([_, top, _, bottom]) => [top, bottom],
            Self::Circle { centre: [_, y], radius } => {
                [(y - radius).max(0) as u8, (y + radius).min(HEIGHT as i16) as u8]
            }
        }
    }
}

#[repr(C)]
pub struct Requests {
    /// Whether there are any.
    pub is_used: bool,
    pub has_shifts: bool,
    pub has_colours: bool,
    /// How many windows found the list full.
    pub excess: u8,
    /// That of the sprites that are masks.
    pub mask: Option<Shade>,
    pub windows: heapless::Vec<(Outline, Shade), WINDOWS>,
    pub shifted: LayerSet,
    pub shifts: [[i8; 2]; LINES],
    pub colours: [Colour; LINES],
}

impl Requests {
    pub const fn new() -> Self {
        Self {
            is_used: false,
            has_shifts: false,
            has_colours: false,
            excess: 0,
            mask: None,
            windows: heapless::Vec::new(),
            shifted: LayerSet::NONE,
            shifts: [[0; 2]; _],
            colours: [Colour::BLACK; _],
        }
    }

    pub fn clear(&mut self) {
        (self.is_used, self.has_shifts, self.has_colours, self.excess) = (false, false, false, 0);
        self.mask = None;
        self.windows.clear();
    }

    #[inline]
    pub fn add_window(&mut self, outline: Option<Outline>, shade: Shade) {
        let Some(outline) = outline else { return };
        self.is_used = true;
        if self.windows.push((outline, shade)).is_err() {
            self.excess = self.excess.saturating_add(1);
        }
    }

    pub fn set_mask(&mut self, shade: Shade) {
        (self.is_used, self.mask) = (true, Some(shade));
    }

    #[inline]
    pub fn set_shifts(&mut self, layers: LayerSet, mut shift: impl FnMut(i32) -> [i32; 2]) {
        (self.is_used, self.has_shifts, self.shifted) = (true, true, layers);
        for (line, place) in (0..).zip(&mut self.shifts) {
            let [x, y] = shift(line);
            // Only the screen's own lines are sure to be in video memory. Maps wrap at 256 px, so the
            // low bytes say it all.
            *place = [x as i8, y.clamp(line - (HEIGHT - 1), line) as i8];
        }
    }

    #[inline]
    pub fn set_colours(&mut self, mut colour: impl FnMut(i32) -> Colour) {
        (self.is_used, self.has_colours) = (true, true);
        (0..).zip(&mut self.colours).for_each(|(line, place)| *place = colour(line));
    }
}
