//! Chooses the colours of a picture that has too many.

use std::cmp::Reverse;

use super::flatten::Grid;

const ALL: usize = 1 << 15;

/// How many pixels have each 15-bit colour that is used at all, the commonest first.
pub struct Histogram(Vec<(u16, u64)>);

/// At most 255 colours, and which of them stands for each of a picture's.
pub struct Colours {
    pub chosen: Vec<u16>,
    nearest: Vec<u8>,
    /// The share of the pixels that keep their own colour, in hundredths of a percent.
    pub exact: u64,
}

impl Colours {
    /// Which of `chosen` a colour becomes.
    pub fn index(&self, colour: u16) -> u8 {
        self.nearest[usize::from(colour)]
    }
}

impl Histogram {
    pub fn of(grids: &[Grid]) -> Self {
        let mut counts = vec![0_u64; ALL];
        for grid in grids {
            for (tile, uses) in grid.tiles.tiles.iter().zip(grid.uses()) {
                tile.colours()
                    .for_each(|colour| counts[usize::from(colour)] += u64::from(uses.max(1)));
            }
        }
        Self::of_counts(counts)
    }

    pub fn of_colours(colours: impl Iterator<Item = u16>) -> Self {
        let mut counts = vec![0_u64; ALL];
        colours.for_each(|colour| counts[usize::from(colour)] += 1);
        Self::of_counts(counts)
    }

    fn of_counts(counts: Vec<u64>) -> Self {
        let mut used: Vec<_> = (0..).zip(counts).filter(|&(_, count)| count > 0).collect();
        used.sort_by_key(|&(_, count)| Reverse(count));
        Self(used)
    }

    pub fn distinct(&self) -> usize {
        self.0.len()
    }

    /// The commonest colours if nearly every pixel has one of them, and otherwise an even spread.
    pub fn choose(&self, most: u8) -> Colours {
        let pixels = |colours: &[(u16, u64)]| colours.iter().map(|it| it.1).sum::<u64>();
        let (all, commonest) = (pixels(&self.0), &self.0[..self.0.len().min(most.into())]);
        let chosen: Vec<u16> = if pixels(commonest) * 100 >= all * 97 {
            commonest.iter().map(|it| it.0).collect()
        } else {
            median_cut(self.0.clone(), most.into())
        };
        let (mut nearest, mut exact) = (vec![0; ALL], 0);
        for &(colour, count) in &self.0 {
            let index =
                (0..chosen.len()).min_by_key(|&at| distance(colour, chosen[at])).unwrap_or(0);
            nearest[usize::from(colour)] = index as u8;
            exact += if chosen[index] == colour { count } else { 0 };
        }
        Colours { chosen, nearest, exact: (exact * 10_000).checked_div(all).unwrap_or(10_000) }
    }
}

/// How much the eye makes of red, green and blue.
const WEIGHTS: [u64; 3] = [3, 4, 2];

fn channel(colour: u16, channel: usize) -> u64 {
    u64::from(colour >> (5 * channel) & 31)
}

fn distance(a: u16, b: u16) -> u64 {
    (0..3).map(|at| WEIGHTS[at] * channel(a, at).abs_diff(channel(b, at)).pow(2)).sum()
}

/// Splits the box with the greatest error at its mean, until there are `most`, and gives the means.
fn median_cut(colours: Vec<(u16, u64)>, most: usize) -> Vec<u16> {
    struct Box {
        colours: Vec<(u16, u64)>,
        mean: u16,
        /// The greatest along any channel, and that channel.
        error: (u64, usize),
    }
    let measure = |colours: Vec<(u16, u64)>| {
        let sum = |of: &dyn Fn(u16) -> u64| {
            colours.iter().map(|&(it, count)| of(it) * count).sum::<u64>()
        };
        let pixels = sum(&|_| 1);
        let means = [0, 1, 2].map(|at| (sum(&|it| channel(it, at)) + pixels / 2) / pixels);
        let errors = (0..3)
            .map(|at| (sum(&|it| WEIGHTS[at] * channel(it, at).abs_diff(means[at]).pow(2)), at));
        let mean = (means[0] | means[1] << 5 | means[2] << 10) as u16;
        Box { mean, error: errors.max().unwrap_or_default(), colours }
    };
    let mut boxes = vec![measure(colours)];
    while boxes.len() < most
        && let Some(worst) =
            (0..boxes.len()).filter(|&at| boxes[at].error.0 > 0).max_by_key(|&at| boxes[at].error)
    {
        let Box { colours, mean, error: (_, along) } = boxes.swap_remove(worst);
        let highest = colours.iter().map(|it| channel(it.0, along)).max().unwrap_or(0);
        let cut = channel(mean, along).min(highest - 1);
        let (low, high) = colours.into_iter().partition(|it| channel(it.0, along) <= cut);
        boxes.extend([measure(low), measure(high)]);
    }
    boxes.into_iter().map(|it| it.mean).collect()
}
