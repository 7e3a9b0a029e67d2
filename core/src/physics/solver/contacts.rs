//! Keeps the list of contacts from step to step: which have begun, hold, or have ended.

use crate::math::Fix;
use crate::physics::store::{BodyId, Contact, Phase, Side, Store, flag};

/// Ends every contact that this step must find again. Bodies that do not move keep theirs.
pub fn age(store: &mut Store<'_>) {
    let (slots, cold_slots) = (&*store.slots, &*store.cold_slots);
    let lies_still = |id: BodyId| {
        cold_slots.get(id.index()).is_some_and(|cold| cold.generation == id.generation)
            && !slots[id.index()].is(flag::AWAKE | flag::MOVED)
    };
    store.shared.contacts_missed = 0;
    store.shared.contacts.retain(|contact| {
        let lasts = !contact.has_ended();
        let holds = lies_still(contact.body) && contact.other.is_none_or(lies_still);
        contact.phase = if holds { Phase::Held } else { Phase::Ended };
        (contact.strength, contact.crushing) = (Fix::ZERO, false);
        lasts
    });
}

/// For a paused step, in which nothing begins, ends or is crushed again.
#[cold]
pub fn hold(store: &mut Store<'_>) {
    store.shared.crushed.clear();
    store.shared.contacts.retain(|contact| {
        let lasts = !contact.has_ended();
        (contact.phase, contact.strength, contact.crushing) = (Phase::Held, Fix::ZERO, false);
        lasts
    });
}

/// Notes that a body touches another, or the terrain.
pub fn record(store: &mut Store<'_>, index: usize, other: Option<usize>, side: Side, closing: i32) {
    let (index, other, side) = match other {
        Some(other) if other < index => (other, Some(index), side.opposite()),
        _ => (index, other, side),
    };
    let (body, other) = (store.body(index).id(), other.map(|other| store.body(other).id()));
    let strength = Fix::from_bits(closing.max(0));
    let contact = Contact { body, other, strength, side, phase: Phase::Begun, crushing: false };
    let contacts = &mut store.shared.contacts;
    let is_same = |it: &&mut Contact| {
        it.body == body && it.other == other && (other.is_some() || it.side == side)
    };
    if let Some(known) = contacts.iter_mut().find(is_same) {
        let phase = if known.has_begun() { Phase::Begun } else { Phase::Held };
        *known = Contact { phase, ..contact };
    } else if contacts.push(contact).is_err() {
        store.shared.contacts_missed = store.shared.contacts_missed.saturating_add(1);
    }
}

pub fn record_crush(store: &mut Store<'_>, index: usize) {
    let id = store.body(index).id();
    store.slots[index].flags |= flag::MOVED;
    store.shared.crushed.insert(index);
    for contact in &mut store.shared.contacts {
        contact.crushing |= !contact.has_ended() && contact.seen_by(id).is_some();
    }
}
