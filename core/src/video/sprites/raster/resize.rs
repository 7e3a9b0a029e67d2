//! Repaints a frame at another size, by nine-slice or by scaling, one hardware sprite at a time.

use destructure_macros::kernel;

use super::bitmap::Bitmap;
use crate::assets::{Cache, Pack, SpriteId};
use crate::video::sprites::format::Format;
use crate::video::sprites::sheet::Sheet;

/// The longest side of a hardware sprite.
const SIDE: usize = 64;

/// A range of pixels along one axis of a resized frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Segment {
    pub start: u16,
    pub length: u16,
    /// The length of the resized frame.
    pub total: u16,
}

impl Segment {
    /// The earliest segment that shows the same pixels. The repeats of a nine-slice's middle then
    /// share their tiles.
    pub fn canonical(mut self, natural: u16, border: u8) -> Self {
        let border = u16::from(border);
        let period = natural.saturating_sub(2 * border);
        if border == 0 || period == 0 || self.total <= natural {
            return self;
        }
        let offset = self.start.min(self.total - border).saturating_sub(border);
        // The console divides in software, which the first segment of each row can do without.
        let repeats = if offset < period { 0 } else { offset / period * period };
        self.start -= repeats;
        self.total = (self.total - repeats).min(self.start + self.length + border);
        // It must stay long enough for both borders.
        self.total = self.total.max(2 * border);
        self
    }

    /// Visits the place in the frame that each of its pixels comes from.
    #[inline(always)]
    fn sources(self, natural: u16, border: u8, mut visit: impl FnMut(u32)) {
        let (natural, total) = (u32::from(natural), u32::from(self.total));
        let (start, end) = (u32::from(self.start), u32::from(self.start + self.length));
        if border == 0 {
            // Growing samples the middle of each pixel. Shrinking keeps both edges, for the outline.
            let growing = total >= natural;
            let step = match growing {
                true => (natural << 16) / total,
                false => ((natural - 1) << 16) / (total - 1).max(1),
            };
            let bias = if growing { step / 2 } else { 1 << 15 };
            return (start..end).for_each(|at| visit((at * step + bias) >> 16));
        }
        let border = u32::from(border).min(total / 2).min((natural - 1) / 2);
        let (middle_end, far_border) = (natural - border, (total - border).clamp(start, end));
        let mut next = if start < middle_end {
            start
        } else {
            border + (start - border) % (middle_end - border)
        };
        for _ in start..far_border {
            visit(next);
            next = if next + 1 == middle_end { border } else { next + 1 };
        }
        (far_border..end).for_each(|at| visit(natural + at - total));
    }
}

/// Along one axis, which of a piece's pixels each pixel of a segment shows.
#[repr(C, align(4))]
struct PixelMap([u8; SIDE]);

impl PixelMap {
    /// Stands for a pixel that is outside the piece.
    const NONE: u8 = SIDE as u8;

    /// The piece has `used` pixels, from the frame's pixel `first`.
    #[inline(never)]
    fn find(&mut self, segment: Segment, natural: u16, border: u8, first: i32, used: i32) {
        self.0 = [Self::NONE; _];
        let mut at = 0;
        segment.sources(natural, border, |in_frame| {
            let source = in_frame.wrapping_sub(first as u32);
            if source < used as u32 {
                self.0[at % SIDE] = source as u8;
            }
            at += 1;
        });
    }
}

/// Copies one piece onto the bitmap. `from` and `to` are where the two start in the staging memory,
/// in words.
struct Resampler {
    from: usize,
    from_columns: usize,
    to: usize,
    to_columns: usize,
    height: usize,
    across: PixelMap,
    down: PixelMap,
}

/// One hardware sprite's worth of a resized frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Resized {
    pub sheet: SpriteId,
    /// The frame's first piece.
    pub frame: u16,
    pub segments: [Segment; 2],
}

impl Resized {
    /// Paints it in the staging memory, and returns its place there.
    #[inline(never)]
    pub fn stage(self, format: Format, pack: &Pack, cache: &mut Cache) -> Option<u32> {
        let sheet = Sheet::open(pack, self.sheet)?;
        let (place, Bitmap { columns, .. }) = Bitmap::blank(format, cache)?;
        let mut resampler = Resampler {
            from: 0,
            from_columns: 0,
            to: place as usize / 2,
            to_columns: columns,
            height: self.segments[1].length.into(),
            across: PixelMap([0; _]),
            down: PixelMap([0; _]),
        };
        for (_, piece) in sheet.frame(self.frame) {
            let (offset, used) = (piece.offset(), piece.used());
            for (axis, map) in [&mut resampler.across, &mut resampler.down].into_iter().enumerate()
            {
                let first = offset[axis] + i32::from(sheet.origin[axis]);
                map.find(
                    self.segments[axis],
                    sheet.size[axis],
                    sheet.border[axis],
                    first,
                    used[axis],
                );
            }
            resampler.from = cache.borrow(sheet.blob(piece)?)?.source() as usize / 2;
            resampler.from_columns = piece.format().width() as usize / 8;
            resampler.paint(bytemuck::try_cast_slice_mut(cache.staging_mut()).ok()?);
        }
        Some(place)
    }
}

impl Resampler {
    /// Paints a column of words at a time: first once for each of the piece's rows that shows, as
    /// most show more than once, and then onto the bitmap.
    #[kernel(draw)]
    fn paint(&self, words: &mut [u32]) {
        let height = if self.height < SIDE { self.height } else { SIDE };
        let (mut top, mut bottom, mut y) = (SIDE, 0, 0);
        while y < height {
            let source = self.down.0[y] as usize;
            if source < top {
                top = source;
            }
            if source < SIDE && source >= bottom {
                bottom = source + 1;
            }
            y += 1;
        }

        let (mut rows, mut x) = ([0_u32; SIDE], 0);
        // A mask of what to keep in `rows`: nothing, until this column has been written to.
        let mut begun = 0;
        while x < 8 * self.to_columns {
            // Pixels that are neighbours in one word, or that are all the same one, go together.
            let source = self.across.0[x % SIDE] as usize;
            let step = (self.across.0[(x + 1) % SIDE] as usize != source) as usize;
            let (mut next, mut mask, mut spread) = (source, 0_u32, 0_u32);
            let first = 1 << (4 * (x % 8));
            loop {
                mask = mask << 4 | 15;
                spread = spread << 4 | first;
                (x, next) = (x + 1, next + step);
                if x % 8 == 0 || next / 8 != source / 8 || self.across.0[x % SIDE] as usize != next
                {
                    break;
                }
            }
            let (mask, spread) = if step == 0 { (15, spread) } else { (mask, first) };
            y = if source < SIDE { top } else { bottom };
            while y < bottom {
                let from = self.from + (source & !7) + Bitmap::row(self.from_columns, y);
                if from >= words.len() {
                    return;
                }
                let pixels = (words[from] >> (4 * (source % 8)) & mask).wrapping_mul(spread);
                rows[y % SIDE] = rows[y % SIDE] & begun | pixels;
                y += 1;
            }
            if source < SIDE {
                begun = u32::MAX;
            }

            if x % 8 == 0 && begun != 0 {
                (y, begun) = (0, 0);
                let mut to = self.to + x - 8;
                while y < height && to < words.len() {
                    let source = self.down.0[y] as usize;
                    if source < SIDE {
                        words[to] |= rows[source];
                    }
                    y += 1;
                    to += if y % 8 == 0 { Bitmap::row(self.to_columns, 8) - 7 } else { 1 };
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources(segment: Segment, natural: u16, border: u8) -> Vec<u32> {
        let mut sources = Vec::new();
        segment.sources(natural, border, |source| sources.push(source));
        sources
    }

    fn whole(total: u16, natural: u16, border: u8) -> Vec<u32> {
        sources(Segment { start: 0, length: total, total }, natural, border)
    }

    #[test]
    fn borders_are_kept_and_the_middle_repeats() {
        assert_eq!(whole(13, 8, 2), [0, 1, 2, 3, 4, 5, 2, 3, 4, 5, 2, 6, 7]);
        assert_eq!(whole(4, 16, 4), [0, 1, 14, 15]);
        assert_eq!(whole(8, 4, 0), [0, 0, 1, 1, 2, 2, 3, 3]);
        assert_eq!(whole(4, 16, 0), [0, 5, 10, 15]);
    }

    #[test]
    fn each_pixel_is_the_one_that_its_maps_name() {
        let mut rng = crate::math::Rng::new(1);
        let pixel = |words: &[u32], x: u8, y: u8| {
            let (x, y) = (usize::from(x), usize::from(y));
            words[Bitmap::row(8, y) + (x & !7)] >> (4 * (x % 8)) & 15
        };
        for _ in 0..100 {
            let [across, down] = [(); 2].map(|()| {
                let mut source = 0;
                PixelMap([(); SIDE].map(|()| {
                    source = (source + [0, 0, 1, 1, 1, 2, 30, 64][rng.int(0..8) as usize]) % 65;
                    source
                }))
            });
            let mut words: Vec<_> = (0..512).map(|_| rng.bits()).chain([0; 512]).collect();
            let resampler = Resampler {
                from: 0,
                from_columns: 8,
                to: 512,
                to_columns: 8,
                height: 64,
                across,
                down,
            };
            resampler.paint(&mut words);
            for (x, y) in (0..64).flat_map(|x| (0..64).map(move |y| (x, y))) {
                let map = (resampler.across.0[usize::from(x)], resampler.down.0[usize::from(y)]);
                let lacks = map.0 == PixelMap::NONE || map.1 == PixelMap::NONE;
                let expected = if lacks { 0 } else { pixel(&words, map.0, map.1) };
                assert_eq!(pixel(&words[512..], x, y), expected);
            }
        }
    }

    #[test]
    fn the_canonical_segment_shows_the_same_pixels() {
        for (natural, border) in [(16, 4), (32, 8), (13, 3), (200, 8)] {
            for (total, start) in
                (1..300).flat_map(|it| (0..it).step_by(32).map(move |at| (it, at)))
            {
                let segment = Segment { start, length: (total - start).min(32), total };
                let canonical = segment.canonical(natural, border);
                assert_eq!(sources(canonical, natural, border), sources(segment, natural, border));
            }
        }
    }
}
