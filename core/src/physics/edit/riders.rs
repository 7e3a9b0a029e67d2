//! Marks bodies that are spawned on a lift as riding it, before their first step.
//!
//! A step finds riders one layer at a time, so a lift that started under a stack would leave it.

use crate::physics::broad_phase::{Found, Search};
use crate::physics::geometry::{PX, Span, X, Y};
use crate::physics::store::{BodyKind, Slot, SlotSet, Store, flag};

/// Attaches a new body to the lift or rider under it, and to it whatever is stacked on it already.
pub fn attach_spawned(store: &mut Store<'_>, spawned: usize) {
    let is_lift = |index: usize| store.cold_slots[index].kind == BodyKind::Kinematic;
    if !store.shared.movers.iter().any(is_lift) {
        return;
    }
    if !is_lift(spawned) {
        let slot = &store.slots[spawned];
        let support = find_along_edge(store, slot, slot.now[Y].high, |lower| {
            rests_on(slot, lower) && (lower.is(flag::RIDING) || is_lift(lower.index.into()))
        });
        let Some(support) = support else { return };
        attach(store, spawned, support);
    }

    let mut supports = SlotSet::EMPTY;
    supports.insert(spawned);
    while let Some(support) = supports.next(0) {
        let slot = &store.slots[support];
        let is_unattached = |upper: &Slot| !upper.is(flag::RIDING) && rests_on(upper, slot);
        match find_along_edge(store, slot, slot.now[Y].low, is_unattached) {
            Some(rider) => {
                attach(store, rider, support);
                supports.insert(rider);
            }
            None => supports.remove(support),
        }
    }
}

/// Detaches whatever rides a body, if it is a lift.
pub fn drop_off(store: &mut Store<'_>, lift: usize) {
    if store.cold_slots[lift].kind == BodyKind::Kinematic {
        for slot in store.slots.iter_mut().filter(|slot| usize::from(slot.lift) == lift) {
            slot.flags &= !(flag::RIDING | flag::WAS_RIDING);
        }
    }
}

/// A body that lies along this one's top or bottom edge, and can collide with it.
fn find_along_edge(
    store: &Store<'_>,
    slot: &Slot,
    edge: i32,
    wanted: impl Fn(&Slot) -> bool,
) -> Option<usize> {
    let mut search = Search::new([slot.now[X], Span { low: edge - PX, high: edge + PX }]);
    let mut found = core::iter::from_fn(|| search.next(store));
    found.find(|it| wanted(it.0) && store.can_collide(slot, it.0)).map(Found::index)
}

fn attach(store: &mut Store<'_>, rider: usize, support: usize) {
    let lift = store.slots[support].lift;
    let slot = &mut store.slots[rider];
    slot.wake();
    (slot.support, slot.lift) = (support as u8, lift);
    slot.flags |= flag::SUPPORTED | flag::RIDING;
}

fn rests_on(upper: &Slot, lower: &Slot) -> bool {
    upper.is(flag::DYNAMIC)
        && (upper.now[Y].high - lower.now[Y].low).abs() < PX
        && upper.now[X].overlap(lower.now[X]) > PX
}
