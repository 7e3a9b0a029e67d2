//! Shares video memory among the layers.
//!
//! A layer whose tiles do not all fit keeps the commonest there, and has a pool for the rest that is
//! large enough for its busiest screen.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use destructure_engine::platform::picture::{ANIMATIONS, WIDE_WINDOW, WINDOW};

use super::flatten::Grid;
use crate::Diagnostic;

/// A layer's tile numbers have ten bits, and count from a multiple of 512 slots.
const NUMBERS: usize = 1024;
const BASE_STEP: usize = 512;
/// Limits on animated tiles, counted as tiles of 16 colours: those that can change in one vblank,
/// the frames that stay in the cache, and the frames in one blob.
const MOST_ANIMATED: usize = 256;
const MOST_FRAMES: usize = 768;
const BLOB_FRAMES: usize = 128;

/// What a layer's tiles are used for.
pub struct Demand<'a> {
    pub grid: &'a Grid,
    /// The tiles that play, in runs with the same timing.
    pub animations: Vec<Vec<usize>>,
    /// The others that must stay in video memory: the blank one, then those of stamps.
    pub fixed: Vec<usize>,
    /// The rest.
    pub loose: Vec<usize>,
    busiest: OnceCell<Busiest>,
}

/// The screen with the most loose tiles.
#[derive(Clone, Copy)]
struct Busiest {
    tiles: usize,
    corner: usize,
}

/// A layer's part of video memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share {
    pub deep: bool,
    /// In steps of 16 KB.
    pub base: usize,
    /// The number of its first tile.
    pub first: usize,
    /// How many tiles it has room for, and how many of those are lent to streamed ones.
    pub tiles: usize,
    pub pool: usize,
    /// Whether the pool is too small for one more column, so that its lines cannot be shifted.
    pub is_narrow: bool,
}

impl Share {
    /// In tiles of 16 colours.
    pub const fn slots(&self) -> usize {
        self.tiles << self.deep as u32
    }

    /// The slot after its last.
    pub const fn end(&self) -> usize {
        self.base * BASE_STEP + ((self.first + self.tiles) << self.deep as u32)
    }
}

/// Sorts each layer's tiles. Animations past the limits are stilled, with a warning.
pub fn demands<'a>(grids: &'a [Grid], warnings: &mut Vec<Diagnostic>) -> Vec<Demand<'a>> {
    let (mut runs, mut animated, mut frames) = (0, 0, 0);
    let mut demands = Vec::new();
    for grid in grids {
        let tiles = &grid.tiles.tiles;
        let mut timings = BTreeMap::<_, Vec<_>>::new();
        for (index, tile) in tiles.iter().enumerate().filter(|(_, tile)| !tile.ends.is_empty()) {
            timings.entry(&tile.ends).or_default().push(index);
        }
        let (mut animations, mut stilled) = (Vec::new(), None);
        for (ends, alike) in &timings {
            for run in alike.chunks((BLOB_FRAMES / ends.len()).max(1)) {
                let after = (runs + 1, animated + run.len(), frames + run.len() * ends.len());
                if after.0 <= ANIMATIONS
                    && after.1 <= MOST_ANIMATED
                    && after.2 <= MOST_FRAMES
                    && ends.len() <= BLOB_FRAMES
                {
                    (runs, animated, frames) = after;
                    animations.push(run.to_vec());
                } else {
                    stilled.get_or_insert(run[0]);
                }
            }
        }
        warnings.extend(stilled.map(|tile| {
            let problem = format!(
                "this tile, and perhaps others, will not animate: a level has room for {MOST_ANIMATED} animated \
                 8×8 tiles with {ANIMATIONS} timings and {MOST_FRAMES} frames in all, and {BLOB_FRAMES} frames in each"
            );
            let at = grid.drawn.iter().position(|cell| cell.tile() == tile).unwrap_or(0);
            Diagnostic::new(problem, "animate fewer different tiles, or with fewer frames").at(grid.place(at))
        }));

        let mut taken = vec![false; tiles.len()];
        animations.iter().flatten().for_each(|&tile| taken[tile] = true);
        let stamped = grid.stamps.iter().flat_map(|stamp| &stamp.cells).map(|cell| cell.tile());
        let fixed = std::iter::once(0).chain(stamped);
        let fixed = fixed.filter(|&tile| !std::mem::replace(&mut taken[tile], true)).collect();
        let loose = (0..tiles.len()).filter(|&tile| !taken[tile]).collect();
        demands.push(Demand { grid, animations, fixed, loose, busiest: OnceCell::new() });
    }
    demands
}

impl Demand<'_> {
    /// How many tiles must stay in video memory.
    pub fn kept(&self) -> usize {
        self.fixed.len() + self.animations.iter().map(Vec::len).sum::<usize>()
    }

    fn all(&self) -> usize {
        self.kept() + self.loose.len()
    }

    fn least(&self) -> usize {
        self.kept() + self.busiest().tiles
    }

    fn busiest(&self) -> Busiest {
        *self.busiest.get_or_init(|| self.busiest_of(WINDOW[0] as usize))
    }

    /// Slides a screen over the grid, counting. A cell may be erased, so both its tiles count.
    fn busiest_of(&self, width: usize) -> Busiest {
        let Grid { columns, rows, drawn, erased, tiles, .. } = self.grid;
        let height = WINDOW[1] as usize;
        // Tiles that are not loose start from 1, so that they never count.
        let mut uses = vec![1_u32; tiles.tiles.len()];
        self.loose.iter().for_each(|&tile| uses[tile] = 0);
        let (mut busiest, mut distinct) = (Busiest { tiles: 0, corner: 0 }, 0);
        for top in 0..=rows.saturating_sub(height) {
            let column = |column: usize| {
                let cells = (top..(top + height).min(*rows)).map(move |row| row * columns + column);
                cells.flat_map(|at| [Some(&drawn[at]), erased.get(at)]).flatten()
            };
            for right in 0..columns + width {
                if let Some(left) = right.checked_sub(width) {
                    column(left).for_each(|cell| {
                        uses[cell.tile()] -= 1;
                        distinct -= usize::from(uses[cell.tile()] == 0);
                    });
                }
                if right < *columns {
                    column(right).for_each(|cell| {
                        distinct += usize::from(uses[cell.tile()] == 0);
                        uses[cell.tile()] += 1;
                    });
                }
                if distinct > busiest.tiles {
                    let corner = top * columns + right.saturating_sub(width - 1);
                    busiest = Busiest { tiles: distinct, corner };
                }
            }
        }
        Busiest { tiles: busiest.tiles.min(width * height), ..busiest }
    }
}

/// `None` if even the layers' busiest screens do not fit in `slots`. `deep` has a bit for each layer
/// of 256 colours.
pub fn share(demands: &[Demand<'_>], deep: u32, slots: usize) -> Option<Vec<Share>> {
    let sized = |tiles: fn(&Demand<'_>) -> usize| -> Vec<Share> {
        let share = |(index, demand)| Share {
            deep: deep >> index & 1 == 1,
            tiles: tiles(demand),
            ..Share::default()
        };
        demands.iter().enumerate().map(share).collect()
    };
    let mut shares = sized(|demand| demand.all());
    if place(&mut shares, slots) {
        return Some(shares);
    }
    shares = sized(|demand| demand.least());
    place(&mut shares, slots).then_some(())?;

    // Those that lack least go first, so that as few as can be are streamed.
    let mut order: Vec<_> = (0..demands.len()).collect();
    order.sort_by_key(|&index| demands[index].all() - demands[index].least());
    for index in order {
        let demand = &demands[index];
        (demand.least()..=demand.all().min(NUMBERS)).rev().find(|&tiles| {
            shares[index].tiles = tiles;
            place(&mut shares, slots)
        })?;
        let share = &mut shares[index];
        if share.tiles < demand.all() {
            let wide = demand.busiest_of(WIDE_WINDOW as usize).tiles;
            share.is_narrow = demand.kept() + wide > share.tiles;
            share.pool = if share.is_narrow { demand.busiest().tiles } else { wide };
        }
    }
    Some(shares)
}

/// Finds an order in which each layer can number all of its tiles.
fn place(shares: &mut [Share], slots: usize) -> bool {
    fn place_rest(shares: &mut [Share], placed: u32, next: usize, slots: usize) -> bool {
        let mut rest = (0..shares.len()).filter(|index| placed >> index & 1 == 0).peekable();
        if rest.peek().is_none() {
            return next <= slots;
        }
        rest.any(|index| {
            let share = &mut shares[index];
            let step = if share.deep {
                2
            } else if next % BASE_STEP + share.tiles > NUMBERS {
                BASE_STEP
            } else {
                1
            };
            let start = next.next_multiple_of(step);
            (share.base, share.first) =
                (start / BASE_STEP, (start % BASE_STEP) >> u32::from(share.deep));
            let end = start + share.slots();
            share.first + share.tiles <= NUMBERS
                && place_rest(shares, placed | 1 << index, end, slots)
        })
    }
    place_rest(shares, 0, 0, slots)
}

/// Why [`share`] found no room, even in 16 colours.
pub fn refusal(demands: &[Demand<'_>], slots: usize) -> Diagnostic {
    let each: Vec<_> =
        demands.iter().map(|it| format!("{} for {}", it.least(), it.grid.name)).collect();
    let problem = format!(
        "one screen from here needs more distinct 8×8 tiles than video memory holds: {}; there is room for \
         {slots} in all, and {NUMBERS} for one layer",
        each.join(", ")
    );
    let refusal = Diagnostic::new(
        problem,
        "repeat more tiles here, or let more of the layers scroll together",
    );
    match demands.iter().max_by_key(|demand| demand.least()) {
        Some(worst) => refusal.at(worst.grid.place(worst.busiest().corner)),
        None => refusal,
    }
}
