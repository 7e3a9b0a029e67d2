//! Moves the bodies that follow a route or a set velocity: lifts, pistons and moving sensors.

use crate::physics::geometry::{PX, X, Y, is_in_bounds, limit};
use crate::physics::store::{BodyKind, ColdSlot, Slot, Store, flag};

/// A lift that is no faster holds on to its load when it turns. A faster one throws it.
const MAX_CARRY_SPEED: i32 = 4 * PX;

pub fn advance(store: &mut Store<'_>) {
    let (slots, cold_slots) = (&mut *store.slots, &mut *store.cold_slots);
    store.shared.movers.retain(|index| {
        let Some(slot) = slots.get_mut(index) else { return false };
        if slot.is(flag::CHARACTER) {
            slot.was = slot.now;
            return false;
        }
        cold_slots.get_mut(index).is_some_and(|cold| advance_one(slot, cold))
    });
}

/// Moves one. Returns whether it needs to be looked at in the next tick.
fn advance_one(slot: &mut Slot, cold: &mut ColdSlot) -> bool {
    let [_, last] = slot.lift_travel();
    slot.rest = last.map(|part| limit(part, i16::MAX.into()) as u16);
    slot.was = slot.now;
    if let Some(route) = &mut cold.route {
        cold.velocity = route.advance();
    }
    let [dx, dy] = cold.velocity;
    if dx | dy != 0 {
        slot.now[X].shift(dx);
        slot.now[Y].shift(dy);
        slot.flags |= flag::MOVED | if dx == 0 { 0 } else { flag::SLIDING };
        if !is_in_bounds(slot.now) {
            slot.now = slot.was;
            cold.velocity = [0; 2];
        }
    }
    if cold.kind == BodyKind::Kinematic {
        let holds = flag::WAS_SUPPORTED | flag::WAS_RIDING;
        let carries = dx.abs() <= MAX_CARRY_SPEED && dy.abs() <= MAX_CARRY_SPEED;
        slot.flags = if carries { slot.flags | holds } else { slot.flags & !holds };
    }
    cold.route.is_some() || dx | dy | last[X] | last[Y] != 0
}
