//! Keeps the list of contacts from step to step: which have begun, hold, or have ended.

use destructure_macros::{inner_kernel, resident_kernel};

use crate::physics::geometry::max;
use crate::physics::store::{
    BodyId, ColdSlot, ContactEntry, ContactList, MAX_CONTACTS, Phase, Side, Store, flag,
};

/// Ends every contact that this step must find again. Bodies that do not move keep theirs.
#[inline(always)]
pub fn age(store: &mut Store<'_>) {
    if store.shared.contacts.count != 0 {
        age_all(store);
    }
}

#[inner_kernel(integrate)]
fn age_all(store: &mut Store<'_>) {
    let (mut at, mut kept, count) = (0, 0, store.shared.contacts.count);
    while at < count && at < MAX_CONTACTS {
        let entry = &store.shared.contacts.entries[at];
        if !matches!(entry.phase, Phase::Ended) && kept < MAX_CONTACTS {
            let holds = lies_still(store, entry.body())
                && match entry.other() {
                    Some(other) => lies_still(store, other),
                    None => true,
                };
            let entries = &mut store.shared.contacts.entries;
            if kept != at {
                let ContactEntry { key, generations, side, .. } = entries[at];
                (entries[kept].key, entries[kept].generations, entries[kept].side) =
                    (key, generations, side);
            }
            entries[kept].phase = if holds { Phase::Held } else { Phase::Ended };
            (entries[kept].strength, entries[kept].crushing) = (0, false);
            kept += 1;
        }
        at += 1;
    }
    (store.shared.contacts.count, store.shared.contacts.missed) = (kept, 0);
}

#[inline(always)]
fn lies_still(store: &Store<'_>, id: BodyId) -> bool {
    let index = id.index();
    index < store.slots.len()
        && !store.slots[index].is(flag::AWAKE | flag::MOVED)
        && index < store.cold_slots.len()
        && store.cold_slots[index].generation == id.generation
}

/// For a paused step, in which nothing begins, ends or is crushed again.
#[cold]
pub fn hold(store: &mut Store<'_>) {
    store.shared.crushed.clear();
    let contacts = &mut store.shared.contacts;
    for at in 0..core::mem::take(&mut contacts.count) {
        let entry = contacts.entries[at];
        if entry.phase != Phase::Ended {
            let held = ContactEntry { phase: Phase::Held, strength: 0, crushing: false, ..entry };
            contacts.entries[contacts.count] = held;
            contacts.count += 1;
        }
    }
}

/// Notes that two bodies touch, on this side of the first.
#[inline(always)]
pub fn record_pair(list: &mut ContactList, [a, b]: [BodyId; 2], side: Side, closing: i32) {
    let (a, b, side) = if b.index < a.index { (b, a, side.opposite()) } else { (a, b, side) };
    let generations = a.generation as u32 | (b.generation as u32) << 16;
    record(list, a.index as u32 | (b.index as u32) << 8, generations, side, closing);
}

/// Notes that a body touches the terrain.
#[inline(always)]
pub fn record_terrain(
    list: &mut ContactList,
    index: usize,
    cold: &ColdSlot,
    side: Side,
    closing: i32,
) {
    let key = index as u32 | (side as u32) << 8 | ContactEntry::TERRAIN;
    record(list, key, cold.generation as u32, side, closing);
}

#[resident_kernel]
fn record(list: &mut ContactList, key: u32, generations: u32, side: Side, closing: i32) {
    let (hash, count) = ((key + (key >> 8) * 13) as usize % list.hints.len(), list.count);
    let (mut at, mut next) = (list.hints[hash] as usize, 0);
    loop {
        if at < count && at < MAX_CONTACTS {
            let entry = &mut list.entries[at];
            if entry.key == key && entry.generations == generations {
                if matches!(entry.phase, Phase::Ended) {
                    entry.phase = Phase::Held;
                }
                break;
            }
        }
        (at, next) = (next, next + 1);
        if at >= MAX_CONTACTS {
            list.missed += (list.missed != u16::MAX) as u16;
            return;
        } else if at == count {
            let entry = &mut list.entries[at];
            (entry.key, entry.generations, entry.phase, entry.crushing) =
                (key, generations, Phase::Begun, false);
            list.count = count + 1;
            break;
        }
    }
    if at < MAX_CONTACTS {
        (list.entries[at].side, list.entries[at].strength) = (side, max(closing, 0));
        list.hints[hash] = at as u8;
    }
}

/// Marks the contacts of the bodies that this step has crushed.
#[cold]
pub fn record_crushes(store: &mut Store<'_>) {
    for index in { store.shared.crushed }.iter() {
        let id = store.body(index).id();
        store.slots[index].flags |= flag::MOVED;
        // Only what cannot yield holds a box flat for long enough to matter.
        let blocked = store.slots[index].flags >> flag::BLOCKED_SHIFT;
        if blocked & blocked >> 1 & (flag::LEFT | flag::TOP) != 0 {
            store.shared.recovering.insert(index);
        }
        for entry in store.shared.contacts.in_use_mut() {
            let is_its = entry.body() == id || entry.other() == Some(id);
            entry.crushing |= is_its && entry.phase != Phase::Ended;
        }
    }
}
