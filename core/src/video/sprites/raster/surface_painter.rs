//! Changes a surface's pixels, and keeps track of which of its blocks have changed.

use destructure_macros::kernel;

use crate::video::sprites::line::{Drift, Line};
use crate::video::sprites::pixel_rect::PixelRect;

/// How many tiles across and down one hardware sprite shows.
pub const BLOCK: [usize; 2] = [8, 4];
/// How many blocks across and down the largest surface has.
pub const BLOCKS: [usize; 2] = [4, 5];

/// For each block, a hash of all the changes that it has had since it was cleared, or 0.
///
/// Equal hashes mean equal pixels, whatever was rewound, copied or moved in between. That lets the
/// renderer tell what it has to upload without reading any pixels.
pub type Hashes = [[u32; BLOCKS[0]]; BLOCKS[1]];

/// A surface of any size, as the renderer reads it.
pub struct SurfaceView<'a> {
    /// Row by row.
    pub tiles: &'a [[u32; 8]],
    /// In tiles.
    pub size: [usize; 2],
    pub hashes: &'a Hashes,
    pub colours: &'a [u16; 16],
}

/// Adds a word to a hash.
#[inline(always)]
pub const fn mixed(hash: u32, word: u32) -> u32 {
    let product = (hash ^ word).wrapping_mul(0x9E37_79B9);
    product ^ product >> 16
}

/// A surface of any size, so that all sizes share their code.
pub struct SurfacePainter<'a> {
    pub tiles: &'a mut [[u32; 8]],
    pub columns: usize,
    pub rows: usize,
    pub hashes: &'a mut Hashes,
}

impl SurfacePainter<'_> {
    const fn bounds(&self) -> PixelRect {
        PixelRect { left: 0, top: 0, right: 8 * self.columns as i32, bottom: 8 * self.rows as i32 }
    }

    /// Sets the bits of `mask` in `count` rows of the tile that holds a pixel, from that pixel down.
    #[inline(always)]
    const fn write(&mut self, [x, y]: [i32; 2], count: usize, mask: u32, pixels: u32) {
        let (column, y) = (x as usize / 8, y as usize);
        let (tile, block) =
            ((y / 8).wrapping_mul(self.columns).wrapping_add(column), y / 8 / BLOCK[1]);
        if column >= self.columns || block >= BLOCKS[1] || tile >= self.tiles.len() {
            return;
        }
        let (pixels, mut changes, mut row) = (pixels & mask, 0, 0);
        while row < count {
            let word = &mut self.tiles[tile][(y + row) % 8];
            let new = *word & !mask | pixels;
            (changes, *word, row) = (changes | *word ^ new, new, row + 1);
        }
        if changes != 0 {
            let hash = &mut self.hashes[block][column / BLOCK[0] % BLOCKS[0]];
            let place = (column | y << 8 | count << 16) as u32;
            *hash = mixed(mixed(mixed(*hash, place), mask), pixels);
        }
    }

    #[inline(never)]
    pub const fn set_pixel(&mut self, at: [i32; 2], index: u8) {
        let shift = 4 * (at[0] & 7);
        self.write(at, 1, 15 << shift, (index as u32) << shift);
    }

    pub fn line(&mut self, line: &Line, index: u8) {
        let steps = line.steps_within(self.bounds());
        self.steps(line, [steps.start, steps.end], line.drift_at(steps.start), repeated(index));
    }

    /// Pixels that share a word are written together.
    #[kernel(paint)]
    fn steps(&mut self, line: &Line, range: [u32; 2], first: Drift, pixels: u32) {
        let (line, mut step, mut drift, mut mask) = (*line, range[0], first, 0);
        let mut at = line.pixel(step, drift.pixels);
        while step < range[1] {
            (step, drift, mask) =
                (step + 1, line.slope.next(drift), mask | 15 << (4 * (at[0] & 7)));
            let next = line.pixel(step, drift.pixels);
            if next[1] != at[1] || next[0] & 7 == 0 || step == range[1] {
                self.write(at, 1, mask, pixels);
                mask = 0;
            }
            at = next;
        }
    }

    pub fn fill(&mut self, rect: PixelRect, index: u8) {
        let shown = rect.intersection(self.bounds());
        if !shown.is_empty() {
            self.fill_inside(&shown, repeated(index));
        }
    }

    #[kernel(paint)]
    fn fill_inside(&mut self, rect: &PixelRect, pixels: u32) {
        let mut x = rect.left;
        while x < rect.right {
            let end = end_of_tile(x, rect.right);
            let mask = u32::MAX >> (32 - 4 * (end - x)) << (4 * (x & 7));
            let mut y = rect.top;
            while y < rect.bottom {
                let below = end_of_tile(y, rect.bottom);
                self.write([x, y], (below - y) as usize, mask, pixels);
                y = below;
            }
            x = end;
        }
    }

    pub fn outline(&mut self, rect: PixelRect, index: u8) {
        if !rect.is_empty() {
            self.fill(PixelRect { bottom: rect.top + 1, ..rect }, index);
            self.fill(PixelRect { top: rect.bottom - 1, ..rect }, index);
            self.fill(PixelRect { right: rect.left + 1, ..rect }, index);
            self.fill(PixelRect { left: rect.right - 1, ..rect }, index);
        }
    }

    /// Draws indices from a pixel rightward, but for those that are 0.
    #[kernel(paint)]
    pub fn row(&mut self, left: i32, y: i32, indices: &[u8]) {
        let (mut done, mut pixels) = (0, 0);
        while done < indices.len() {
            let x = left + done as i32;
            pixels |= (indices[done] as u32 & 15) << (4 * (x & 7));
            done += 1;
            if x & 7 == 7 || done == indices.len() {
                let any = pixels | pixels >> 2;
                self.write([x, y], 1, ((any | any >> 1) & 0x1111_1111) * 15, pixels);
                pixels = 0;
            }
        }
    }
}

/// Eight pixels of an index.
const fn repeated(index: u8) -> u32 {
    (index & 15) as u32 * 0x1111_1111
}

/// The next edge of a tile, or `end` if that is sooner.
#[inline(always)]
const fn end_of_tile(at: i32, end: i32) -> i32 {
    if at | 7 < end { (at | 7) + 1 } else { end }
}
