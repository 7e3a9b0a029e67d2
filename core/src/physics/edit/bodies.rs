//! Adds bodies to the world, and removes them.

use super::body_def::{BodyDef, SpawnError};
use super::{grip, links, riders};
use crate::physics::broad_phase::{sorted, wake_around};
use crate::physics::solver::{terrain, velocity};
use crate::physics::store::{BodyId, BodyKind, Proxy, ProxyStats, SlotSet, Store, flag};

/// Adds a body, in the lowest free slot.
pub fn add(store: &mut Store<'_>, def: BodyDef) -> Result<BodyId, SpawnError> {
    let free = store.shared.used.first_free().filter(|&index| index < store.slots.len());
    let index = free.ok_or(SpawnError::Full)?;
    let (slot, mut cold) = def.build(index as u8)?;
    cold.generation = store.cold_slots[index].generation | 1;
    let velocity = core::mem::take(&mut cold.velocity);
    (store.slots[index], store.cold_slots[index]) = (slot, cold);
    store.shared.used.insert(index);
    if cold.drag != 0 {
        store.shared.dragged.insert(index);
    }
    if cold.kind == BodyKind::Dynamic {
        terrain::fit_body(store, index);
    } else {
        store.shared.movers.insert(index);
    }
    sorted::insert(store, index);
    store.stats.characters += u16::from(cold.kind == BodyKind::Character);
    if matches!(cold.kind, BodyKind::Dynamic | BodyKind::Kinematic) {
        riders::attach_spawned(store, index);
    }
    if velocity != [0; 2] {
        velocity::set(store, index, velocity);
        // At once, or a shower of new bodies would make its first step the longest.
        velocity::apply(store, index);
    }
    Ok(store.body(index).id())
}

/// Removes a body and its links, and wakes those that touched it.
pub fn remove(store: &mut Store<'_>, id: BodyId) {
    let Some(index) = store.find(id) else { return };
    if store.slots[index].is(flag::LINKED) {
        grip::release(store, index);
        links::remove_all_of(store, index);
    }
    sorted::remove(store, index);
    wake_around(store, index);
    riders::drop_off(store, index);
    store.stats.characters -= u16::from(store.slots[index].is(flag::CHARACTER));
    store.slots[index].flags = 0;
    store.cold_slots[index].generation = id.generation.wrapping_add(1);
    store.shared.used.remove(index);
    store.shared.movers.remove(index);
    store.shared.pending.remove(index);
    store.shared.recovering.remove(index);
    store.shared.dragged.remove(index);
    store.shared.removals = store.shared.removals.wrapping_add(1);
}

/// Forgets every body, link and contact.
pub fn clear(store: &mut Store<'_>) {
    for (slot, cold) in
        store.slots.iter_mut().zip(&mut *store.cold_slots).filter(|(_, cold)| cold.is_used())
    {
        (slot.flags, cold.generation) = (0, cold.generation.wrapping_add(1));
    }
    store.proxies[..store.stats.count.into()].fill(Proxy::SENTINEL);
    *store.stats = ProxyStats::EMPTY;
    let shared = &mut *store.shared;
    (shared.used, shared.movers, shared.pending) = (SlotSet::EMPTY, SlotSet::EMPTY, SlotSet::EMPTY);
    shared.recovering.clear();
    shared.dragged.clear();
    shared.contacts.count = 0;
    shared.joints.clear();
    shared.steps = 0;
    shared.removals = shared.removals.wrapping_add(1);
}
