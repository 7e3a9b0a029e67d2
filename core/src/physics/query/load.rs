//! The mass that rests on a body.

use super::gap;
use crate::level::Tile;
use crate::math::Fix;
use crate::physics::broad_phase::{Found, Search};
use crate::physics::geometry::{PX, Polar, Span, Unit, X, Y};
use crate::physics::solver::terrain::tiles_in;
use crate::physics::store::{Slot, SlotSet, Store, flag};

/// Bodies that are no further apart than this touch.
const TOUCHING: i32 = PX / 2;
/// The whole of a body's weight, when it is shared out.
const WHOLE: i32 = 1 << 12;

/// Goes up the stack, and finds for each body how much of its weight comes down to `base`.
pub fn on(store: &Store<'_>, base: usize) -> Fix {
    let (mut shares, mut waiting, mut seen) = ([0_u16; 256], SlotSet::EMPTY, SlotSet::EMPTY);
    let (mut index, mut load) = (base, 0_i64);
    shares[base] = WHOLE as u16;
    seen.insert(base);
    loop {
        let slot = &store.slots[index];
        let (mut width, mut weighted, mut is_in_sensor) = (0, 0, false);
        let around = slot.now.map(|span| Span { low: span.low - PX, high: span.high + PX });
        Search::new(around).for_each(store, |Found(other)| {
            let at = usize::from(other.index);
            if at == index || other.is(flag::SENSOR) && at != base {
                return;
            }
            if bears(store, other, slot) {
                let shared =
                    (slot.now[X].overlap(other.now[X]).min(other.now[X].size()) / PX).max(1);
                (width, weighted) = (width + shared, weighted + shared * i32::from(shares[at]));
                is_in_sensor |= other.is(flag::SENSOR);
            } else if bears(store, slot, other) && !seen.contains(at) {
                seen.insert(at);
                waiting.insert(at);
            }
        });
        if index != base {
            let floor = [slot.now[X], Span::at(slot.now[Y].high)];
            if tiles_in(store.terrain(), floor).is(Tile::FLOORS) {
                width = width.max(slot.now[X].size() / PX);
            }
            let share = if is_in_sensor { WHOLE } else { weighted / width.max(1) };
            shares[index] = share as u16;
            load += i64::from(store.cold_slots[index].mass.to_bits()) * i64::from(share);
        }
        // The lowest is next, so that all that bear it are done.
        let Some(next) = waiting.iter().max_by_key(|&it| store.slots[it].now[Y].sum()) else {
            break;
        };
        waiting.remove(next);
        index = next;
    }
    Fix::from_bits((load / i64::from(WHOLE)).min(i32::MAX.into()) as i32)
}

/// A sensor bears whatever is in it.
fn bears(store: &Store<'_>, lower: &Slot, upper: &Slot) -> bool {
    let cold = |slot: &Slot| &store.cold_slots[usize::from(slot.index)];
    if !upper.is(flag::DYNAMIC | flag::CHARACTER)
        || lower.flags & upper.flags & flag::CHARACTER != 0
    {
        return false;
    }
    let Polar(normal, gap) = gap::between(upper, lower);
    let touches = if lower.is(flag::SENSOR) {
        gap < 0
    } else {
        gap <= TOUCHING && normal.0[Y] > Unit::ONE / 4
    };
    touches && cold(lower).can_collide(cold(upper))
}
