//! Keeps the bodies' proxies sorted by x when one is added, removed or moved between steps.
//!
//! During a step, `solver::integrate` sorts them again as it moves the bodies.

use super::search::Search;
use crate::math::FRACTION;
use crate::physics::geometry::{MAX_SPEED, Span, X, Y};
use crate::physics::store::{Proxy, Slot, Store, flag};

/// Adds a proxy for a body that has none.
pub fn insert(store: &mut Store<'_>, index: usize) {
    let (proxy, count) = (Proxy::of(&store.slots[index], false), in_use(store).len());
    if count < store.slots.len() {
        let place = in_use(store).partition_point(|other| other.key < proxy.key);
        store.proxies.copy_within(place..count, place + 1);
        store.proxies[place] = proxy;
        store.stats.count += 1;
        store.shared.blocked_strips = None;
        update_max_width(store, index);
    }
}

/// Removes a body's proxy. Call it before moving the body far.
pub fn remove(store: &mut Store<'_>, index: usize) {
    if let Some(place) = position_of(store, index) {
        store.proxies.copy_within(place + 1..=store.stats.count.into(), place);
        store.stats.count -= 1;
    }
}

/// Moves an awake body a little, without changing its velocity.
pub fn shift_body(store: &mut Store<'_>, index: usize, by: [i32; 2]) {
    // A search allows for a tick's travel since a proxy was made, which a slow body has to spare.
    let Slot { was, now, .. } = &store.slots[index];
    let strayed = (now[X].low - was[X].low).abs()
        | (now[Y].low - was[Y].low).abs()
        | (now[Y].high - was[Y].high).abs();
    let is_stale = strayed >= MAX_SPEED / 2 || store.shared.shoved > MAX_SPEED / 4 || by[Y] != 0;
    let place = if is_stale { position_of(store, index) } else { None };
    let slot = &mut store.slots[index];
    for axis in [X, Y] {
        slot.now[axis].shift(by[axis]);
        slot.was[axis].shift(by[axis]);
    }
    let Some(mut place) = place else { return };
    let proxy = Proxy::of(slot, false);
    while place > 0 && store.proxies[place - 1].key > proxy.key {
        store.proxies[place] = store.proxies[place - 1];
        place -= 1;
    }
    while store.proxies[place + 1].key < proxy.key {
        store.proxies[place] = store.proxies[place + 1];
        place += 1;
    }
    store.proxies[place] = proxy;
    store.shared.blocked_strips = None;
}

#[inline]
pub fn update_max_width(store: &mut Store<'_>, index: usize) {
    let slot = &store.slots[index];
    let width = match slot.is(flag::DYNAMIC) {
        true if slot.spring != 0 => 2 * slot.rest_size(X),
        true => slot.rest_size(X),
        false => slot.now[X].size(),
    };
    store.stats.max_width = store.stats.max_width.max((width >> FRACTION) as u16 + 1);
}

fn position_of(store: &Store<'_>, index: usize) -> Option<usize> {
    // A search at its centre usually finds it first.
    let [x, y] = store.slots[index].now;
    let mut search = Search::new([Span::at(x.middle()), Span::at(y.middle())]);
    while let Some(found) = search.next(store) {
        if found.index() == index {
            return Some(search.found_at());
        }
    }
    in_use(store).iter().position(|proxy| proxy.index() == index)
}

fn in_use<'a>(store: &'a Store<'_>) -> &'a [Proxy] {
    &store.proxies[..store.len()]
}
