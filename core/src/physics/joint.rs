//! How links are solved.
//!
//! Relaxing links one at a time carries a pull only so far in a pass, and a bridge would sag like
//! elastic. But where each link shares a body with the one made before it, their equations are
//! tridiagonal: one pass forward and one back solve the whole chain.

use super::kernel::direction::{Bearing, Unit, direction, reciprocal};
use super::slot::{PX, Slot, Spans, TOP_SPEED, X, Y, flag, limit};
use super::{LinkId, World};
use crate::math::FRACTION;
use crate::state::State;

/// Of an error that was there before the step, no more than this is mended, as it becomes speed.
const EASE: i32 = PX;

#[derive(Clone, Copy, Debug, State)]
pub(super) struct Joint {
    pub id: LinkId,
    /// From the centre of each body. A pin's second is a point in the level.
    anchors: [[i32; 2]; 2],
    pub length: i32,
    #[state(skip)]
    row: Row,
    body: u8,
    other: Option<u8>,
    is_rope: bool,
    /// Whether it pulled in the last step.
    is_taut: bool,
}

/// A link's equation, between the two passes of a step. All but the normal have 12 fractional bits.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    normal: [i32; 2],
    /// How readily each end moves: its inverse mass. Both are zero if the link does nothing.
    lightness: [i32; 2],
    /// How much the pull of the link before this one shortens it.
    coupling: i32,
    /// What is left of its error, and the inverse of its own term, once that link is eliminated.
    error: i32,
    inverse: i32,
    /// The end that it shares with that link.
    shared: Option<u8>,
}

/// What the backward pass hands from a link to the one before it.
#[derive(Clone, Copy)]
struct Tug {
    /// How much its pull shortens that one.
    shortens: i32,
    /// How it would move the body that they share.
    body: u8,
    toward: Unit,
    distance: i32,
}

/// A fixed-point product, for a `factor` under 128, without 64 bits.
#[inline(always)]
const fn times(value: i32, factor: i32) -> i32 {
    (value >> FRACTION) * factor + (((value & (PX - 1)) * factor) >> FRACTION)
}

/// A body's inverse mass, as a multiple from 1/16 to 16 of that of a given weight.
fn lightness(slot: Option<&Slot>, weight: u8) -> i32 {
    const QUARTERS: [i32; 4] = [256, 304, 362, 431];
    match slot.filter(|slot| slot.is(flag::AWAKE)) {
        None => 0,
        Some(slot) if slot.weight == weight => PX,
        Some(slot) => {
            let lighter_by = (limit(i32::from(weight) - i32::from(slot.weight), 16) + 16) as usize;
            QUARTERS[lighter_by % 4] << (lighter_by / 4)
        }
    }
}

impl Joint {
    pub fn new(
        id: LinkId,
        body: u8,
        other: Option<u8>,
        anchors: [[i32; 2]; 2],
        is_rope: bool,
    ) -> Self {
        Self { id, anchors, length: 0, row: Row::default(), body, other, is_rope, is_taut: false }
    }

    pub fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.other].into_iter().flatten().map(usize::from)
    }

    #[inline(always)]
    fn slots<'a>(&self, slots: &'a [Slot]) -> [Option<&'a Slot>; 2] {
        [slots.get(usize::from(self.body)), self.other.and_then(|it| slots.get(usize::from(it)))]
    }

    #[inline(always)]
    pub fn ends(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [[i32; 2]; 2] {
        let end = |slot: Option<&Slot>, [x, y]: [i32; 2]| match slot {
            Some(slot) => [when(slot)[X].middle() + x, when(slot)[Y].middle() + y],
            None => [x, y],
        };
        let [first, second] = self.slots(slots);
        [end(first, self.anchors[0]), end(second, self.anchors[1])]
    }

    /// From its first end to its second.
    #[inline(always)]
    pub fn reach(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [i32; 2] {
        let [from, to] = self.ends(slots, when);
        [to[X] - from[X], to[Y] - from[Y]]
    }

    /// Which of its ends holds a body of another link, and whether that link holds it by the same.
    #[inline(always)]
    fn shared_end(&self, other: &Self) -> Option<(usize, bool)> {
        let end_of = |body: u8| {
            (other.body == body).then_some(0).or((other.other == Some(body)).then_some(1))
        };
        end_of(self.body).map(|end| (0, end == 0)).or_else(|| Some((1, end_of(self.other?)? == 1)))
    }

    /// The forward pass. `before` is the link before it, if they share a body.
    fn eliminate(&mut self, slots: &[Slot], before: Option<&Self>, weight: u8) {
        let [first, second] = self.slots(slots);
        let lightness = [lightness(first, weight), lightness(second, weight)];
        self.row.lightness = [0; 2];
        if lightness == [0; 2] {
            return;
        }
        let [x, y] = self.reach(slots, |slot| slot.now);
        let Bearing(normal, length) = direction(x, y);
        let old = normal.dot(self.reach(slots, |slot| slot.was)) - self.length;
        let old = if self.is_rope { old.max(0) } else { old };
        let mut error = limit(length - self.length - (old - limit(old, EASE)), 2 * TOP_SPEED);
        if self.is_rope && error < 0 && !self.is_taut {
            return;
        }
        let (mut own, mut coupling, mut shared) = (lightness[0] + lightness[1], 0, None);
        if let Some(before) = before.filter(|before| before.row.lightness != [0; 2])
            && let Some((end, is_same_end)) = self.shared_end(before)
            && lightness[end] != 0
        {
            let row = &before.row;
            let cosine = normal.dot(row.normal) >> (Unit::BITS - FRACTION);
            coupling = times(lightness[end], if is_same_end { cosine } else { -cosine });
            let factor = times(coupling, row.inverse);
            // A little give keeps a chain that is pulled straight from having no answer.
            own = (own - times(coupling, factor)).max(0) + own / 128;
            error -= times(row.error, factor);
            shared = Some(end as u8);
        }
        let inverse = reciprocal(own.max(PX / 64) as u32) as i32;
        self.row = Row { normal: normal.0, lightness, coupling, error, inverse, shared };
    }

    /// The backward pass.
    fn pull(&mut self, slots: &mut [Slot], mut next: Option<Tug>) -> Option<Tug> {
        let Row { normal, lightness, coupling, error, inverse, shared } = self.row;
        if lightness == [0; 2] {
            return None;
        }
        let pull = times(limit(error - next.map_or(0, |tug| tug.shortens), 512 * PX), inverse);
        let pull = limit(if self.is_rope { pull.max(0) } else { pull }, 1024 * PX);
        self.is_taut = pull > 0;
        let mut handed = None;
        for (end, body, toward) in
            [(0, Some(self.body), Unit(normal)), (1, self.other, Unit(normal).reversed())]
        {
            let Some(body) = body else { continue };
            let mut tug = Tug { shortens: 0, body, toward, distance: times(pull, lightness[end]) };
            if let Some(mut other) = next.take_if(|other| other.body == body) {
                // Two pulls that nearly cancel also draw a body into line. Past a quarter of a link
                // they would overshoot, and the chain would zigzag, so that much is left out.
                let excess = (tug.distance.min(other.distance) - self.length / 4).max(0);
                (tug.distance, other.distance) = (tug.distance - excess, other.distance - excess);
                other.apply(slots);
            }
            if shared == Some(end as u8) {
                handed = Some(Tug { shortens: times(pull, coupling), ..tug });
            } else {
                tug.apply(slots);
            }
        }
        handed
    }
}

impl Tug {
    #[inline(always)]
    fn apply(self, slots: &mut [Slot]) {
        if let Some(slot) = slots.get_mut(usize::from(self.body)) {
            let [x, y] = self.toward.times(limit(self.distance, 2 * TOP_SPEED - 1));
            slot.now[X].shift(x);
            slot.now[Y].shift(y);
        }
    }
}

impl World<'_> {
    pub(super) fn solve_links(&mut self) {
        let (joints, slots) = (&mut *self.shared.joints, &mut *self.slots);
        let mut weight = 0;
        for at in 0..joints.len() {
            let ([.., before], [joint, ..]) = joints.split_at_mut(at) else {
                weight = start_chain(&mut joints[at], slots);
                continue;
            };
            match joint.shared_end(before) {
                Some((end, _)) => {
                    rouse(joint, slots);
                    steady(slots, if end == 0 { Some(joint.body) } else { joint.other });
                    joint.eliminate(slots, Some(before), weight);
                }
                None => weight = start_chain(joint, slots),
            }
        }
        joints.iter_mut().rev().fold(None, |next, joint| joint.pull(slots, next));
    }
}

/// Returns the weight that the chain's masses are measured by.
fn start_chain(joint: &mut Joint, slots: &mut [Slot]) -> u8 {
    rouse(joint, slots);
    let moving = joint.slots(slots).into_iter().flatten().find(|slot| slot.is(flag::DYNAMIC));
    let weight = moving.map_or(0, |slot| slot.weight);
    joint.eliminate(slots, None, weight);
    weight
}

/// If one end stirs, so does the other.
fn rouse(joint: &Joint, slots: &mut [Slot]) {
    if let Some(other) = joint.other
        && let Ok([first, second]) = slots.get_disjoint_mut([joint.body, other].map(usize::from))
        && (first.flags | second.flags) & flag::STIRRED != 0
    {
        first.wake();
        second.wake();
    }
}

/// A body between two links loses a little of its speed, so that a bridge comes to rest.
fn steady(slots: &mut [Slot], body: Option<u8>) {
    let slot = body.and_then(|index| slots.get_mut(usize::from(index)));
    if let Some(slot) = slot.filter(|slot| slot.is(flag::AWAKE)) {
        slot.now[X].shift(-slot.travel(X) / 64);
        slot.now[Y].shift(-slot.travel(Y) / 64);
    }
}
