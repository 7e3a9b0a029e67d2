//! Finds the bodies in an area.

#![expect(unsafe_code, reason = "a bounds check would be a call from a kernel into ROM")]

use destructure_macros::kernel;

use crate::physics::order::{Band, Entry};
use crate::physics::slot::{PX, Span, Spans, TOP_SPEED, X, Y, max, min};
use crate::physics::{Body, FAR, NEAR, World};

/// A query that is under way.
#[derive(Clone, Copy)]
pub struct Search {
    area: Spans,
    /// Bodies with any of these flags are passed over.
    ignored: u32,
    band: Option<Band>,
    /// The least head that is too far to the right.
    beyond: u32,
    /// The next entry to try. Zero until the first is found.
    place: usize,
}

impl Search {
    #[inline(always)]
    pub const fn new(area: Spans) -> Self {
        Self { area, ignored: 0, band: None, beyond: 0, place: 0 }
    }

    #[inline(always)]
    pub const fn ignoring(self, ignored: u32) -> Self {
        Self { ignored, ..self }
    }

    /// Where in the order the body that was last found is.
    pub const fn found_at(&self) -> usize {
        self.place - 1
    }
}

#[kernel]
pub fn next_overlap<'a>(world: &'a World<'_>, search: &mut Search) -> Option<Body<'a>> {
    // SAFETY: the order ends with a stop, whose head is beyond all, so no place passes it.
    let entry_at = |place: usize| unsafe { *world.order.as_ptr().add(place) };
    if search.beyond == 0 {
        // Since its entry was made, a body can have gone a tick's travel in any direction.
        const SLACK: i32 = TOP_SPEED + 2 * PX;
        let [x, y] = search.area;
        if x.high < NEAR - SLACK
            || x.low > FAR + SLACK
            || y.high < NEAR - SLACK
            || y.low > FAR + SLACK
        {
            return None;
        }
        let left = max(x.low, NEAR) - world.census.widest as i32 * PX - 2 * SLACK;
        let first = Entry::column(max(left, NEAR - SLACK));
        search.beyond = Entry::column(min(x.high, FAR) + SLACK);
        let rows = Span { low: max(y.low, NEAR) - SLACK, high: min(y.high, FAR) + SLACK };
        if rows.size() < Band::TALLEST {
            search.band = Some(Band::of(Entry::rows(rows)));
        }
        let mut end = world.census.count as usize;
        while search.place < end {
            let middle = (search.place + end) / 2;
            if entry_at(middle).head < first { search.place = middle + 1 } else { end = middle }
        }
    }
    let (mut place, Search { area: [x, y], band, beyond, .. }) = (search.place, *search);
    loop {
        let entry = entry_at(place);
        if entry.head >= beyond {
            return None;
        }
        place += 1;
        if matches!(band, Some(band) if !band.crosses(entry)) {
            continue;
        }
        // SAFETY: an entry before the stop names a slot.
        let slot = unsafe { &*world.slots.as_ptr().byte_add(entry.offset()) };
        if slot.now[X].meets(x) && slot.now[Y].meets(y) && !slot.is(search.ignored) {
            search.place = place;
            // SAFETY: there are as many details as slots.
            let detail = unsafe { &*world.details.as_ptr().add(slot.index as usize) };
            return Some(Body { slot, detail });
        }
    }
}
