//! The bodies that are in a character's way. It reads only IWRAM, unless layers are in use.

use crate::math::Rect;
use crate::physics::broad_phase::{Found, Search};
use crate::physics::geometry::spans;
use crate::physics::store::{BodyId, Store, flag};

/// Whether nothing but characters and sensors shares area with a rectangle.
#[inline(always)]
pub fn is_vacant(store: &Store<'_>, area: Rect) -> bool {
    Search::new(spans(area)).ignoring(flag::NON_BLOCKING).next(store).is_none()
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

/// The same for a kernel, into places that hold `None`, and heedless of links. False if there may be more.
#[inline(always)]
pub fn fill<'a, const N: usize>(
    store: &'a Store<'_>,
    area: Rect,
    character: BodyId,
    found: &mut [Option<Found<'a>>; N],
) -> bool {
    let count = Search::new(spans(area)).ignoring(flag::NON_BLOCKING).fill(store, found);
    let (me, all) = (character.index(), &*store.cold_slots);
    if count != 0 && me < all.len() && me < store.slots.len() {
        let (layers, mask, flags) = (all[me].layers, all[me].mask, store.slots[me].flags);
        let (mut at, mut kept) = (0, 0);
        while at < N
            && let Some(it) = found[at]
        {
            let meets = (flags | it.0.flags) & flag::FILTERED == 0
                || it.index() < all.len()
                    && all[it.index()].layers & mask != 0
                    && all[it.index()].mask & layers != 0;
            (found[at], at) = (None, at + 1);
            if meets {
                (found[kept % N], kept) = (Some(it), kept + 1);
            }
        }
    }
    count < N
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
