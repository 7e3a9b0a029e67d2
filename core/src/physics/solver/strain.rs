//! Lets a light body bear a heavy load.
//!
//! In one pass, the heavy body of a pair takes so little of each push that it would flatten the
//! light one or sink into it. So while their overlap stays deep, the light one counts as heavier.
//! A collision is over before that begins, and keeps its momentum.

use crate::physics::geometry::{PX, Y, max, min};
use crate::physics::store::{ColdSlot, Slot, flag};

/// A pair of unequal masses is strained if it overlaps by more than this.
pub const STRAIN_DEPTH: i32 = 3 * PX / 8;
/// Each further 1/16 px makes up for a quarter of a doubling.
const DEPTH_SHIFT: u32 = 8;
/// A collision is strained for no more than so many steps. A break of so many ends a strain.
const COLLISION_STEPS: i32 = 5;
const BREAK_STEPS: u8 = 8;

/// The first is on the left, or on top. A supported body needs no help to bear a load.
pub const fn is_strained(first: &Slot, second: &Slot, axis: usize, depth: i32) -> bool {
    first.log_mass != second.log_mass
        && depth > STRAIN_DEPTH
        && first.is(flag::DYNAMIC)
        && second.is(flag::DYNAMIC)
        && !(axis == Y && second.is(flag::WAS_SUPPORTED))
}

/// How many quarters of a doubling a body is `lighter_by`, less what a lasting strain makes up for.
/// `step` is the present one.
pub fn relieve(
    lighter_by: i32,
    body: (&Slot, &mut ColdSlot),
    axis: usize,
    depth: i32,
    step: u8,
) -> i32 {
    let (slot, cold) = body;
    cold.strained_for = match step.wrapping_sub(cold.strained_at) {
        0 => cold.strained_for,
        1..BREAK_STEPS => min(cold.strained_for as i32 + 1, 64) as u8,
        _ => 0,
    };
    cold.strained_at = step;
    let lasted = max(cold.strained_for as i32 - COLLISION_STEPS, 0);
    let relief = min((depth - STRAIN_DEPTH) >> DEPTH_SHIFT, 4 * lasted);
    // A box that is still flattening may come to count as the heavier.
    let is_flattening = 8 * slot.was[axis % 2].size() < 5 * slot.rest_size(axis % 2);
    max(lighter_by - relief, if is_flattening { -8 } else { 0 })
}
