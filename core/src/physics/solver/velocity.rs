//! Gives bodies new velocities, for games and for bounces.
//!
//! With verlet integration, a velocity is the way from a body's previous position. A new one is
//! therefore kept pending, and moves the previous position when the next step starts.

use crate::physics::geometry::{MAX_SPEED, X, Y, bits, limit};
use crate::physics::store::{BodyKind, Store, flag};

/// Gives a body the velocity that it starts the next step with.
pub fn set(store: &mut Store<'_>, index: usize, [x, y]: [i32; 2]) {
    match store.cold_slots[index].kind {
        BodyKind::Dynamic => {
            set_axis(store, index, X, x);
            set_axis(store, index, Y, y);
        }
        BodyKind::Kinematic | BodyKind::Sensor => {
            store.cold_slots[index].velocity = [limit(x, MAX_SPEED), limit(y, MAX_SPEED)];
            store.shared.movers.insert(index);
        }
        BodyKind::Static | BodyKind::Character => {}
    }
}

pub fn set_axis(store: &mut Store<'_>, index: usize, axis: usize, speed: i32) {
    store.cold_slots[index].velocity[axis] = limit(speed, MAX_SPEED);
    store.cold_slots[index].pending[axis] = true;
    store.disturb(index);
    store.shared.pending.insert(index);
}

/// Adds to a dynamic body's velocity.
pub fn add(store: &mut Store<'_>, index: usize, [dx, dy]: [i32; 2]) {
    if store.slots[index].is(flag::DYNAMIC) {
        let [x, y] = bits(store.body(index).velocity());
        set_axis(store, index, X, x + dx);
        set_axis(store, index, Y, y + dy);
    }
}

/// Turns the pending velocities into previous positions.
pub fn apply_all(store: &mut Store<'_>) {
    while let Some(index) = store.shared.pending.next(0) {
        apply(store, index);
    }
}

pub fn apply(store: &mut Store<'_>, index: usize) {
    store.shared.pending.remove(index);
    let Some(slot) = store.slots.get_mut(index) else { return };
    let cold = &mut store.cold_slots[index];
    let (velocity, pending) = (cold.velocity, core::mem::take(&mut cold.pending));
    for axis in [X, Y] {
        if pending[axis] {
            slot.was[axis].shift((slot.travel(axis) - 2 * velocity[axis]) / 2);
        }
    }
    // A body that is thrown upward has left its support, which would take that away.
    if pending[Y] && velocity[Y] < 0 {
        slot.flags &= !(flag::SUPPORTED | flag::RIDING);
    }
}

/// Slows the bodies that have drag.
#[inline]
pub fn apply_drag(store: &mut Store<'_>) {
    for index in store.shared.dragged.iter() {
        if let Some(slot) = store.slots.get_mut(index).filter(|slot| slot.is(flag::AWAKE)) {
            let drag = i32::from(store.cold_slots[index].drag);
            slot.was[X].shift(slot.travel(X) * drag / 512);
            slot.was[Y].shift(slot.travel(Y) * drag / 512);
        }
    }
}
