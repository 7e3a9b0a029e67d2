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
    let (mut at, mut kept) = (0, 0);
    let count = if list.count < MAX_CONTACTS { list.count } else { MAX_CONTACTS };
    while at < count && kept < MAX_CONTACTS {
        let entries = &mut list.entries;
        if !matches!(entries[at].phase, Phase::Ended) {
            let phase = phase_if_untouched(&entries[at], slots, cold_slots);
            if kept != at {
                let ContactEntry { key, generations, side, .. } = entries[at];
                (entries[kept].key, entries[kept].generations, entries[kept].side) =
                    (key, generations, side);
            }
            (entries[kept].phase, entries[kept].strength, entries[kept].crushing) =
                (phase, 0, false);
            kept += 1;
        }
        at += 1;
    }
    (list.count, list.missed) = (kept, 0);
}

/// `Held` if its one or two bodies are still there, and lie still.
#[inline(always)]
fn phase_if_untouched(entry: &ContactEntry, slots: &[Slot], cold_slots: &[ColdSlot]) -> Phase {
    let mut shift = 0;
    loop {
        let index = (entry.key >> shift) as u8 as usize;
        if index >= slots.len()
            || slots[index].is(flag::AWAKE | flag::MOVED)
            || index >= cold_slots.len()
            || cold_slots[index].generation != (entry.generations >> (2 * shift)) as u16
        {
            return Phase::Ended;
        }
        if entry.key & ContactEntry::TERRAIN != 0 || shift != 0 {
            return Phase::Held;
        }
        shift += 8;
    }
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
    let count = list.count;
    // Entries only move toward the front, so the search goes that way from the hint, and wraps.
    let (mut at, mut left) = (list.hints[hash] as usize, count);
    let entry = loop {
        if left == 0 {
            at = count;
        } else if at >= count {
            at = count - 1;
        }
        if at >= MAX_CONTACTS {
            list.missed += (list.missed != u16::MAX) as u16;
            return;
        }
        let entry = &mut list.entries[at];
        if left == 0 {
            (entry.key, entry.generations, entry.phase, entry.crushing) =
                (key, generations, Phase::Begun, false);
            list.count = count + 1;
            break entry;
        }
        if entry.key == key && entry.generations == generations {
            if matches!(entry.phase, Phase::Ended) {
                entry.phase = Phase::Held;
            }
            break entry;
        }
        (at, left) = (at.wrapping_sub(1), left - 1);
    };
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
