//! The bodies in order from left to right, for the broad phase and for queries.
//!
//! The order is kept from step to step, so sorting it again takes about one comparison a body.

use super::World;
use super::slot::{PX, Slot, Span, Spans, TOP_SPEED, X, Y, flag};
use crate::math::FRACTION;
use crate::state::State;

/// The whole pixels that a body swept in the last step, packed so that two words rule out a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub(super) struct Entry {
    /// The left edge in the high half; the slot's offset in bytes and [`LIVE`](Self::LIVE) in the
    /// low. Entries are sorted by this.
    pub head: u32,
    /// The last row in the high half, and minus the first row in the low.
    pub rows: u32,
}

/// Rows packed to be added to [`Entry::rows`]: then a half is negative if they miss on its side.
#[derive(Clone, Copy)]
pub(super) struct Band(pub u32);

impl Band {
    /// Rows are compared modulo 65,536, which holds while two heights add up to under half of that.
    const TALLEST: i32 = 16_384 * PX;
}

impl Entry {
    pub const EMPTY: Self = Self { head: 0, rows: 0 };
    /// The body moves. A pair of bodies that do not is passed over.
    pub const LIVE: u32 = 1;
    /// Makes every column of the world positive.
    const MARGIN: i32 = 1 << 14;

    /// `tag` is the low half of the head.
    #[inline(always)]
    pub const fn new(tag: u32, left: i32, rows: Span) -> Self {
        let (first, last) = (rows.low >> FRACTION, (rows.high - 1) >> FRACTION);
        Self { head: Self::column(left) | tag, rows: (last << 16 | -first & 0xFFFF) as u32 }
    }

    /// For a body that the solver does not move. It reaches down to what it stands on.
    #[inline(always)]
    pub const fn around(slot: &Slot, tag: u32) -> Self {
        let mut rows = slot.now[Y].union(slot.was[Y]);
        rows.high += if slot.is(flag::CHARACTER) { PX } else { 0 };
        Self::new(tag, slot.now[X].union(slot.was[X]).low, rows)
    }

    /// The least head that an entry has whose left edge is in this pixel.
    #[inline(always)]
    pub const fn column(x: i32) -> u32 {
        (((x >> FRACTION) + Self::MARGIN) as u32) << 16
    }

    #[inline(always)]
    pub const fn offset(self) -> usize {
        (self.head & 0xFFFE) as usize
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        // Offsets are multiples of 48 under 2^14, so this is a division by 48.
        (self.offset() * 1366) >> 16
    }

    /// Its own rows, to test others against.
    #[inline(always)]
    pub const fn band(self) -> Band {
        Band(self.rows.rotate_left(16))
    }

    /// Whether it shares a row with the band. A carry between the halves may add the row above it.
    #[inline(always)]
    pub const fn crosses(self, Band(band): Band) -> bool {
        self.rows.wrapping_add(band) & 0x8000_8000 == 0
    }
}

/// Where in the order the bodies that touch an area can be.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The least head, and one past the greatest.
    pub heads: (u32, u32),
    /// `None` if the area is too tall for one.
    pub band: Option<Band>,
}

impl World<'_> {
    /// The entries in use.
    #[inline(always)]
    pub(super) fn listed(&self) -> &[Entry] {
        &self.order[..self.census.count.into()]
    }

    /// Since its entry was made, a body can have gone a tick's travel in any direction.
    #[inline(always)]
    pub(super) fn window(&self, [x, y]: Spans) -> Window {
        let behind = i32::from(self.census.widest) * PX + 2 * TOP_SPEED + PX;
        let rows = Span { low: y.low - TOP_SPEED - PX, high: y.high + TOP_SPEED + PX };
        Window {
            heads: (
                Entry::column((x.low - behind).max(-Entry::MARGIN * PX)),
                Entry::column(x.high + TOP_SPEED + 2 * PX),
            ),
            band: (rows.size() < Band::TALLEST).then(|| Entry::new(0, 0, rows).band()),
        }
    }

    /// Puts a body that is not in the order in its place.
    pub(super) fn list(&mut self, index: usize) {
        let entry = Entry::around(&self.slots[index], (index * size_of::<Slot>()) as u32);
        let count = self.listed().len();
        if count < self.order.len() {
            let place = self.listed().partition_point(|other| other.head < entry.head);
            self.order.copy_within(place..count, place + 1);
            self.order[place] = entry;
            self.census.count += 1;
            self.note_width(index);
        }
    }

    /// Takes a body out of the order. Call it before moving the body far.
    pub(super) fn unlist(&mut self, index: usize) {
        let (first, _) = self.window(self.slots[index].now).heads;
        let listed = self.listed();
        let (count, start) = (listed.len(), listed.partition_point(|entry| entry.head < first));
        let offset = index * size_of::<Slot>();
        if let Some(place) =
            (start..count).chain(0..start).find(|&at| listed[at].offset() == offset)
        {
            self.order.copy_within(place + 1..count, place);
            self.census.count -= 1;
        }
    }

    #[inline]
    pub(super) fn note_width(&mut self, index: usize) {
        let slot = &self.slots[index];
        let mut width = slot.now[X].size().max(slot.rest_size(X));
        if slot.is(flag::SOFT) {
            width *= 2;
        }
        self.census.widest = self.census.widest.max((width >> FRACTION) as u16 + 1);
    }
}
