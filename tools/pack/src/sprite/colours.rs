//! From any colours to palettes of fifteen, shared between sheets.

use std::collections::{BTreeMap, BTreeSet};

use destructure_engine::video::Colour;

use crate::Image;

/// How many colours a palette shows.
pub(crate) const PER_PALETTE: usize = 15;

/// Colours in the hardware's form.
pub(crate) type Palette = BTreeSet<u16>;
/// How many pixels have each colour.
pub(crate) type Histogram = BTreeMap<u16, u64>;

/// The hardware has no partial transparency: a pixel shows if it is at least half opaque.
pub(crate) fn colour_of([red, green, blue, alpha]: [u8; 4]) -> Option<u16> {
    (alpha >= 128).then(|| Colour::rgb(red, green, blue).to_bits())
}

pub(crate) fn histogram<'a>(images: impl IntoIterator<Item = &'a Image>) -> Histogram {
    let mut histogram = Histogram::new();
    for colour in images.into_iter().flat_map(|it| &it.pixels).filter_map(|&it| colour_of(it)) {
        *histogram.entry(colour).or_default() += 1;
    }
    histogram
}

fn channels(colour: u16) -> [u64; 3] {
    [0, 5, 10].map(|shift| u64::from(colour >> shift & 31))
}

/// The eye is keenest on green.
pub(crate) fn distance(a: u16, b: u16) -> u64 {
    let (a, b) = (channels(a), channels(b));
    (0..3).map(|it| [3, 4, 2][it] * a[it].abs_diff(b[it]).pow(2)).sum()
}

/// The place in a palette of its nearest colour, counting from 1.
pub(crate) fn index_of(colour: u16, palette: &Palette) -> u8 {
    (1..).zip(palette).min_by_key(|&(_, &it)| distance(colour, it)).map_or(0, |(index, _)| index)
}

/// At most fifteen colours that stand for these: the same ones, if they are few enough.
pub(crate) fn reduce(histogram: &Histogram) -> Palette {
    if histogram.len() <= PER_PALETTE {
        return histogram.keys().copied().collect();
    }
    // Seeds are the worst served colours in turn. The square root gives rare highlights a say.
    let weighted: Vec<_> = histogram.iter().map(|(&it, count)| (it, count.isqrt())).collect();
    let mut palette = Palette::new();
    while palette.len() < PER_PALETTE {
        let error = |&&(colour, weight): &&(u16, u64)| {
            weight * palette.iter().map(|&it| distance(colour, it)).min().unwrap_or(1)
        };
        let worst = weighted.iter().max_by_key(error).map(|it| it.0);
        palette.extend(worst);
    }
    for _ in 0..8 {
        let mut sums = [([0; 3], 0); PER_PALETTE + 1];
        for &(colour, weight) in &weighted {
            let (sum, total) = &mut sums[usize::from(index_of(colour, &palette))];
            (0..3).for_each(|it| sum[it] += weight * channels(colour)[it]);
            *total += weight;
        }
        let mean = |(sum, total): ([u64; 3], u64)| {
            (0..3).map(|it| (((sum[it] + total / 2) / total) as u16) << (5 * it)).sum()
        };
        palette = sums.into_iter().filter(|it| it.1 > 0).map(mean).collect();
    }
    palette
}

/// Palettes, and for each set of colours the one that shows it.
pub(super) struct Packed {
    pub palettes: Vec<Palette>,
    pub homes: BTreeMap<Palette, u8>,
}

/// Packs sets of at most fifteen colours into few palettes. Past `limit`, a set gets the nearest.
pub(super) fn pack(sets: &BTreeSet<Palette>, limit: usize) -> Packed {
    let mut waiting: Vec<_> = sets.iter().collect();
    waiting.sort_by_key(|set| std::cmp::Reverse(set.len()));
    let mut packed = Packed { palettes: Vec::new(), homes: BTreeMap::new() };
    for set in waiting {
        let palettes = &mut packed.palettes;
        let added = |at: &usize| set.difference(&palettes[*at]).count();
        let roomy = (0..palettes.len()).filter(|at| palettes[*at].len() + added(at) <= PER_PALETTE);
        let home = if let Some(home) = roomy.min_by_key(added) {
            palettes[home].extend(set);
            home
        } else if palettes.len() < limit {
            palettes.push(set.clone());
            palettes.len() - 1
        } else {
            let nearest =
                |at: usize, colour| palettes[at].iter().map(|&it| distance(colour, it)).min();
            let error = |&at: &usize| set.iter().filter_map(|&it| nearest(at, it)).sum::<u64>();
            (0..limit).min_by_key(error).unwrap_or(0)
        };
        packed.homes.insert(set.clone(), home as u8);
    }
    packed
}

/// A palette as the hardware's sixteen colours, of which the first is clear.
pub(crate) fn bank(palette: &Palette) -> [u16; 16] {
    let mut bank = [0; 16];
    bank[1..].iter_mut().zip(palette).for_each(|(place, &colour)| *place = colour);
    bank
}

/// An image as places in a palette, where 0 is clear.
pub(crate) struct Indexed {
    pub width: u32,
    pub height: u32,
    indices: Vec<u8>,
}

impl Indexed {
    pub fn new(image: &Image, palette: &Palette) -> Self {
        let mut known = BTreeMap::new();
        let mut index = |colour| *known.entry(colour).or_insert_with(|| index_of(colour, palette));
        let indices = image.pixels.iter().map(|&it| colour_of(it).map_or(0, &mut index)).collect();
        Self { width: image.width, height: image.height, indices }
    }

    /// Clear outside the image.
    pub fn at(&self, x: u32, y: u32) -> u8 {
        let inside = x < self.width && y < self.height;
        if inside { self.indices[(y * self.width + x) as usize] } else { 0 }
    }

    /// Eight pixels from `x` as the hardware packs them, clear from `end` on.
    pub fn word(&self, x: u32, y: u32, end: u32) -> u32 {
        (x..end.min(x + 8)).map(|it| u32::from(self.at(it, y)) << (4 * (it - x))).sum()
    }
}
