//! What is in a character's way, read from IWRAM alone.

use super::kernel::search::Search;
use super::slot::{Slot, flag, rect, spans};
use super::{BodyId, World};
use crate::math::{Rect, Vec2};

/// The bodies that characters pass through.
const AIRY: u32 = flag::CHARACTER | flag::SENSOR;

/// A body that a search has found: the half of it that is quick to read.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Obstacle<'a>(pub(super) &'a Slot);

impl Obstacle<'_> {
    #[inline(always)]
    pub const fn rect(self) -> Rect {
        rect(self.0.now)
    }

    /// As [`Body::moved`](super::Body::moved).
    #[inline(always)]
    pub const fn moved(self) -> Vec2 {
        self.0.moved()
    }

    #[inline(always)]
    pub const fn is_one_way(self) -> bool {
        self.0.is(flag::ONE_WAY)
    }

    /// Whether the solver moves it, so that it can be pushed and cannot crush.
    #[inline(always)]
    pub const fn is_loose(self) -> bool {
        self.0.is(flag::DYNAMIC)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0.index as usize
    }

    pub fn id(self, world: &World<'_>) -> BodyId {
        world.view(self.index()).id()
    }
}

impl World<'_> {
    /// Whether nothing but characters and sensors shares area with a rectangle.
    #[inline(always)]
    pub(crate) fn is_vacant(&self, area: Rect) -> bool {
        Search::new(spans(area)).ignoring(AIRY).next(self).is_none()
    }

    /// Lists the bodies in an area that block a character, but for one that he is `passing`. If
    /// there are too many, loose ones are left out first.
    #[inline(always)]
    pub(crate) fn list_obstacles<'a, const N: usize>(
        &'a self,
        area: Rect,
        character: BodyId,
        passing: Option<BodyId>,
        list: &mut heapless::Vec<Obstacle<'a>, N>,
    ) {
        let mut search = Search::new(spans(area)).ignoring(AIRY);
        search.refill(self, list);
        if !list.is_empty() {
            self.sift(&mut search, character, passing, list);
        }
    }

    #[inline(never)]
    fn sift<'a, const N: usize>(
        &'a self,
        rest: &mut Search,
        character: BodyId,
        passing: Option<BodyId>,
        list: &mut heapless::Vec<Obstacle<'a>, N>,
    ) {
        let (me, passing) = (self.find(character), passing.and_then(|id| self.find(id)));
        let blocks = |it: &Obstacle<'_>| {
            passing != Some(it.index()) && me.is_none_or(|me| self.meet(&self.slots[me], it.0))
        };
        let has_more = list.is_full();
        if !list.iter().all(blocks) {
            list.retain(blocks);
        }
        while has_more && let Some(extra) = rest.next(self) {
            if blocks(&extra)
                && list.push(extra).is_err()
                && !extra.is_loose()
                && let Some(place) = list.iter_mut().find(|other| other.is_loose())
            {
                *place = extra;
            }
        }
    }

    /// Whether the masks of two bodies let them meet.
    #[inline(always)]
    pub(super) fn meet(&self, a: &Slot, b: &Slot) -> bool {
        let detail = |slot: &Slot| &self.details[usize::from(slot.index)];
        (a.flags | b.flags) & flag::FILTERED == 0 || detail(a).meets(detail(b))
    }
}
