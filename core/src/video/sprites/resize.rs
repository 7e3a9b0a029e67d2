//! A frame remade at another size, one hardware sprite at a time.

use destructure_macros::kernel;

use super::art::Bitmap;
use super::entry::Format;
use super::sheet::Sheet;
use crate::assets::{Cache, Pack, SpriteId};

/// A stretch of pixels along one axis of a remade frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cut {
    pub start: u16,
    pub length: u16,
    /// The length of the whole.
    pub total: u16,
}

impl Cut {
    /// The first cut that shows the same pixels, so that a long middle takes its tiles only once.
    pub fn simplest(mut self, natural: u16, border: u8) -> Self {
        let border = u16::from(border);
        let period = natural.saturating_sub(2 * border);
        if border == 0 || period == 0 || self.total <= natural {
            return self;
        }
        let laps = self.start.min(self.total - border).saturating_sub(border) / period * period;
        self.start -= laps;
        self.total = (self.total - laps).min(self.start + self.length + border);
        // It must stay long enough for both borders.
        self.total = self.total.max(2 * border);
        self
    }

    /// Where in the frame each of its pixels comes from.
    fn sources(self, natural: u16, border: u8) -> [u16; 64] {
        let (natural, total) = (u32::from(natural), u32::from(self.total));
        let mut sources = [0; 64];
        let pixels = sources.iter_mut().take(self.length.into()).zip(u32::from(self.start)..);
        if border == 0 {
            // Growing samples the middle of each pixel. Shrinking keeps both edges, for the outline.
            let growing = total >= natural;
            let step = match growing {
                true => (natural << 16) / total,
                false => ((natural - 1) << 16) / (total - 1).max(1),
            };
            let bias = if growing { step / 2 } else { 1 << 15 };
            pixels.for_each(|(source, at)| *source = ((at * step + bias) >> 16) as u16);
            return sources;
        }
        let border = u32::from(border).min(total / 2).min((natural - 1) / 2);
        let period = natural - 2 * border;
        let mut next = match u32::from(self.start) {
            start if start < border => start,
            start => border + (start - border) % period,
        };
        for (source, at) in pixels {
            *source = if at + border >= total { natural + at - total } else { next } as u16;
            next = if next + 1 == border + period { border } else { next + 1 };
        }
        sources
    }
}

/// One hardware sprite's worth of a remade frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Resized {
    pub sheet: SpriteId,
    /// The frame's first piece.
    pub frame: u16,
    pub cuts: [Cut; 2],
}

impl Resized {
    #[inline(never)]
    pub fn stage(self, format: Format, pack: &Pack, cache: &mut Cache) -> Option<u32> {
        let sheet = Sheet::open(pack, self.sheet)?;
        let [xs, ys] =
            [0, 1].map(|axis| self.cuts[axis].sources(sheet.size[axis], sheet.border[axis]));
        let [width, height] = self.cuts.map(|cut| usize::from(cut.length));
        let (place, Bitmap { columns, .. }) = Bitmap::blank(format, cache)?;

        for (_, piece) in sheet.frame(self.frame) {
            let [left, top] =
                [0, 1].map(|axis| piece.offset()[axis] + i32::from(sheet.origin[axis]));
            let [used_width, used_height] = piece.used().map(|it| it as usize);
            let piece_columns = piece.format().width() as usize / 8;
            let from = cache.borrow(sheet.blob(piece)?)?.source() as usize / 2;
            let words: &mut [u32] = bytemuck::try_cast_slice_mut(cache.staging_mut()).ok()?;

            // For each pixel across, which of the piece's it is, or one that it lacks.
            let taps = xs.map(|x| match (i32::from(x) - left) as usize {
                x if x < used_width => x as u8,
                _ => u8::MAX,
            });
            // Most rows are copies of an earlier one.
            let mut painted = [None::<u16>; 64];
            for (y, &source_y) in ys[..height].iter().enumerate() {
                let source_y = (i32::from(source_y) - top) as usize;
                if source_y >= used_height {
                    continue;
                }
                let row = place as usize / 2 + Bitmap::row(columns, y);
                match painted[source_y].replace(row as u16) {
                    Some(earlier) => copy_row(words, row, earlier.into(), columns),
                    None => {
                        let source_row = from + Bitmap::row(piece_columns, source_y);
                        gather_row(words, row, source_row, &taps[..width]);
                    }
                }
            }
        }
        Some(place)
    }
}

/// Adds to the row of words that starts at `to` the pixels that `taps` picks from the one at `from`.
#[kernel]
fn gather_row(words: &mut [u32], to: usize, from: usize, taps: &[u8]) {
    let (mut x, mut word) = (0, 0);
    while x < taps.len() {
        let tap = taps[x] as usize;
        if tap < 64 && from + (tap & !7) < words.len() {
            word |= (words[from + (tap & !7)] >> (4 * (tap % 8)) & 15) << (4 * (x % 8));
        }
        if (x % 8 == 7 || x + 1 == taps.len()) && to + (x & !7) < words.len() {
            words[to + (x & !7)] |= word;
            word = 0;
        }
        x += 1;
    }
}

#[kernel]
fn copy_row(words: &mut [u32], mut to: usize, mut from: usize, mut columns: usize) {
    while columns > 0 && to < words.len() && from < words.len() {
        words[to] = words[from];
        (to, from, columns) = (to + 8, from + 8, columns - 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(total: u16, natural: u16, border: u8) -> Vec<u16> {
        Cut { start: 0, length: total, total }.sources(natural, border)[..total.into()].to_vec()
    }

    #[test]
    fn borders_are_kept_and_the_middle_repeats() {
        assert_eq!(whole(13, 8, 2), [0, 1, 2, 3, 4, 5, 2, 3, 4, 5, 2, 6, 7]);
        assert_eq!(whole(4, 16, 4), [0, 1, 14, 15]);
        assert_eq!(whole(8, 4, 0), [0, 0, 1, 1, 2, 2, 3, 3]);
        assert_eq!(whole(4, 16, 0), [0, 5, 10, 15]);
    }

    #[test]
    fn the_simplest_cut_shows_the_same_pixels() {
        for (natural, border) in [(16, 4), (32, 8), (13, 3), (200, 8)] {
            for (total, start) in
                (1..300).flat_map(|it| (0..it).step_by(32).map(move |at| (it, at)))
            {
                let cut = Cut { start, length: (total - start).min(32), total };
                let simplest = cut.simplest(natural, border);
                assert_eq!(simplest.sources(natural, border), cut.sources(natural, border));
            }
        }
    }
}
