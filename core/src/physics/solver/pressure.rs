//! How hard loose bodies press on a character's sides.
//!
//! The solver cannot move him. If he closed every gap that opened, he would ratchet a row of crates
//! flat against a wall; so he is told, and holds back or gives way.

use crate::physics::geometry::{PX, max, min};
use crate::physics::store::{ColdSlot, SlotSet, Store};

/// Any less counts as none.
const MIN_PRESSURE: i32 = PX / 4;

/// Forgets the last step's.
#[inline]
pub fn clear(store: &mut Store<'_>) {
    let cold_slots = &mut *store.cold_slots;
    store.shared.pressed.retain(|index| {
        if let Some(cold) = cold_slots.get_mut(index) {
            cold.pressure = [0; 2];
        }
        false
    });
}

/// `depth` is how far a body had to be pushed out of his left (0) or right (1) side, less what
/// their speeds explain.
#[inline(always)]
pub fn record(character: (u8, &mut ColdSlot), pressed: &mut SlotSet, side: usize, depth: i32) {
    let (index, cold) = character;
    if depth >= MIN_PRESSURE {
        cold.pressure[side % 2] = max(cold.pressure[side % 2] as i32, min(depth, 0xFFFF)) as u16;
        pressed.insert(index as usize);
    }
}
