//! The bodies that are in a character's way.

use crate::math::Rect;
use crate::physics::broad_phase::{Batch, Found, Search};
use crate::physics::geometry::spans;
use crate::physics::store::{BodyId, Store, flag};

/// Whether nothing but characters and sensors shares area with a rectangle.
#[inline(always)]
pub fn is_vacant(store: &Store<'_>, area: Rect) -> bool {
    Search::new(spans(area)).ignoring(flag::NON_BLOCKING).fill(store, &mut [None]) == 0
}

/// Lists the bodies in an area that block a character, but for one that he is `passing`. If
/// there are too many, dynamic ones are left out first.
#[inline(always)]
pub fn list<'a, const N: usize>(
    store: &'a Store<'_>,
    area: Rect,
    character: BodyId,
    passing: Option<BodyId>,
    list: &mut heapless::Vec<Found<'a>, N>,
) {
    let mut search = Search::new(spans(area)).ignoring(flag::NON_BLOCKING);
    search.refill(store, list);
    if !list.is_empty() {
        filter(store, &mut search, character, passing, list);
    }
}

/// A quicker way for a few, heedless of links. False if there may be more.
#[inline(always)]
pub fn list_all<'a>(
    store: &'a Store<'_>,
    area: Rect,
    character: BodyId,
    list: &mut Batch<'a>,
) -> bool {
    Search::new(spans(area)).ignoring(flag::NON_BLOCKING).refill(store, list);
    let is_whole = !list.is_full();
    if !list.is_empty()
        && let Some(me) = store.cold_slots.get(character.index())
    {
        let meets = |it: &Found<'_>| me.can_collide(&store.cold_slots[it.index()]);
        if !list.iter().all(meets) {
            list.retain(meets);
        }
    }
    is_whole
}

#[inline(never)]
fn filter<'a, const N: usize>(
    store: &'a Store<'_>,
    rest: &mut Search,
    character: BodyId,
    passing: Option<BodyId>,
    list: &mut heapless::Vec<Found<'a>, N>,
) {
    let (me, passing) = (store.find(character), passing.and_then(|id| store.find(id)));
    let blocks = |it: &Found<'_>| {
        passing != Some(it.index()) && me.is_none_or(|me| store.can_collide(&store.slots[me], it.0))
    };
    let has_more = list.is_full();
    if !list.iter().all(blocks) {
        list.retain(blocks);
    }
    while has_more && let Some(extra) = rest.next(store) {
        if blocks(&extra)
            && list.push(extra).is_err()
            && !extra.is_dynamic()
            && let Some(place) = list.iter_mut().find(|other| other.is_dynamic())
        {
            *place = extra;
        }
    }
}
