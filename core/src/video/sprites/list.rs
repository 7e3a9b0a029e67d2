//! The entries of one frame, written straight into its object attribute memory.

use core::ops::Range;

use destructure_macros::kernel;

use super::entry::{Entry, Format};
use crate::video::frame::{OAM_ENTRIES, SCANLINE_CYCLES};
use crate::video::{HEIGHT, WIDTH};

/// How far above the screen a box can begin, in bands of eight lines.
const BANDS_ABOVE: i32 = 16;
const BANDS: usize = 64;

/// An entry that lacks only a position, with all that placing it needs already worked out.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub entry: Entry,
    /// From the point that it is placed at to the last pixel of its box.
    pub reach: [i32; 2],
    /// From the first pixel of its box to the last.
    pub span: [i32; 2],
    pub cost: i32,
}

impl Stamp {
    /// It is nowhere near the screen, wherever it is placed.
    pub const BLANK: Self =
        Self { entry: Entry::HIDDEN, reach: [1 << 30; 2], span: [0; 2], cost: 0 };

    /// `offset` leads from the point that it is placed at to the corner of its box.
    #[inline(always)]
    pub const fn new(entry: Entry, [x, y]: [i32; 2]) -> Self {
        let [width, height] = entry.extent();
        let span = [width - 1, height - 1];
        Self { entry, reach: [x + span[0], y + span[1]], span, cost: entry.cost() }
    }

    /// Whether any of it is on the screen, when it is placed at a point.
    #[inline(always)]
    pub const fn shows_at(&self, x: i32, y: i32) -> bool {
        ((x + self.reach[0]) as u32) < (WIDTH + self.span[0]) as u32
            && ((y + self.reach[1]) as u32) < (HEIGHT + self.span[1]) as u32
    }

    /// The same, for an entry with no matrix whose format is at hand.
    #[inline(always)]
    pub const fn plain(entry: Entry, format: Format, [x, y]: [i32; 2]) -> Self {
        let span = [format.width() - 1, format.height() - 1];
        Self { entry, reach: [x + span[0], y + span[1]], span, cost: format.width() }
    }
}

/// The hardware shows earlier entries over later ones, so the list grows down from the last.
pub(super) struct List<'a> {
    pub entries: &'a mut [Entry; OAM_ENTRIES],
    /// The newest entry, and so how many are free.
    pub first: usize,
    /// Every entry's `place`, ORed together.
    pub flags: u32,
    /// A bit for each priority, and for each rank, that may be in the list.
    pub priorities: u32,
    pub ranks: u32,
    /// Entries that found the list full, or gave way to one that did.
    pub turned_away: u16,
    /// For each band, the scanline cycles of the entries that begin there, less those that ended
    /// in the band above.
    steps: [i32; BANDS],
}

impl<'a> List<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut [Entry; OAM_ENTRIES]) -> Self {
        let steps = [0; BANDS];
        Self {
            entries,
            first: OAM_ENTRIES,
            flags: 0,
            priorities: 0,
            ranks: 0,
            turned_away: 0,
            steps,
        }
    }

    /// From the newest to the oldest.
    pub fn drawn(&mut self) -> &mut [Entry] {
        &mut self.entries[self.first..]
    }

    /// Must see an entry before it is first placed. Placing is too hot to do this.
    #[inline(always)]
    pub fn announce(&mut self, entry: Entry) {
        self.priorities |= 1 << entry.priority();
        self.ranks |= 1 << entry.rank();
    }

    /// Adds an entry, if it is on the screen and there is room, or room can be made.
    #[inline(always)]
    pub fn place(&mut self, stamp: &Stamp, x: i32, y: i32) -> bool {
        let fits = stamp.shows_at(x, y) && (self.first > 0 || self.make_room(stamp.entry));
        if fits {
            self.push(stamp, x, y);
        }
        fits
    }

    /// Adds an entry that is on the screen, to a list that has room.
    #[inline(always)]
    pub fn push(&mut self, stamp: &Stamp, x: i32, y: i32) {
        let (right, bottom) = (x + stamp.reach[0], y + stamp.reach[1]);
        let top = bottom - stamp.span[1];
        self.first -= 1;
        self.entries[self.first % OAM_ENTRIES] = stamp.entry.at(right - stamp.span[0], top);
        self.flags |= stamp.entry.place;
        self.steps[((top >> 3) + BANDS_ABOVE) as usize % BANDS] += stamp.cost;
        self.steps[((bottom >> 3) + BANDS_ABOVE + 1) as usize % BANDS] -= stamp.cost;
    }

    /// Drops the newest of the least important sprites, if `entry` matters more.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, entry: Entry) -> bool {
        for rank in 0..entry.rank() {
            if self.ranks & 1 << rank == 0 {
                continue;
            }
            let Some(newest) = self.entries.iter().position(|it| it.rank() == rank) else {
                self.ranks &= !(1 << rank);
                continue;
            };
            let pieces = self.sprite_from(newest).len();
            self.entries.copy_within(..newest, pieces);
            self.first = pieces;
            self.turned_away = self.turned_away.saturating_add(1);
            return true;
        }
        self.turned_away = self.turned_away.saturating_add(!entry.is_joined() as u16);
        false
    }

    /// The entries of a sprite, given its newest.
    fn sprite_from(&self, newest: usize) -> Range<usize> {
        let joined = self.entries[newest..].iter().take_while(|it| it.is_joined()).count();
        newest..(newest + joined + 1).min(OAM_ENTRIES)
    }

    /// Offers each sprite to `fits`, the most important and then the oldest first, and drops those
    /// that it refuses. Returns how many they are.
    pub fn admit(&mut self, mut fits: impl FnMut(&mut [Entry]) -> bool) -> u16 {
        let mut refused = 0;
        for rank in (0..3).rev().filter(|rank| self.ranks & 1 << rank != 0) {
            let mut end = OAM_ENTRIES;
            while end > self.first {
                let older = &self.entries[self.first..end - 1];
                let start = end - 1 - older.iter().rev().take_while(|it| it.is_joined()).count();
                let sprite = &mut self.entries[start..end];
                if sprite[0].rank() == rank && sprite[0] != Entry::HIDDEN && !fits(sprite) {
                    sprite.fill(Entry::HIDDEN);
                    refused += 1;
                }
                end = start;
            }
        }
        if refused > 0 {
            let mut kept = OAM_ENTRIES;
            for index in (self.first..OAM_ENTRIES).rev() {
                if self.entries[index] != Entry::HIDDEN {
                    kept -= 1;
                    self.entries[kept] = self.entries[index];
                }
            }
            self.first = kept;
        }
        refused
    }

    /// Whether every scanline surely has time for its entries. It errs toward no.
    pub fn is_uncrowded(&self) -> bool {
        // The hardware spends two cycles on each entry that it passes over.
        let budget = SCANLINE_CYCLES - 2 * (OAM_ENTRIES as i32 - 1);
        let (above, visible) = self.steps.split_at(BANDS_ABOVE as usize);
        let mut load: i32 = above.iter().sum();
        visible[..HEIGHT as usize / 8].iter().all(|step| {
            load += step;
            load <= budget
        })
    }

    /// Brings entries in front of those with a deeper priority, and otherwise keeps their order.
    /// Out of order, a sprite's clear pixels would lift what is behind them over the layers.
    pub fn sort(&mut self, spare: &mut [Entry; OAM_ENTRIES]) {
        let mut unsorted = &mut self.entries[self.first..];
        let mut priorities = self.priorities;
        while priorities.count_ones() > 1 {
            let moved = bring_forward(unsorted, priorities.trailing_zeros(), spare);
            unsorted = &mut unsorted[moved..];
            priorities &= priorities - 1;
        }
    }
}

/// Moves the entries of one priority to the start, and returns how many they are.
#[kernel]
fn bring_forward(entries: &mut [Entry], priority: u32, spare: &mut [Entry; OAM_ENTRIES]) -> usize {
    let (mut index, mut found) = (entries.len(), 0);
    while index > 0 {
        index -= 1;
        let entry = entries[index];
        if entry.priority() == priority {
            spare[found % OAM_ENTRIES] = entry;
            found += 1;
        } else if found > 0 && index + found < entries.len() {
            entries[index + found] = entry;
        }
    }
    while index < found && index < entries.len() {
        entries[index] = spare[(found - 1 - index) % OAM_ENTRIES];
        index += 1;
    }
    found
}
