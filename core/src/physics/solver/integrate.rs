//! Verlet integration: moves every body, lets its springs act, and puts still bodies to sleep.
//!
//! It also sorts the proxies again. In assembly: `arm/integrate.s`.

use super::characters::bears;
use super::circles;
use super::terrain::flat::STICK_TRAVEL;
use crate::physics::geometry::{MAX_SPEED, PX, Span, X, Y, limit};
use crate::physics::store::{Proxy, Slot, Store, flag};

/// A body whose edges together travel no further up or down in a tick may be still. Sideways the
/// bound is [`STICK_TRAVEL`], as that rule itself can rock a box that is wedged against a wall.
pub const SLEEP_TRAVEL: i32 = PX / 16;

/// What is the same for every body in a step.
#[derive(Clone, Copy)]
pub struct StepParams {
    pub gravity: i32,
    /// Whether bodies that have not moved since the last such step now fall asleep.
    pub checks_sleep: bool,
}

/// Returns whether anything moves.
pub fn integrate(store: &mut Store<'_>, params: StepParams) -> bool {
    let (slots, proxies) = (&mut *store.slots, &mut store.proxies[..store.stats.count.into()]);
    for place in 0..proxies.len() {
        let proxy = update(slots, proxies[place], params);
        // An insertion sort, which has little to do.
        let mut hole = place;
        while hole > 0 && proxies[hole - 1].key > proxy.key {
            proxies[hole] = proxies[hole - 1];
            hole -= 1;
        }
        proxies[hole] = proxy;
    }
    proxies.iter().any(|proxy| proxy.is_moving())
}

fn update(slots: &mut [Slot], proxy: Proxy, params: StepParams) -> Proxy {
    let index = proxy.index();
    if slots[index].is(flag::ASLEEP) {
        let support = &slots[usize::from(slots[index].support)];
        if !support.is(flag::MOVED) || support.is(flag::CHARACTER) && bears(support, &slots[index])
        {
            return proxy;
        }
        slots[index].wake();
    }
    let lift =
        slots[index].is(flag::RIDING).then(|| slots[usize::from(slots[index].lift)].lift_travel());
    let slot = &mut slots[index];
    if !slot.is(flag::AWAKE) {
        let moves = slot.is(flag::MOVED);
        return if moves || proxy.is_moving() { Proxy::of(slot, moves) } else { proxy };
    }

    let may_sleep = params.checks_sleep && !slot.is(flag::MOVED | flag::NEVER_SLEEPS);
    if params.checks_sleep {
        slot.flags &= !flag::MOVED;
    }
    if slot.travel(X).abs() > STICK_TRAVEL || slot.travel(Y).abs() > SLEEP_TRAVEL {
        slot.flags |= flag::MOVED;
    } else if may_sleep {
        slot.flags ^= flag::ASLEEP | flag::AWAKE;
        slot.was = slot.now;
        if !slot.is(flag::BOTTOM | flag::LEFT | flag::RIGHT) {
            slot.support = slot.index;
        }
        return Proxy::of(slot, false);
    }
    advance(slot, lift.unwrap_or_default(), params.gravity);
    Proxy::of(slot, true)
}

/// One step of verlet integration and of the springs.
///
/// It works on the sum of each pair of edges and on their distance, as the springs change only that.
fn advance(slot: &mut Slot, [lift_before, lift_now]: [[i32; 2]; 2], gravity: i32) {
    // A rider's motion is taken relative to its lift, so that it stays on when the lift turns.
    let own = slot.damped([X, Y].map(|axis| slot.travel(axis) - 2 * lift_before[axis]));
    if slot.is(flag::CIRCLE) {
        slot.set(flag::SLOW_PATH, !circles::is_calm(slot, own));
    }
    let fall = slot.gravity_step(2 * gravity);
    let travel = [own[X] + 2 * lift_now[X], own[Y] + 2 * lift_now[Y] + fall];
    let mut size = [X, Y].map(|axis| spring_size(slot, axis));
    if slot.is(flag::SUPPORTED) && !slot.is(flag::CIRCLE) {
        // All its weight goes on the bottom edge, so that it does not squish under that alone.
        size[Y] += fall;
    }

    slot.was = slot.now;
    for axis in [X, Y] {
        let sum = slot.was[axis].sum() + limit(travel[axis], 2 * MAX_SPEED);
        let low = (sum - size[axis]) >> 1;
        slot.now[axis] = Span { low, high: sum - low };
    }
    let footing = slot.flags & (flag::SUPPORTED | flag::RIDING);
    slot.flags = slot.flags & !flag::PER_STEP | footing << flag::WAS_SHIFT;
    if travel[X] != 0 {
        slot.flags |= flag::SLIDING;
    }
}

/// The size that a spring brings a body to. Only a soft one falls short, and oscillates.
fn spring_size(slot: &Slot, axis: usize) -> i32 {
    let (rest, size) = (slot.rest_size(axis), slot.now[axis].size());
    if slot.spring == 0 {
        return rest;
    }
    let growth = size - slot.was[axis].size();
    let swung = size + growth - (growth >> 4);
    (swung + (((rest - swung) * i32::from(slot.spring)) >> 8)).min(rest + rest / 2)
}

/// Holds back the springs of boxes that were crushed, which would fire them and what is on them.
#[inline]
pub fn slow_recovery(store: &mut Store<'_>) {
    const MAX_GROWTH: i32 = 3 * PX;
    let slots = &mut *store.slots;
    store.shared.recovering.retain(|index| {
        let Some(slot) = slots.get_mut(index) else { return false };
        let mut is_held = slot.is(flag::ASLEEP);
        for (now, was) in slot.now.iter_mut().zip(slot.was) {
            let excess = (now.size() - was.size() - MAX_GROWTH).max(0) / 2;
            (now.low, now.high) = (now.low + excess, now.high - excess);
            is_held |= excess > 0;
        }
        is_held && !slot.is(flag::CIRCLE)
    });
}
