//! What is at a point, or in a rectangle.

use super::kernel::direction::direction;
use super::kernel::search::{Search, next_overlap};
use super::round::radius;
use super::slot::{bits, flag, spans};
use super::{Body, World};
use crate::math::{Rect, Vec2};

impl World<'_> {
    /// The bodies whose rectangles share area with this one, roughly from left to right.
    #[inline]
    pub fn bodies_in(&self, area: Rect) -> impl Iterator<Item = Body<'_>> {
        let mut search = Search::new(spans(area));
        core::iter::from_fn(move || next_overlap(self, &mut search))
    }

    /// Whether nothing but characters and sensors shares area with a rectangle. It is quicker than
    /// going through [`bodies_in`](Self::bodies_in).
    #[inline(always)]
    pub(crate) fn is_vacant(&self, area: Rect) -> bool {
        let mut search = Search::new(spans(area)).ignoring(flag::CHARACTER | flag::SENSOR);
        next_overlap(self, &mut search).is_none()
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
        while let Some(index) = next_overlap(self, &mut search).map(|body| body.id().index()) {
            visit(self, index);
        }
    }
}
