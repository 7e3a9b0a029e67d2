//! The bodies in order from left to right, for the broad phase and for queries.
//!
//! The order is kept from step to step, so sorting it again takes about one comparison a body.

use super::World;
use super::kernel::search::Search;
use super::slot::{PX, Slot, Span, X, Y, flag};
use crate::math::FRACTION;
use crate::state::State;

/// The whole pixels that a body swept in the last step, packed so that two words rule out a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub(super) struct Entry {
    /// The left edge in the high half; `LIVE`, `ODD` and the slot's offset in bytes in the low.
    /// Entries are sorted by this.
    pub head: u32,
    /// The last row in the high half, and the first in the low.
    rows: u32,
}

impl Entry {
    /// Fills the order after its last body.
    pub const STOP: Self = Self { head: u32::MAX, rows: 0 };
    /// The body moves. A pair of bodies that do not is passed over.
    pub const LIVE: u32 = 1 << 15;
    /// The body is not a plain box that is awake.
    pub const ODD: u32 = 1 << 14;
    /// Makes every column of the world positive.
    pub const BIAS: i32 = 1 << 14;

    pub const fn of(slot: &Slot, is_live: bool) -> Self {
        let mut rows = slot.now[Y].union(slot.was[Y]);
        if slot.is(flag::CHARACTER) {
            // He reaches down to what he stands on.
            rows.high += PX;
        }
        let kind = match (is_live, slot.is(flag::QUIRKY)) {
            (true, false) => Self::LIVE,
            (true, true) => Self::LIVE | Self::ODD,
            (false, _) => Self::ODD,
        };
        let (left, offset) =
            (slot.now[X].union(slot.was[X]).low, slot.index as usize * size_of::<Slot>());
        Self { head: Self::column(left) | kind | offset as u32, rows: Self::rows(rows) }
    }

    /// The least head that an entry has whose left edge is in this pixel.
    #[inline(always)]
    pub const fn column(x: i32) -> u32 {
        (((x >> FRACTION) + Self::BIAS) as u32) << 16
    }

    #[inline(always)]
    pub const fn rows(span: Span) -> u32 {
        ((span.high >> FRACTION) << 16 | (span.low >> FRACTION) & 0xFFFF) as u32
    }

    #[inline(always)]
    pub const fn offset(self) -> usize {
        (self.head & (Self::ODD - 1)) as usize
    }

    pub const fn index(self) -> usize {
        // Offsets are multiples of 48 under 2^14, so this is a division by 48.
        (self.offset() * 1366) >> 16
    }

    pub const fn is_live(self) -> bool {
        self.head & Self::LIVE != 0
    }

    pub const fn band(self) -> Band {
        Band::of(self.rows)
    }
}

/// Some rows, packed so that one subtraction compares both their ends with an entry's.
#[derive(Clone, Copy)]
pub(super) struct Band(u32);

impl Band {
    /// Rows are compared modulo 65,536, which holds while two heights add up to under half of that.
    pub const TALLEST: i32 = 16_384 * PX;

    #[inline(always)]
    #[expect(clippy::manual_rotate, reason = "`rotate_left` is a call into ROM")]
    pub const fn of(rows: u32) -> Self {
        Self((rows << 16 | rows >> 16).wrapping_sub(0xFFFF))
    }

    /// Whether the entry shares a row with it. A borrow between the halves may add one row more.
    #[inline(always)]
    pub const fn crosses(self, entry: Entry) -> bool {
        entry.rows.wrapping_sub(self.0) & 0x8000_8000 == 0x8000
    }
}

impl World<'_> {
    /// The entries in use.
    fn listed(&self) -> &[Entry] {
        &self.order[..self.census.count.into()]
    }

    /// Puts a body that is not in the order in its place.
    pub(super) fn list(&mut self, index: usize) {
        let (entry, count) = (Entry::of(&self.slots[index], false), self.listed().len());
        if count < self.slots.len() {
            let place = self.listed().partition_point(|other| other.head < entry.head);
            self.order.copy_within(place..count, place + 1);
            self.order[place] = entry;
            self.census.count += 1;
            self.note_width(index);
        }
    }

    /// Takes a body out of the order. Call it before moving the body far.
    pub(super) fn unlist(&mut self, index: usize) {
        if let Some(place) = self.place_of(index) {
            self.order.copy_within(place + 1..=self.census.count.into(), place);
            self.census.count -= 1;
        }
    }

    /// Moves a body a little, and keeps the order.
    pub(super) fn nudge(&mut self, index: usize, by: [i32; 2]) {
        let Some(mut place) = self.place_of(index) else { return };
        let slot = &mut self.slots[index];
        for axis in [X, Y] {
            slot.now[axis].shift(by[axis]);
            slot.was[axis].shift(by[axis]);
        }
        let entry = Entry::of(slot, false);
        while place > 0 && self.order[place - 1].head > entry.head {
            self.order[place] = self.order[place - 1];
            place -= 1;
        }
        while self.order[place + 1].head < entry.head {
            self.order[place] = self.order[place + 1];
            place += 1;
        }
        self.order[place] = entry;
    }

    fn place_of(&self, index: usize) -> Option<usize> {
        // Its neighbours seldom reach its middle.
        let [x, y] = self.slots[index].now;
        let mut search = Search::new([Span::at(x.middle()), Span::at(y.middle())]);
        while let Some(found) = search.next(self) {
            if found.index() == index {
                return Some(search.found_at());
            }
        }
        self.listed().iter().position(|entry| entry.index() == index)
    }

    #[inline]
    pub(super) fn note_width(&mut self, index: usize) {
        let slot = &self.slots[index];
        let width = match slot.is(flag::DYNAMIC) {
            true if slot.spring != 0 => 2 * slot.rest_size(X),
            true => slot.rest_size(X),
            false => slot.now[X].size(),
        };
        self.census.widest = self.census.widest.max((width >> FRACTION) as u16 + 1);
    }
}
