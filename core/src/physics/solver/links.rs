//! Solves links: rods and ropes that hold bodies at a distance.
//!
//! Relaxing links one at a time carries a pull only so far in a pass, and a bridge would sag like
//! elastic. But where each link shares a body with the one made before it, their equations are
//! tridiagonal: one pass forward and one back solve the whole chain.

use destructure_macros::{inner_kernel, optional};

use crate::math::FRACTION;
use crate::memory::overlay::Overlay;
use crate::physics::geometry::{
    MAX_SPEED, PX, Polar, Unit, X, Y, direction, limit, max, min, reciprocal,
};
use crate::physics::store::{Joint, JointKind, MAX_LINKS, Slot, Store, flag, quarter_power};

/// Of an error that was there before the step, no more than this is corrected, as it becomes speed.
const MAX_CORRECTION: i32 = PX;
/// The bodies that a link moves. The controller takes a character's move as a pull.
const MOVABLE: u32 = flag::AWAKE | flag::CHARACTER;
/// The greatest ratio of masses, in quarters of a doubling.
const MAX_RATIO: i32 = 16;

/// A link's equation, between the two passes of a step. All but the normal have 12 fractional bits.
#[derive(Clone, Copy, Default)]
struct Row {
    normal: [i16; 2],
    /// How much the pull of the link before this one shortens it.
    coupling: i32,
    /// What is left of its error, and the inverse of its own term, once that link is eliminated.
    error: i32,
    inverse: i32,
    /// Half the inverse mass of each end. Both are zero if the link does nothing.
    inverse_mass: [u16; 2],
    /// The end that it shares with that link.
    shared: Option<u8>,
    starts_chain: bool,
    /// The mass that an inverse mass of 1 stands for, by the chain so far.
    log_mass: u8,
}

/// Solves every link. Without a call to `link`, a ROM has no code for it.
#[inline(always)]
pub fn solve(store: &mut Store<'_>) {
    if !store.shared.joints.is_empty()
        && let Some(solve) = optional!(links: fn(&mut Store<'_>) = solve_all)
    {
        solve(store);
    }
}

#[inline(never)]
fn solve_all(store: &mut Store<'_>) {
    let mut rows = heapless::Vec::<Row, MAX_LINKS>::new();
    let _ = rows.resize_default(store.shared.joints.len());
    Overlay::Links.load();
    eliminate(&store.shared.joints, &mut rows, store.slots);
    store.shared.has_broken_links = substitute(&mut store.shared.joints, &rows, store.slots);
}

/// The forward pass.
#[inner_kernel(links)]
fn eliminate(joints: &[Joint], rows: &mut [Row], slots: &mut [Slot]) {
    let (mut at, mut log_mass, mut heaviest) = (0, 0, 0);
    let mut ends_before = None;
    while at < joints.len() && at < rows.len() {
        let (joint, place) = (&joints[at], at);
        at += 1;
        let (body, other) = (
            joint.body as usize,
            match joint.other {
                Some(other) => other as usize,
                None => usize::MAX,
            },
        );
        if !joint.is_active() || body >= slots.len() {
            ends_before = None;
            continue;
        }
        // Which of its ends holds a body of the link before, and whether that holds it by the same.
        let shared = match ends_before {
            Some((first, second)) if body == first || body == second => Some((0, body == first)),
            Some((first, second)) if other < slots.len() && (other == first || other == second) => {
                Some((1, other == second))
            }
            _ => None,
        };
        ends_before = Some((body, other));
        if other < slots.len() && (slots[body].flags | slots[other].flags) & flag::MOVED != 0 {
            slots[body].wake();
            slots[other].wake();
        }
        if let Some((end, _)) = shared {
            damp(slots, if end == 0 { body } else { other });
        } else {
            let takes_own = slots[body].is(flag::DYNAMIC | flag::CHARACTER) || other >= slots.len();
            log_mass =
                (if takes_own { slots[body].log_mass } else { slots[other].log_mass }) as i32;
            heaviest = 0;
        }

        // From its first end to its second.
        let ([from, to], first) = (joint.anchors, &slots[body]);
        let (x, y) = (to[X] - from[X], to[Y] - from[Y]);
        let mut now = [x - first.now[X].middle(), y - first.now[Y].middle()];
        let mut was = [x - first.was[X].middle(), y - first.was[Y].middle()];
        let mut inverse_mass = [weigh(first, log_mass, &mut heaviest), 0];
        if other < slots.len() {
            let second = &slots[other];
            now = [now[X] + second.now[X].middle(), now[Y] + second.now[Y].middle()];
            was = [was[X] + second.was[X].middle(), was[Y] + second.was[Y].middle()];
            inverse_mass[1] = weigh(second, log_mass, &mut heaviest);
        }
        rows[place].starts_chain = shared.is_none();
        rows[place].log_mass = max(log_mass, heaviest - MAX_RATIO) as u8;
        let mut own = inverse_mass[0] + inverse_mass[1];
        if own == 0 {
            continue;
        }

        let Polar(normal, length) = direction(now[X], now[Y]);
        let (is_rope, wanted) = (matches!(joint.kind, JointKind::Rope), joint.length);
        let old = normal.long_dot(was) - wanted;
        let old = if is_rope { max(old, 0) } else { old };
        let mut error = limit(length - wanted - (old - limit(old, MAX_CORRECTION)), 2 * MAX_SPEED);
        if is_rope && error < 0 && joint.pull <= 0 {
            continue;
        }
        if let Some((end, is_same_end)) = shared
            && place.wrapping_sub(1) < rows.len()
            && rows[place.wrapping_sub(1)].inverse != 0
            && let inverse_mass @ 1.. = if end == 0 { inverse_mass[0] } else { inverse_mass[1] }
        {
            let before = &rows[place.wrapping_sub(1)];
            let cosine = (normal.0[X] * before.normal[X] as i32
                + normal.0[Y] * before.normal[Y] as i32)
                >> (2 * Unit::BITS - FRACTION);
            let coupling = times(inverse_mass, if is_same_end { cosine } else { -cosine });
            let factor = times(coupling, before.inverse);
            // A little give keeps a chain that is pulled straight from having no answer.
            own = max(own - times(coupling, factor), 0) + (own >> 7);
            error -= times(before.error, factor);
            (rows[place].coupling, rows[place].shared) = (coupling, Some(end));
        }
        let row = &mut rows[place];
        row.normal = [normal.0[X] as i16, normal.0[Y] as i16];
        row.inverse_mass = [(inverse_mass[0] >> 1) as u16, (inverse_mass[1] >> 1) as u16];
        (row.error, row.inverse) = (error, reciprocal(max(own, PX / 64) as u32) as i32);
    }
}

/// The backward pass: finds each link's pull, and moves its bodies. Returns whether any broke.
#[inner_kernel(links)]
fn substitute(joints: &mut [Joint], rows: &[Row], slots: &mut [Slot]) -> bool {
    let (mut at, mut has_broken) = (joints.len(), false);
    let (mut next, mut log_mass) = (None::<Displacement>, 0);
    loop {
        at = at.wrapping_sub(1);
        if at >= rows.len() || at >= joints.len() {
            return has_broken;
        }
        let (joint, row) = (&mut joints[at], &rows[at]);
        let chain_log_mass = max(log_mass, row.log_mass as i32);
        log_mass = if row.starts_chain { 0 } else { chain_log_mass };
        if row.inverse == 0 {
            next = None;
            continue;
        }
        let shortened = match next {
            Some(change) => change.shortens,
            None => 0,
        };
        let pull = times(limit(row.error - shortened, 512 * PX), row.inverse);
        let mut pull = limit(
            if matches!(joint.kind, JointKind::Rope) { max(pull, 0) } else { pull },
            1024 * PX,
        );
        if joint.strength != 0 && pull.abs() > greatest_pull(joint.strength, chain_log_mass) {
            pull = limit(pull, greatest_pull(joint.strength, chain_log_mass));
            (joint.kind, has_broken) = (JointKind::Broken, true);
        }
        (joint.pull, joint.log_mass) = (pull, chain_log_mass as u8);

        let (mut toward, mut end) = (Unit([row.normal[X] as i32, row.normal[Y] as i32]), 0);
        let (mut body, mut passed_back) = (joint.body, None);
        loop {
            let distance = times(pull, 2 * row.inverse_mass[end % 2] as i32);
            let mut change = Displacement { shortens: 0, body, toward, distance };
            if let Some(other) = next
                && other.body == body
            {
                // Two pulls that nearly cancel also draw a body into line. Past a quarter of a link
                // they would overshoot, and the chain would zigzag, so that much is left out.
                let excess = max(min(change.distance, other.distance) - (joint.length >> 2), 0);
                change.distance -= excess;
                displace(slots, body, other.toward, other.distance - excess);
                next = None;
            }
            if matches!(row.shared, Some(shared) if shared as usize == end) {
                passed_back = Some(Displacement { shortens: times(pull, row.coupling), ..change });
            } else {
                displace(slots, body, toward, change.distance);
            }
            match joint.other {
                Some(other) if end == 0 => (body, toward, end) = (other, toward.reversed(), 1),
                _ => break,
            }
        }
        next = passed_back;
    }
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

#[inline(always)]
fn displace(slots: &mut [Slot], body: u8, toward: Unit, distance: i32) {
    if (body as usize) < slots.len() {
        let [x, y] = toward.times(limit(distance, 2 * MAX_SPEED - 1));
        slots[body as usize].now[X].shift(x);
        slots[body as usize].now[Y].shift(y);
    }
}

/// A body between two links loses a little of its speed, so that a bridge comes to rest.
#[inline(always)]
fn damp(slots: &mut [Slot], body: usize) {
    if body < slots.len() && slots[body].is(flag::AWAKE) {
        let slot = &mut slots[body];
        slot.now[X].shift(-slot.travel(X) / 64);
        slot.now[Y].shift(-slot.travel(Y) / 64);
    }
}

/// A body's inverse mass, as a multiple from 1/16 to 16 of that of a given `log_mass`.
#[inline(always)]
const fn weigh(slot: &Slot, log_mass: i32, heaviest: &mut i32) -> i32 {
    if !slot.is(MOVABLE) {
        return 0;
    }
    *heaviest = max(*heaviest, slot.log_mass as i32);
    let lighter_by = (limit(log_mass - slot.log_mass as i32, MAX_RATIO) + MAX_RATIO) as u32;
    quarter_power(lighter_by) << (lighter_by / 4)
}

/// How far a force moves a body of this `log_mass` in a step.
#[inline(always)]
const fn greatest_pull(force: i32, log_mass: i32) -> i32 {
    // Than the greatest mass, 1,024.
    let lighter_by = (4 * (FRACTION as i32 + 10) - log_mass) as u32;
    ((force as i64 * (quarter_power(lighter_by) << (lighter_by / 4 % 16)) as i64) >> 18) as i32
}

/// A fixed-point product.
#[inline(always)]
const fn times(value: i32, factor: i32) -> i32 {
    ((value as i64 * factor as i64) >> FRACTION) as i32
}
