//! Paints one hardware sprite's part of a line.

use destructure_macros::kernel;

use super::bitmap::Bitmap;
use crate::assets::Cache;
use crate::video::sprites::format::Format;
use crate::video::sprites::line::{Drift, Slope, turned};

/// Up to [`LENGTH`](Self::LENGTH) pixels of a line, in the smallest box that holds them.
///
/// It is plain words, which are quick to hash and to compare.
#[derive(Clone, Copy)]
pub struct LineBlock {
    run: u32,
    rise: u32,
    /// That of its first pixel's [`Drift`].
    error: u32,
    /// A byte each for its length, its breadth, its colour's index and its flags.
    shape: u32,
    /// A byte each for the left, top, right and bottom of what shows, or 0 if all does.
    pub window: u32,
}

impl LineBlock {
    pub const LENGTH: u32 = 32;
    const STEEP: u8 = 1;
    const FALLING: u8 = 2;

    #[inline(always)]
    pub const fn new(slope: &Slope, error: u32, [length, breadth]: [u32; 2], index: u8) -> Self {
        let flags = slope.is_steep as u8 * Self::STEEP + slope.is_falling as u8 * Self::FALLING;
        let shape = length | breadth << 8 | (index as u32) << 16 | (flags as u32) << 24;
        // Level and upright lines share their tiles, whatever their lengths.
        let (run, error) = if slope.rise == 0 { (1, 0) } else { (slope.run, error) };
        Self { run, rise: slope.rise, error, shape, window: 0 }
    }

    #[inline(always)]
    pub const fn hash(&self) -> u32 {
        (self.run << 10 ^ self.rise << 20 ^ self.error ^ self.window).wrapping_add(self.shape)
    }

    #[inline(always)]
    pub const fn is_same(&self, other: &Self) -> bool {
        let slope = (self.run ^ other.run) | (self.rise ^ other.rise) | (self.error ^ other.error);
        slope | (self.shape ^ other.shape) | (self.window ^ other.window) == 0
    }

    /// Paints it in the staging memory, and returns its place there.
    pub fn stage(&self, format: Format, cache: &mut Cache) -> Option<u32> {
        let (place, mut bitmap) = Bitmap::blank(format, cache)?;
        self.paint(bitmap.words, bitmap.columns);
        if self.window != 0 {
            bitmap.crop(self.window.to_le_bytes());
        }
        Some(place)
    }

    #[kernel(paint)]
    fn paint(&self, words: &mut [u32], columns: usize) {
        let Self { run, rise, error, shape, .. } = *self;
        let (length, last) = (shape as i32 & 0xFF, (shape as i32 >> 8 & 0xFF) - 1);
        let (index, flags) = (shape >> 16 & 15, (shape >> 24) as u8);
        let (is_steep, is_falling) = (flags & Self::STEEP != 0, flags & Self::FALLING != 0);
        let slope = Slope { run, rise, is_steep, is_falling };
        let (mut along, mut drift) = (0, Drift { pixels: 0, error });
        while along < length {
            let across = if is_falling { last - drift.pixels as i32 } else { drift.pixels as i32 };
            let [x, y] = turned([along, across], is_steep);
            let at = Bitmap::row(columns, y as usize) + (x as usize & !7);
            if at < words.len() {
                words[at] |= index << (4 * (x & 7));
            }
            (along, drift) = (along + 1, slope.next(drift));
        }
    }
}
