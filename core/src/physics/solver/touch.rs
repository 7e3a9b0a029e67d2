//! What a touch does besides pushing two bodies apart: it wakes them, and is reported.
//!
//! The assembly calls its kernels, and so does the slow path.

use destructure_macros::inner_kernel;

use super::manifold::Manifold;
use super::{characters, contacts, pressure};
use crate::physics::geometry::{Unit, X, Y, max};
use crate::physics::store::{BodyId, ColdSlot, Shared, Side, Slot, flag};

/// All of a world but its slots, of which a pair has two.
pub struct PairContext<'a> {
    pub cold_slots: &'a mut [ColdSlot],
    pub shared: &'a mut Shared,
}

/// For a character and another body. True if one only rests on the other, and they need no solving.
#[inner_kernel(solver)]
pub extern "C" fn rest(cx: &mut PairContext<'_>, a: &mut Slot, b: &mut Slot) -> bool {
    let (character, other) = if a.is(flag::CHARACTER) { (a, b) } else { (b, a) };
    let Some((side, closing)) = characters::resting_contact(character, other, cx.shared) else {
        return false;
    };
    report(cx, character, other, side, closing);
    true
}

/// For two solid bodies that overlap, of which `first` is on the left or on top. False if they are
/// not to be pushed apart. In assembly too: `arm/pairs.s`.
pub fn meet(
    cx: &mut PairContext<'_>,
    first: &mut Slot,
    second: &mut Slot,
    manifold: &Manifold,
) -> bool {
    // A character presses on nothing under him.
    if first.is(flag::CHARACTER) && manifold.normal.axis() == Y {
        return false;
    }
    let either = first.flags | second.flags;
    let may_wake = either & flag::REPORTS == 0 || report_push(cx, first, second, manifold);
    if may_wake && either & flag::MOVED != 0 {
        first.wake();
        second.wake();
    }
    true
}

/// Notes that two such bodies push each other. False if one is a character whose move is no reason
/// to wake the other. Only for him is the manifold's `depth` read, and never its `old_depth`.
#[inner_kernel(solver)]
pub extern "C" fn report_push(
    cx: &mut PairContext<'_>,
    first: &Slot,
    second: &Slot,
    manifold: &Manifold,
) -> bool {
    let [from, to] = velocities(first, second, cx.shared.gravity);
    let closing = manifold.normal.long_dot([from[X] - to[X], from[Y] - to[Y]]);
    let side = side(manifold.normal);
    report(cx, first, second, side, closing);
    let is_first = first.is(flag::CHARACTER);
    let (character, other) = if is_first { (first, second) } else { (second, first) };
    if !character.is(flag::CHARACTER) {
        return true;
    }
    let (index, axis) = (character.index as usize, side as usize / 2);
    if axis == X && index < cx.cold_slots.len() {
        let (character, depth) =
            ((character.index, &mut cx.cold_slots[index]), manifold.depth - max(closing, 0));
        pressure::record(character, &mut cx.shared.pressed, is_first as usize, depth);
    }
    other.is(flag::MOVED) || characters::disturbs(character, axis, is_first)
}

/// Notes that two bodies touch, on this side of the first.
#[inner_kernel(solver)]
pub fn report(cx: &mut PairContext<'_>, first: &Slot, second: &Slot, side: Side, closing: i32) {
    let (a, b, all) = (first.index as usize, second.index as usize, &*cx.cold_slots);
    if a < all.len() && b < all.len() {
        let pair = [
            BodyId { index: a as u16, generation: all[a].generation },
            BodyId { index: b as u16, generation: all[b].generation },
        ];
        contacts::record_pair(&mut cx.shared.contacts, pair, side, closing);
    }
}

/// The side that touches, of the body on the left or on top.
#[inline(always)]
pub const fn side(normal: Unit) -> Side {
    if normal.axis() == X { Side::Right } else { Side::Bottom }
}

/// Those with which two bodies meet.
#[inline(always)]
pub const fn velocities(first: &Slot, second: &Slot, gravity: i32) -> [[i32; 2]; 2] {
    let mut velocities = [first.velocity(), second.velocity()];
    if second.is(flag::AWAKE) && second.is(flag::WAS_SUPPORTED) {
        // Its support is about to take back what gravity added.
        velocities[1][Y] -= second.gravity_step(gravity);
    }
    velocities
}
