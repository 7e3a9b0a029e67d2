//! Solves links: rods and ropes that hold bodies at a distance.
//!
//! Relaxing links one at a time carries a pull only so far in a pass, and a bridge would sag like
//! elastic. But where each link shares a body with the one made before it, their equations are
//! tridiagonal: one pass forward and one back solve the whole chain.

use crate::math::FRACTION;
use crate::physics::geometry::{MAX_SPEED, PX, Polar, Unit, X, Y, direction, limit, reciprocal};
use crate::physics::store::{Joint, Row, Slot, flag};

/// Of an error that was there before the step, no more than this is corrected, as it becomes speed.
const MAX_CORRECTION: i32 = PX;

/// Solves every link: one pass forward, and one back.
pub fn solve(joints: &mut [Joint], slots: &mut [Slot]) {
    let mut log_mass = 0;
    for at in 0..joints.len() {
        let ([.., before], [joint, ..]) = joints.split_at_mut(at) else {
            log_mass = start_chain(&mut joints[at], slots);
            continue;
        };
        match joint.shared_end(before) {
            Some((end, _)) => {
                wake_both(joint, slots);
                damp(slots, if end == 0 { Some(joint.body) } else { joint.other });
                eliminate(joint, slots, Some(before), log_mass);
            }
            None => log_mass = start_chain(joint, slots),
        }
    }
    joints.iter_mut().rev().fold(None, |next, joint| substitute(joint, slots, next));
}

/// Returns the `log_mass` that the chain's masses are measured against.
fn start_chain(joint: &mut Joint, slots: &mut [Slot]) -> u8 {
    wake_both(joint, slots);
    let moving = joint.slots(slots).into_iter().flatten().find(|slot| slot.is(flag::DYNAMIC));
    let log_mass = moving.map_or(0, |slot| slot.log_mass);
    eliminate(joint, slots, None, log_mass);
    log_mass
}

/// The forward pass. `before` is the link before it, if they share a body.
fn eliminate(joint: &mut Joint, slots: &[Slot], before: Option<&Joint>, log_mass: u8) {
    let [first, second] = joint.slots(slots);
    let inverse_mass = [inverse_mass(first, log_mass), inverse_mass(second, log_mass)];
    joint.row.inverse_mass = [0; 2];
    if inverse_mass == [0; 2] {
        return;
    }
    let [x, y] = joint.separation(slots, |slot| slot.now);
    let Polar(normal, length) = direction(x, y);
    let old = normal.dot(joint.separation(slots, |slot| slot.was)) - joint.length;
    let old = if joint.is_rope { old.max(0) } else { old };
    let mut error =
        limit(length - joint.length - (old - limit(old, MAX_CORRECTION)), 2 * MAX_SPEED);
    if joint.is_rope && error < 0 && !joint.is_taut {
        return;
    }
    let (mut own, mut coupling, mut shared) = (inverse_mass[0] + inverse_mass[1], 0, None);
    if let Some(before) = before.filter(|before| before.row.inverse_mass != [0; 2])
        && let Some((end, is_same_end)) = joint.shared_end(before)
        && inverse_mass[end] != 0
    {
        let row = &before.row;
        let cosine = normal.dot(row.normal) >> (Unit::BITS - FRACTION);
        coupling = times(inverse_mass[end], if is_same_end { cosine } else { -cosine });
        let factor = times(coupling, row.inverse);
        // A little give keeps a chain that is pulled straight from having no answer.
        own = (own - times(coupling, factor)).max(0) + own / 128;
        error -= times(row.error, factor);
        shared = Some(end as u8);
    }
    let inverse = reciprocal(own.max(PX / 64) as u32) as i32;
    joint.row = Row { normal: normal.0, inverse_mass, coupling, error, inverse, shared };
}

/// The backward pass: finds the link's pull, and moves its bodies.
fn substitute(
    joint: &mut Joint,
    slots: &mut [Slot],
    mut next: Option<Displacement>,
) -> Option<Displacement> {
    let Row { normal, inverse_mass, coupling, error, inverse, shared } = joint.row;
    if inverse_mass == [0; 2] {
        return None;
    }
    let pull = times(limit(error - next.map_or(0, |change| change.shortens), 512 * PX), inverse);
    let pull = limit(if joint.is_rope { pull.max(0) } else { pull }, 1024 * PX);
    joint.is_taut = pull > 0;
    let mut passed_back = None;
    for (end, body, toward) in
        [(0, Some(joint.body), Unit(normal)), (1, joint.other, Unit(normal).reversed())]
    {
        let Some(body) = body else { continue };
        let mut change =
            Displacement { shortens: 0, body, toward, distance: times(pull, inverse_mass[end]) };
        if let Some(mut other) = next.take_if(|other| other.body == body) {
            // Two pulls that nearly cancel also draw a body into line. Past a quarter of a link
            // they would overshoot, and the chain would zigzag, so that much is left out.
            let excess = (change.distance.min(other.distance) - joint.length / 4).max(0);
            (change.distance, other.distance) = (change.distance - excess, other.distance - excess);
            other.apply(slots);
        }
        if shared == Some(end as u8) {
            passed_back = Some(Displacement { shortens: times(pull, coupling), ..change });
        } else {
            change.apply(slots);
        }
    }
    passed_back
}

/// What the backward pass hands from a link to the one before it.
#[derive(Clone, Copy)]
struct Displacement {
    /// How much its pull shortens that one.
    shortens: i32,
    /// How it would move the body that they share.
    body: u8,
    toward: Unit,
    distance: i32,
}

impl Displacement {
    #[inline(always)]
    fn apply(self, slots: &mut [Slot]) {
        if let Some(slot) = slots.get_mut(usize::from(self.body)) {
            let [x, y] = self.toward.times(limit(self.distance, 2 * MAX_SPEED - 1));
            slot.now[X].shift(x);
            slot.now[Y].shift(y);
        }
    }
}

/// If either end has moved, wakes both.
fn wake_both(joint: &Joint, slots: &mut [Slot]) {
    if let Some(other) = joint.other
        && let Ok([first, second]) = slots.get_disjoint_mut([joint.body, other].map(usize::from))
        && (first.flags | second.flags) & flag::MOVED != 0
    {
        first.wake();
        second.wake();
    }
}

/// A body between two links loses a little of its speed, so that a bridge comes to rest.
fn damp(slots: &mut [Slot], body: Option<u8>) {
    let slot = body.and_then(|index| slots.get_mut(usize::from(index)));
    if let Some(slot) = slot.filter(|slot| slot.is(flag::AWAKE)) {
        slot.now[X].shift(-slot.travel(X) / 64);
        slot.now[Y].shift(-slot.travel(Y) / 64);
    }
}

/// A body's inverse mass, as a multiple from 1/16 to 16 of that of a given `log_mass`.
fn inverse_mass(slot: Option<&Slot>, log_mass: u8) -> i32 {
    const QUARTERS: [i32; 4] = [256, 304, 362, 431];
    match slot.filter(|slot| slot.is(flag::AWAKE)) {
        None => 0,
        Some(slot) if slot.log_mass == log_mass => PX,
        Some(slot) => {
            let lighter_by =
                (limit(i32::from(log_mass) - i32::from(slot.log_mass), 16) + 16) as usize;
            QUARTERS[lighter_by % 4] << (lighter_by / 4)
        }
    }
}

/// A fixed-point product, for a `factor` under 128, without 64 bits.
#[inline(always)]
const fn times(value: i32, factor: i32) -> i32 {
    (value >> FRACTION) * factor + (((value & (PX - 1)) * factor) >> FRACTION)
}
