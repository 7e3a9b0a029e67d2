//! Keeps the list of contacts from step to step: which have begun, hold, or have ended.

use destructure_macros::{inner_kernel, resident_kernel};

use crate::physics::geometry::max;
use crate::physics::store::{
    BodyId, ColdSlot, ContactEntry, ContactList, MAX_CONTACTS, Phase, Side, Slot, Store, flag,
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
    let (slots, cold_slots, list) = (&*store.slots, &*store.cold_slots, &mut store.shared.contacts);
    let (mut at, mut kept, count) = (0, 0, list.len());
    while at < count && kept < MAX_CONTACTS {
        let entries = &mut list.entries;
        if !matches!(entries[at].phase, Phase::Ended) {
            if kept != at {
                let ContactEntry { key, generations, side, .. } = entries[at];
                (entries[kept].key, entries[kept].generations, entries[kept].side) =
                    (key, generations, side);
            }
            let entry = &mut entries[kept];
            let holds = lies_still(entry, 0, slots, cold_slots)
                && (entry.key & ContactEntry::TERRAIN != 0
                    || lies_still(entry, 1, slots, cold_slots));
            entry.phase = if holds { Phase::Held } else { Phase::Ended };
            (entry.strength, entry.crushing) = (0, false);
            kept += 1;
        }
        at += 1;
    }
    (list.count, list.missed) = (kept, 0);
}

/// Whether a contact's first or second body is still there, and has not moved.
#[inline(always)]
fn lies_still(entry: &ContactEntry, which: u32, slots: &[Slot], cold_slots: &[ColdSlot]) -> bool {
    let index = (entry.key >> (8 * which)) as u8 as usize;
    if index >= slots.len() || slots[index].is(flag::AWAKE | flag::MOVED) {
        return false;
    }
    // The generation is slow to read, and a body that has just taken over the slot cannot be asleep.
    slots[index].is(flag::ASLEEP)
        || index < cold_slots.len()
            && cold_slots[index].generation == (entry.generations >> (16 * which)) as u16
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
    let hash = (key + (key >> 8) * 13) as usize % list.hints.len();
    let (mut at, count) = (list.hints[hash] as usize, list.len());
    // Entries only move toward the front, so the search goes that way from the hint, and wraps.
    let mut left = count;
    while left > 0 {
        at = if at < count { at } else { count - 1 };
        if at < MAX_CONTACTS
            && list.entries[at].key == key
            && list.entries[at].generations == generations
        {
            break;
        }
        (at, left) = (at.wrapping_sub(1), left - 1);
    }
    at = if left == 0 { count } else { at };
    if at >= MAX_CONTACTS {
        list.missed += (list.missed != u16::MAX) as u16;
        return;
    }
    let entry = &mut list.entries[at];
    if left == 0 {
        (entry.key, entry.generations, entry.phase, entry.crushing) =
            (key, generations, Phase::Begun, false);
        list.count = count + 1;
    } else if matches!(entry.phase, Phase::Ended) {
        entry.phase = Phase::Held;
    }
    (entry.side, entry.strength) = (side, max(closing, 0));
    list.hints[hash] = at as u8;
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
