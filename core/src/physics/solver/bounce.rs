//! Restitution: the velocities that bouncy bodies leave a collision with.

use super::boxes::{self, FULL_SHARE};
use super::velocity;
use crate::physics::geometry::{PX, Unit, X, Y};
use crate::physics::store::{Store, flag};

/// Slower collisions do not bounce, so that what bounces comes to rest.
pub const MIN_BOUNCE_SPEED: i32 = PX;

/// Sends two bodies apart, from the velocities that they met with.
pub fn off_each_other(
    store: &mut Store<'_>,
    pair: [usize; 2],
    before: [[i32; 2]; 2],
    normal: Unit,
    closing: i32,
) {
    let [first, second] = pair.map(|index| &store.slots[index]);
    let is_grounded = normal.axis() == Y && second.is(flag::WAS_SUPPORTED);
    let share = match (first.is(flag::AWAKE), second.is(flag::AWAKE) && !is_grounded) {
        (true, true) => boxes::share_by_mass(boxes::heavier_by(first, second)),
        (true, false) => 0,
        (false, true) => FULL_SHARE,
        (false, false) => return,
    };
    let bounce = store.cold_slots[pair[0]].bounce.max(store.cold_slots[pair[1]].bounce);
    let change = closing + returned_speed(store, closing, bounce);
    for (side, share) in [(0, share - FULL_SHARE), (1, share)] {
        if share != 0 {
            deflect(store, pair[side], before[side], normal, change * share / FULL_SHARE);
        }
    }
}

/// The speed that a bounce gives back. The last tick's gravity is left out: the body was stopped
/// before it fell that far, and would otherwise gain height.
pub fn returned_speed(store: &Store<'_>, closing: i32, bounce: u8) -> i32 {
    (closing - store.shared.gravity.abs()).max(0) * i32::from(bounce) / 256
}

/// Gives a body the velocity `before`, changed along a normal.
pub fn deflect(store: &mut Store<'_>, index: usize, before: [i32; 2], normal: Unit, change: i32) {
    let half = normal.times(change / 2);
    for axis in [X, Y].into_iter().filter(|&axis| normal.0[axis] != 0) {
        velocity::set_axis(store, index, axis, before[axis] + 2 * half[axis]);
    }
}
