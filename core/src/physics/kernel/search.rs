//! Finds the bodies in an area.

use core::ptr::slice_from_raw_parts;

use destructure_macros::kernel;

use crate::math::Rect;
use crate::physics::order::{Entry, Window};
use crate::physics::slot::{Span, Spans, X, Y, flag, limit, spans};
use crate::physics::{Body, FAR, World};

/// A query that is under way.
#[derive(Clone, Copy)]
pub struct Search {
    pub area: Spans,
    pub window: Window,
    pub place: usize,
}

/// How many entries come before this head.
#[kernel]
pub fn first_candidate(order: &[Entry], head: u32) -> usize {
    let (mut low, mut high) = (0, order.len());
    while low < high {
        let middle = (low + high) / 2;
        // SAFETY: `middle` is under `high`, which is at most the length.
        if unsafe { *order.as_ptr().add(middle) }.head < head {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

#[kernel]
pub fn next_overlap<'a>(world: &'a World<'_>, search: &mut Search) -> Option<Body<'a>> {
    let Search { area, window, mut place } = *search;
    while place < world.census.count as usize {
        // SAFETY: the count is at most the length of the order.
        let entry = unsafe { *world.order.as_ptr().add(place) };
        place += 1;
        if entry.head >= window.heads.1 {
            break;
        }
        if matches!(window.band, Some(band) if !entry.crosses(band)) {
            continue;
        }
        // SAFETY: an entry in use names a slot.
        let slot = unsafe { &*world.slots.as_ptr().byte_add(entry.offset()) };
        if slot.now[X].overlap(area[X]) > 0 && slot.now[Y].overlap(area[Y]) > 0 {
            search.place = place;
            // SAFETY: there are as many details as slots.
            let detail = unsafe { &*world.details.as_ptr().add(slot.index as usize) };
            return Some(Body { slot, detail });
        }
    }
    None
}

/// Whether only characters and sensors overlap an area.
#[kernel]
pub fn is_vacant(world: &World<'_>, area: &Rect) -> bool {
    let [x, y] = spans(*area);
    let within = Span { low: limit(x.low, FAR), high: limit(x.high, FAR) };
    let (first, end) = world.window([within, y]).heads;
    // SAFETY: the count is at most the length of the order.
    let order =
        unsafe { &*slice_from_raw_parts(world.order.as_ptr(), world.census.count as usize) };
    let mut place = first_candidate(order, first);
    while place < order.len() && order[place].head < end {
        // SAFETY: an entry in use names a slot.
        let slot = unsafe { &*world.slots.as_ptr().byte_add(order[place].offset()) };
        if !slot.is(flag::CHARACTER | flag::SENSOR)
            && slot.now[Y].overlap(y) > 0
            && slot.now[X].overlap(within) > 0
        {
            return false;
        }
        place += 1;
    }
    true
}
