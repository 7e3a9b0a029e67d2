//! The bodies in a rectangle, or at a point.

use crate::math::{Rect, Vec2};
use crate::physics::broad_phase::{Batch, Search};
use crate::physics::geometry::{bits, direction, spans};
use crate::physics::store::{Body, Store};

#[inline]
pub fn bodies_in<'a>(store: &'a Store<'_>, area: Rect) -> impl Iterator<Item = Body<'a>> {
    let (mut search, mut batch) = (Search::new(spans(area)), Batch::new());
    let mut given = batch.capacity();
    core::iter::from_fn(move || {
        if given == batch.capacity() {
            search.refill(store, &mut batch);
            given = 0;
        }
        let found = batch.get(given)?;
        given += 1;
        Some(Body { slot: found.0, cold: store.cold_slots.get(found.index())? })
    })
}

pub fn bodies_at<'a>(store: &'a Store<'_>, point: Vec2) -> impl Iterator<Item = Body<'a>> {
    bodies_in(store, Rect::new(point, Vec2::from_bits(1, 1))).filter(move |body| {
        let ([x, y], radius) = (bits(point - body.rect().centre()), body.slot.radius());
        radius == 0 || direction(x, y).1 <= radius
    })
}
