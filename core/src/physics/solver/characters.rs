//! A character against another body: what he stands on, what rests on him, and what he wakes.

use super::boxes::{self, FULL_SHARE};
use crate::level::{CELL_SHIFT, Cell, Tile};
use crate::physics::geometry::{PX, Span, X, Y};
use crate::physics::store::{Shared, Side, Slot, flag};

/// How far his feet or his head may be from a body that they touch.
pub const RESTING_GAP: i32 = PX / 2;

/// His side of a contact that needs no solving, and its closing speed: he stands on the other, or it
/// sleeps on his head.
#[inline(always)]
pub fn resting_contact(character: &Slot, other: &mut Slot, shared: &Shared) -> Option<(Side, i32)> {
    if stands_on(character, other) {
        weigh_on(character, other, shared);
        return Some((Side::Bottom, (character.travel(Y) - other.travel(Y)) / 2));
    }
    if other.is(flag::ASLEEP) {
        if other.rest_size(X) - other.now[X].size() > PX {
            // It may be he that squeezed it.
            other.wake();
        } else if other.support == character.index && bears(character, other) {
            return Some((Side::Top, 0));
        }
    }
    None
}

/// Whether his move in this tick matters to a body that he touches, on his high or his low side.
/// A patrol that only brushes past a heap then lets it sleep.
#[inline(always)]
pub const fn disturbs(character: &Slot, axis: usize, is_high_side: bool) -> bool {
    let (was, now) = (character.was[axis % 2], character.now[axis % 2]);
    let advance = if is_high_side { now.high - was.high } else { was.low - now.low };
    character.friction != 0 || advance > 0
}

/// Whether a sleeper that rests on his head still would. In assembly too: `arm/integrate.s`.
#[inline(always)]
pub const fn bears(character: &Slot, sleeper: &Slot) -> bool {
    let Span { low, high } = sleeper.now[X];
    let inset = if sleeper.is(flag::CIRCLE) { (high - low) >> 1 } else { PX };
    character.friction == 0
        && (character.now[Y].low - sleeper.now[Y].high).abs() <= RESTING_GAP
        && character.now[X].meets(Span { low: low + inset, high: high - inset })
}

/// Whether his feet are on a body's top, as he last saw it.
#[inline(always)]
const fn stands_on(character: &Slot, ground: &Slot) -> bool {
    let top = if ground.is(flag::DYNAMIC) { ground.was[Y].low } else { ground.now[Y].low };
    !ground.is(flag::CHARACTER)
        && (character.now[Y].high - top).abs() <= RESTING_GAP
        && character.now[X].meets(ground.now[X])
}

/// He follows what he stands on, so he does not squish it. But a bridge or a raft feels his weight.
#[inline(always)]
fn weigh_on(character: &Slot, ground: &mut Slot, shared: &Shared) {
    if !ground.is(flag::DYNAMIC) || !ground.is(flag::LINKED | flag::COMPLEX_TERRAIN) {
        return;
    }
    // A raft that he has pressed to the bottom would come up again without his weight.
    let middle = Cell {
        column: ground.now[X].middle() >> CELL_SHIFT,
        row: ground.now[Y].middle() >> CELL_SHIFT,
    };
    let gives =
        !ground.is(flag::WAS_SUPPORTED) || shared.terrain.tile_by_call(middle).is(Tile::WATER);
    // Without short circuits, for which the compiler would copy the code.
    if character.is(flag::MOVED) & (gives | ground.is(flag::LINKED)) {
        ground.wake();
    }
    if gives & ground.is(flag::AWAKE) {
        let ratio = WEIGHT_RATIOS[256 + character.log_mass as usize - ground.log_mass as usize];
        ground.now[Y].shift((shared.gravity * ratio as i32) >> 12);
    }
}

/// His mass over the other's, up to about 6, with 12 fractional bits. It is indexed as `boxes::SHARES`.
static WEIGHT_RATIOS: [u16; 512] = {
    let (mut ratios, mut at) = ([0; 512], 0);
    while at < ratios.len() {
        let share = boxes::share_by_mass(at as i32 - 256);
        let rest =
            if FULL_SHARE - share > FULL_SHARE / 6 { FULL_SHARE - share } else { FULL_SHARE / 6 };
        ratios[at] = ((share << 12) / rest) as u16;
        at += 1;
    }
    ratios
};
