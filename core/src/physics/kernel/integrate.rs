//! Moves every body by its velocity, lets its springs act, and sorts the order again.

use super::tiles::STICKS;
use crate::physics::World;
use crate::physics::order::Entry;
use crate::physics::slot::{PX, Slot, Span, TOP_SPEED, X, Y, flag, limit};

/// A body whose edges together travel no further up or down in a tick may be still. Sideways the
/// bound is [`STICKS`], as that rule itself can rock a box that is wedged against a wall.
pub const STILL: i32 = PX / 16;

/// What is the same for every body in a step.
#[derive(Clone, Copy)]
pub struct Tick {
    pub gravity: i32,
    /// Whether bodies that have not stirred since the last such step now fall asleep.
    pub bedtime: bool,
}

/// Returns whether anything moves.
pub fn integrate(world: &mut World<'_>, tick: Tick) -> bool {
    let (slots, order) = (&mut *world.slots, &mut world.order[..world.census.count.into()]);
    for place in 0..order.len() {
        let entry = update(slots, order[place], tick);
        // An insertion sort, which has little to do.
        let mut hole = place;
        while hole > 0 && order[hole - 1].head > entry.head {
            order[hole] = order[hole - 1];
            hole -= 1;
        }
        order[hole] = entry;
    }
    order.iter().any(|entry| entry.is_live())
}

fn update(slots: &mut [Slot], entry: Entry, tick: Tick) -> Entry {
    let index = entry.index();
    if slots[index].is(flag::ASLEEP) {
        if !slots[usize::from(slots[index].support)].is(flag::STIRRED) {
            return entry;
        }
        slots[index].wake();
    }
    let lift = slots[index].is(flag::RIDING).then(|| slots[usize::from(slots[index].base)].carry());
    let slot = &mut slots[index];
    if !slot.is(flag::AWAKE) {
        let moves = slot.is(flag::STIRRED);
        return if moves || entry.is_live() { Entry::of(slot, moves) } else { entry };
    }

    let is_drowsy = tick.bedtime && !slot.is(flag::STIRRED | flag::SLEEPLESS);
    if tick.bedtime {
        slot.flags &= !flag::STIRRED;
    }
    if slot.travel(X).abs() > STICKS || slot.travel(Y).abs() > STILL {
        slot.flags |= flag::STIRRED;
    } else if is_drowsy {
        slot.flags ^= flag::ASLEEP | flag::AWAKE;
        slot.was = slot.now;
        if !slot.is(flag::BOTTOM) {
            slot.support = slot.index;
        }
        return Entry::of(slot, false);
    }
    advance(slot, lift.unwrap_or_default(), tick.gravity);
    Entry::of(slot, true)
}

/// Takes from a body's travel what is not to become velocity.
pub const fn shed(slot: &Slot, [mut x, mut y]: [i32; 2]) -> [i32; 2] {
    // Being pushed up out of its support would throw a tower into the air. But a jelly that bears
    // nothing may spring back.
    if y < 0 && slot.is(flag::SUPPORTED) && (slot.spring == 0 || slot.is(flag::TOP)) {
        y = 0;
    }
    // A circle that is wedged among others would rattle there for ever.
    let is_wedged =
        slot.is(flag::TOP) || slot.is(flag::BOTTOM) && slot.is(flag::LEFT | flag::RIGHT);
    if slot.is(flag::ROUND) && is_wedged && x.abs() <= PX && y.abs() <= PX {
        (x, y) = (x / 2, y / 2);
    }
    [x, y]
}

/// One step of verlet integration and of the springs.
///
/// It works on the sum of each pair of edges and on their distance, as the springs change only that.
fn advance(slot: &mut Slot, [lift_before, lift_now]: [[i32; 2]; 2], gravity: i32) {
    // A rider's motion is taken relative to its lift, so that it stays on when the lift turns.
    let own = shed(slot, [X, Y].map(|axis| slot.travel(axis) - 2 * lift_before[axis]));
    let fall = slot.fall(2 * gravity);
    let travel = [own[X] + 2 * lift_now[X], own[Y] + 2 * lift_now[Y] + fall];
    let mut size = [X, Y].map(|axis| sprung(slot, axis));
    if slot.is(flag::SUPPORTED) && !slot.is(flag::ROUND) {
        // All its weight goes on the bottom edge, so that it does not squish under that alone.
        size[Y] += fall;
    }

    slot.was = slot.now;
    for axis in [X, Y] {
        let sum = slot.was[axis].sum() + limit(travel[axis], 2 * TOP_SPEED);
        let low = (sum - size[axis]) >> 1;
        slot.now[axis] = Span { low, high: sum - low };
    }
    let footing = slot.flags & (flag::SUPPORTED | flag::RIDING);
    slot.flags = slot.flags & !flag::FINDINGS | footing << flag::BEFORE;
    if travel[X] != 0 {
        slot.flags |= flag::SLIDES;
    }
}

/// The size that a spring brings a body to. Only a weak one falls short, and swings.
fn sprung(slot: &Slot, axis: usize) -> i32 {
    let (rest, size) = (slot.rest_size(axis), slot.now[axis].size());
    if slot.spring == 0 {
        return rest;
    }
    let growth = size - slot.was[axis].size();
    let swung = size + growth - (growth >> 4);
    (swung + (((rest - swung) * i32::from(slot.spring)) >> 8)).min(rest + rest / 2)
}
