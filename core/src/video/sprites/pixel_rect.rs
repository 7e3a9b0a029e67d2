//! Rectangles of whole pixels, for layout and clipping.

use crate::math::{Rect, pixel};
use crate::video::{HEIGHT, WIDTH};

/// `left` and `top` are inside it; `right` and `bottom` are just outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl PixelRect {
    pub const SCREEN: Self = Self { left: 0, top: 0, right: WIDTH, bottom: HEIGHT };

    /// The pixels of a rectangle, counted from `origin`.
    #[inline]
    pub const fn of(Rect { min, max }: Rect, [x, y]: [i32; 2]) -> Self {
        let (left, top) = (pixel(min.x) - x, pixel(min.y) - y);
        Self { left, top, right: pixel(max.x) - x, bottom: pixel(max.y) - y }
    }

    /// The part that the two share.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// What `clip` leaves of an image that covers this, as a byte each for its left, top, right and
    /// bottom, or 0 if nothing need be cut off. `None` if nothing is left.
    #[inline(always)]
    pub fn window(self, clip: Option<Self>) -> Option<u32> {
        let Some(clip) = clip else {
            // The hardware clips at the edge of the screen, with no repainting.
            let shows = self.left < WIDTH && self.top < HEIGHT && self.right > 0 && self.bottom > 0;
            return shows.then_some(0);
        };
        let (shown, x, y) = (self.intersection(clip), self.left, self.top);
        let edges = [shown.left - x, shown.top - y, shown.right - x, shown.bottom - y];
        let window = if shown == self { 0 } else { u32::from_le_bytes(edges.map(|it| it as u8)) };
        (!shown.is_empty()).then_some(window)
    }

    /// With `by` taken off each side.
    pub const fn inset(self, by: i32) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            right: self.right - by,
            bottom: self.bottom - by,
        }
    }

    /// With so much taken off its left, top, right and bottom.
    pub const fn within(self, [left, top, right, bottom]: [u8; 4]) -> Self {
        Self {
            left: self.left + left as i32,
            top: self.top + top as i32,
            right: self.right - right as i32,
            bottom: self.bottom - bottom as i32,
        }
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub const fn is_empty(self) -> bool {
        self.width() <= 0 || self.height() <= 0
    }
}
