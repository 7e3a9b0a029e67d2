//! The entries of one frame, written straight into its object attribute memory.

use core::ops::Range;

use destructure_macros::kernel;

use super::entry::{Entry, Format};
use super::scanlines::{PASSING, Steps};
use crate::video::frame::OAM_ENTRIES;
use crate::video::{HEIGHT, WIDTH};

/// An entry that lacks only a position, with all that placing it needs already worked out.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Stamp {
    pub entry: Entry,
    /// From the point that it is placed at to the corner of its box.
    offset: [i32; 2],
    cost: u16,
    height: u8,
    pub width: u8,
}

impl Stamp {
    pub const ZERO: Self =
        Self { entry: Entry { place: 0, look: 0 }, offset: [0; 2], cost: 0, height: 0, width: 0 };
    /// It is nowhere near the screen, wherever it is placed.
    pub const BLANK: Self = Self { offset: [1 << 30; 2], ..Self::ZERO };

    #[inline(always)]
    pub const fn new(entry: Entry, offset: [i32; 2]) -> Self {
        let [width, height] = entry.extent();
        Self { entry, offset, cost: entry.cost(), height: height as u8, width: width as u8 }
    }

    /// The same, for an entry with no matrix whose format is at hand.
    #[inline(always)]
    pub const fn plain(entry: Entry, format: Format, offset: [i32; 2]) -> Self {
        let (width, height) = (format.width() as u8, format.height() as u8);
        Self { entry, offset, cost: width as u16 - PASSING, height, width }
    }
}

/// The hardware shows earlier entries over later ones, so the list grows down from the last.
#[repr(C)]
pub(super) struct List<'a> {
    pub steps: Steps,
    pub entries: &'a mut [Entry; OAM_ENTRIES],
    /// The newest entry, and so how many are free.
    pub first: usize,
    /// Has [`Entry::PENDING`] if any entry's `place` has.
    pub flags: u32,
    /// The [`Entry::marks`] of all that may be in the list, ORed together.
    pub marks: u32,
    /// Entries that found the list full, or gave way to one that did.
    pub turned_away: u16,
}

impl<'a> List<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut [Entry; OAM_ENTRIES]) -> Self {
        Self { steps: Steps::NONE, entries, first: OAM_ENTRIES, flags: 0, marks: 0, turned_away: 0 }
    }

    /// From the newest to the oldest.
    pub fn drawn(&mut self) -> &mut [Entry] {
        &mut self.entries[self.first..]
    }

    pub const fn may_have_rank(&self, rank: u32) -> bool {
        self.marks & Entry::RANK_MARK << rank != 0
    }

    /// Adds an entry, if it is on the screen and there is room, or room can be made. If it is
    /// `joined`, it belongs to the sprite of the last one.
    #[inline(never)]
    pub fn place_part(&mut self, stamp: &Stamp, [x, y]: [i32; 2], joined: bool) -> bool {
        let (left, top) = (x + stamp.offset[0], y + stamp.offset[1]);
        let (right, bottom) = (left + i32::from(stamp.width), top + i32::from(stamp.height));
        let mut entry = stamp.entry;
        if joined {
            entry.look |= Entry::JOINED;
        }
        let shows = left < WIDTH && top < HEIGHT && right > 0 && bottom > 0;
        let fits = shows && (self.first > 0 || self.make_room(entry));
        if fits {
            self.first -= 1;
            self.entries[self.first % OAM_ENTRIES] = entry.at(left, top);
            self.flags |= entry.place;
            self.marks |= entry.marks();
            self.steps.add(top, bottom, stamp.cost);
        }
        fits
    }

    /// Drops the newest of the least important sprites, if `entry` matters more.
    #[cold]
    #[inline(never)]
    fn make_room(&mut self, entry: Entry) -> bool {
        for rank in 0..entry.rank() {
            if !self.may_have_rank(rank) {
                continue;
            }
            let Some(newest) = self.entries.iter().position(|it| it.rank() == rank) else {
                self.marks &= !(Entry::RANK_MARK << rank);
                continue;
            };
            let pieces = self.sprite_from(newest).len();
            self.entries[newest..][..pieces].iter().for_each(|&it| self.steps.remove(it));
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
        for rank in (0..3).rev() {
            let mut end = if self.may_have_rank(rank) { OAM_ENTRIES } else { 0 };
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

    /// Brings entries in front of those with a deeper priority, and otherwise keeps their order.
    /// Out of order, a sprite's clear pixels would lift what is behind them over the layers.
    pub fn sort(&mut self, spare: &mut [Entry; OAM_ENTRIES]) {
        let mut unsorted = &mut self.entries[self.first..];
        let mut priorities = self.marks % Entry::RANK_MARK;
        while priorities & priorities.wrapping_sub(1) != 0 {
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
