//! Copies a piece's pixels onto a bitmap, by a map of which goes where along each axis.

use core::hint::black_box;
use core::ops::Range;

use destructure_macros::{inner_kernel, kernel};

use super::bitmap::Bitmap;
use crate::video::sprites::format::Format;
use crate::video::sprites::sheet::Piece;

/// The longest side of a hardware sprite.
const SIDE: usize = 64;

/// The places in a frame that a row of pixels shows, with 16 fractional bits. They go from `at` by
/// `step`, and back by `period` on reaching `wrap`. From pixel `far` on, they go from `far_at`.
pub struct Walk {
    pub at: u32,
    pub step: u32,
    pub wrap: u32,
    pub period: u32,
    pub far: usize,
    pub far_at: u32,
    pub length: usize,
    /// The pixels of the bitmap that come before the row.
    pub margin: usize,
    /// Holds every whole place that it comes to.
    pub reach: Range<i32>,
}

impl Walk {
    /// Which pixels it may come to, of a piece that has `used` from the frame's pixel `offset`.
    #[inline(always)]
    pub fn within(&self, offset: i32, used: i32) -> Range<usize> {
        let clamped = |place: i32| (place - offset).max(0).min(used) as usize;
        clamped(self.reach.start)..clamped(self.reach.end)
    }
}

/// Along one axis, which of a piece's pixels each pixel of the bitmap shows.
#[repr(C, align(4))]
pub struct PixelMap(pub [u8; SIDE]);

impl PixelMap {
    /// Stands for a pixel that is outside the piece.
    pub const NONE: u8 = SIDE as u8;

    #[inline(always)]
    pub const fn blank() -> Self {
        // Opaque, or it would be copied from ROM a byte at a time.
        Self([black_box(Self::NONE); _])
    }

    /// Names only the pixels from `first` up to `end`, of a piece that begins at the frame's `offset`.
    #[kernel(paint)]
    pub fn fill(&mut self, walk: &Walk, offset: i32, first: usize, end: usize) {
        let Walk { mut at, step, mut wrap, period, far, far_at, length, margin, .. } = *walk;
        let (origin, count) = ((offset as usize).wrapping_add(first), end - first);
        let mut pixel = 0;
        while pixel < length {
            if pixel == far {
                (at, wrap) = (far_at, u32::MAX);
            }
            let source = (at as usize >> 16).wrapping_sub(origin);
            self.0[(margin + pixel) % SIDE] =
                if source < count { source + first } else { SIDE } as u8;
            at = at.wrapping_add(step);
            at -= if at >= wrap { period } else { 0 };
            pixel += 1;
        }
    }
}

/// Paints pieces onto one bitmap.
#[repr(C)]
pub struct Resampler {
    /// The piece's rows that may show.
    rows: Range<usize>,
    /// The widths of the piece and of the bitmap, in tiles.
    from_columns: usize,
    to_columns: usize,
    height: usize,
    /// Whether the bitmap has another piece on it. If not, every word of it is written.
    pub merges: bool,
    across: PixelMap,
    down: PixelMap,
}

impl Resampler {
    #[inline(always)]
    pub const fn new(format: Format) -> Self {
        Self {
            rows: 0..0,
            from_columns: 0,
            to_columns: format.width() as usize / 8,
            height: format.height() as usize,
            merges: false,
            across: PixelMap::blank(),
            down: PixelMap::blank(),
        }
    }

    /// Gets ready for a piece whose corner is at `offset` in its frame. False if none of it shows.
    #[inline(always)]
    pub fn aim(&mut self, walks: &[Walk; 2], [x, y]: [i32; 2], piece: Piece) -> bool {
        let [width, height] = piece.used();
        let (columns, rows) = (walks[0].within(x, width), walks[1].within(y, height));
        let shows = !columns.is_empty() && !rows.is_empty();
        if shows {
            self.across.fill(&walks[0], x, columns.start, columns.end);
            self.down.fill(&walks[1], y, rows.start, rows.end);
            (self.rows, self.from_columns) = (rows, piece.format().width() as usize / 8);
        }
        shows
    }

    /// Paints the piece that it was last aimed at.
    #[inline(always)]
    pub fn paint(&mut self, from: &[u32], to: &mut [u32]) {
        if self.rows.end.next_multiple_of(8) * self.from_columns <= from.len()
            && self.height * self.to_columns <= to.len()
            && !self.rows.is_empty()
        {
            #[expect(unsafe_code, reason = "a measured kernel")]
            // SAFETY: the maps name only the piece's pixels, and both lengths were checked.
            unsafe {
                self.paint_columns(from.as_ptr(), to.as_mut_ptr(), &mut [0; _]);
            }
            self.merges = true;
        }
    }
}

/// A word for each row of a piece. The last stays clear, for the pixels that are outside it.
type Column = [u32; SIDE + 1];

#[expect(unsafe_code, reason = "measured kernels, whose bounds are checked once by their caller")]
impl Resampler {
    /// Paints a column of words at a time: first once for each of the piece's rows that shows, as
    /// most show more than once, and then onto the bitmap.
    #[kernel(paint)]
    unsafe fn paint_columns(&self, from: *const u32, to: *mut u32, column: &mut Column) {
        let mut x = 0;
        while x < 8 * self.to_columns {
            // SAFETY: the caller's promise. A bitmap is no wider than a map.
            unsafe {
                self.gather(&*self.across.0.as_ptr().add(x).cast(), from, column);
                self.spread(column, to.add(x));
            }
            x += 8;
        }
    }

    /// Works out one word of the bitmap for each of the piece's rows that shows.
    #[inner_kernel(paint)]
    unsafe fn gather(&self, sources: &[u8; 8], from: *const u32, rows: &mut Column) {
        let Range { start: top, end: bottom } = self.rows;
        let start = Bitmap::row(self.from_columns, top);
        let next_tile = Bitmap::row(self.from_columns, 8) - 7;
        // Opaque, or the loops would be unrolled.
        let one = black_box(1);
        // What to keep of `rows`: nothing, at first.
        let (mut x, mut kept) = (0, 0);
        while x < 8 {
            // Pixels that are neighbours in one word, or that are all the same one, go together.
            let (source, first) = (sources[x] as usize, 1_u32 << (4 * x));
            let step = (sources[(x + 1) % 8] as usize != source) as usize;
            let (mut next, mut mask, mut spread) = (source, 0_u32, 0_u32);
            loop {
                (mask, spread) = (mask << 4 | 15, spread << 4 | first);
                (x, next) = (x + one, next + step);
                if x >= 8 || next ^ source >= 8 || sources[x] as usize != next {
                    break;
                }
            }
            let (mut mask, spread) = if step == 0 { (15, spread) } else { (mask, first) };
            if source >= SIDE {
                if kept != 0 {
                    continue;
                }
                mask = 0;
            }
            let (shift, mut y) = (4 * (source % 8), top);
            let mut word = from.wrapping_add((source & 56) + start);
            while y != bottom {
                // SAFETY: the caller's promise.
                unsafe {
                    let row = rows.as_mut_ptr().add(y);
                    *row = *row & kept | (*word >> shift & mask).wrapping_mul(spread);
                }
                y += one;
                word = word.wrapping_add(if y % 8 == 0 { next_tile } else { 1 });
            }
            kept = u32::MAX;
        }
    }

    /// Writes a column of the bitmap's words, a tile at a time.
    #[inner_kernel(paint)]
    unsafe fn spread(&self, rows: &Column, mut to: *mut u32) {
        let (mut y, four) = (0, black_box(4));
        let (height, merges, next_tile) = (self.height, self.merges, 8 * self.to_columns - 4);
        while y < height {
            // SAFETY: the caller's promise. A map is aligned, and none of its sources is over `SIDE`.
            unsafe {
                let (mut sources, mut row) = (u32::from_le(*self.down.0.as_ptr().add(y).cast()), 0);
                while row < 4 {
                    let word = *rows.as_ptr().add(sources as u8 as usize);
                    *to.add(row) = if merges { to.add(row).read_volatile() | word } else { word };
                    (sources, row) = (sources >> 8, row + 1);
                }
            }
            y += four;
            to = to.wrapping_add(if y % 8 == 0 { next_tile } else { 4 });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_is_the_one_that_its_maps_name() {
        let mut rng = crate::math::Rng::new(1);
        let pixel = |words: &[u32], x: u8, y: u8| {
            let (x, y) = (usize::from(x), usize::from(y));
            words[Bitmap::row(8, y) + (x & !7)] >> (4 * (x % 8)) & 15
        };
        for merges in [false, true].repeat(50) {
            let [across, down] = [(); 2].map(|()| {
                let mut source = 0;
                let sources = [(); SIDE].map(|()| {
                    source = (source + [0, 0, 1, 1, 1, 2, 30, 64][rng.int(0..8) as usize]) % 65;
                    source
                });
                PixelMap(sources)
            });
            let [from, before] = [(); 2].map(|()| [(); 512].map(|()| rng.bits()));
            let blank = Resampler::new(Format::holding(64, 64));
            let mut resampler =
                Resampler { across, down, rows: 0..SIDE, from_columns: 8, merges, ..blank };
            let mut to = before;
            resampler.paint(&from, &mut to);
            for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
                let across = resampler.across.0[usize::from(x)];
                let down = resampler.down.0[usize::from(y)];
                let lacks = across == PixelMap::NONE || down == PixelMap::NONE;
                let new = if lacks { 0 } else { pixel(&from, across, down) };
                assert_eq!(pixel(&to, x, y), new | if merges { pixel(&before, x, y) } else { 0 });
            }
        }
    }
}
