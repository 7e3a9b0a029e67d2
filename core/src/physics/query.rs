//! What is at a point, or in a rectangle.

use super::kernel::direction::direction;
use super::kernel::search::{Batch, Search};
use super::round::radius;
use super::slot::{bits, spans};
use super::{Body, Obstacle, World};
use crate::math::{Rect, Vec2};

impl World<'_> {
    /// The bodies whose rectangles share area with this one, roughly from left to right.
    #[inline]
    pub fn bodies_in(&self, area: Rect) -> impl Iterator<Item = Body<'_>> {
        let (mut search, mut batch) = (Search::new(spans(area)), Batch::new());
        let mut given = batch.capacity();
        core::iter::from_fn(move || {
            if given == batch.capacity() {
                search.refill(self, &mut batch);
                given = 0;
            }
            let found = batch.get(given)?;
            given += 1;
            Some(Body { slot: found.0, detail: self.details.get(found.index())? })
        })
    }

    /// The bodies whose shapes hold a point.
    pub fn bodies_at(&self, point: Vec2) -> impl Iterator<Item = Body<'_>> {
        self.bodies_in(Rect::new(point, Vec2::from_bits(1, 1))).filter(move |body| {
            let ([x, y], radius) = (bits(point - body.rect().centre()), radius(body.slot));
            radius == 0 || direction(x, y).1 <= radius
        })
    }

    /// Visits the bodies within a pixel or two of an area. `visit` must leave the order alone.
    pub(super) fn each_near(&mut self, area: Rect, mut visit: impl FnMut(&mut Self, usize)) {
        let mut search = Search::new(spans(area.grown(Vec2::px(2, 2))));
        while let Some(index) = search.next(self).map(Obstacle::index) {
            visit(self, index);
        }
    }
}
