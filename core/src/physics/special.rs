//! The pairs that the kernel hands back: all but two plain boxes, or two plain balls that are awake
//! and slow.

use super::kernel::direction::Unit;
use super::kernel::pairs::{self, WHOLE};
use super::slot::{PX, Slot, X, Y, flag};
use super::{Side, World, round};

/// Slower collisions do not bounce, so that what bounces comes to rest.
pub(super) const LEAST_BOUNCE: i32 = PX;

/// Where two bodies touch.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// From the first toward the second.
    pub normal: Unit,
    pub depth: i32,
    /// The depth before the step.
    pub old_depth: i32,
}

impl Touch {
    pub fn of_boxes(a: &Slot, b: &Slot) -> Option<Self> {
        let pairs::Meeting { axis, in_order, depth, old_depth } = pairs::meet(a, b);
        let normal = if in_order { Unit::along(axis) } else { Unit::along(axis).reversed() };
        (depth > 0).then_some(Self { normal, depth, old_depth })
    }
}

/// The side that faces this way.
pub(super) fn facing(normal: Unit) -> Side {
    Side::on(normal.axis(), normal.0[normal.axis()] > 0)
}

impl World<'_> {
    pub(super) fn solve_special(&mut self, a: usize, b: usize) {
        let Ok([first, second]) = self.slots.get_disjoint_mut([a, b]) else { return };
        let (either, both) = (first.flags | second.flags, first.flags & second.flags);
        if either & flag::FILTERED != 0 && !self.details[a].meets(&self.details[b])
            || both & flag::LINKED != 0 && self.details[a].chain == self.details[b].chain
        {
            return;
        }
        if either & (flag::SENSOR | flag::CHARACTER) == flag::CHARACTER {
            if stands_on(first, second) {
                return self.bear(a, b);
            } else if stands_on(second, first) {
                return self.bear(b, a);
            }
        }
        let is_round = either & flag::ROUND != 0;
        let is_solid = either & flag::SENSOR == 0 && either & flag::DYNAMIC != 0;
        let touch = match (is_round, is_solid) {
            (true, _) => round::touch(first, second),
            (false, true) => Touch::of_boxes(first, second),
            (false, false) => overlap(first, second),
        };
        let Some(mut touch) = touch else { return };
        // From here on the first is on the left, or on top.
        let (mut first, mut second, axis) = (first, second, touch.normal.axis());
        if touch.normal.0[axis] < 0 {
            (first, second, touch.normal) = (second, first, touch.normal.reversed());
        }
        if is_solid && passes(first, second, touch) {
            return;
        }
        let (a, b) = (usize::from(first.index), usize::from(second.index));
        let mut velocities = [velocity(first), velocity(second)];
        if second.is(flag::AWAKE) && second.is(flag::WAS_SUPPORTED) {
            // Its support is about to take back what gravity added.
            velocities[1][Y] -= second.fall(self.shared.gravity);
        }
        if is_solid && is_round {
            round::push_apart(first, second, touch);
        } else if is_solid {
            let Touch { depth, old_depth, .. } = touch;
            let meeting = pairs::Meeting { axis, in_order: true, depth, old_depth };
            pairs::push_apart(first, second, meeting);
        }
        if either & (flag::BOUNCY | flag::REPORTS) != 0 {
            let closing = touch.normal.dot(velocities[0]) - touch.normal.dot(velocities[1]);
            if is_solid && either & flag::BOUNCY != 0 && closing > LEAST_BOUNCE {
                self.rebound([a, b], velocities, touch.normal, closing);
            }
            if either & flag::REPORTS != 0 {
                self.record(a, Some(b), facing(touch.normal), closing);
            }
        }
    }

    /// A character follows what he stands on, so he does not squish it. But a bridge or a raft
    /// feels his weight.
    fn bear(&mut self, character: usize, ground: usize) {
        let (upper, lower) = (self.slots[character], &mut self.slots[ground]);
        if lower.is(flag::DYNAMIC) && lower.is(flag::LINKED | flag::ROUGH) {
            if upper.is(flag::STIRRED) {
                lower.wake();
            }
            if lower.is(flag::AWAKE) && !lower.is(flag::WAS_SUPPORTED) {
                let share = pairs::share_by_weight(upper.weight, lower.weight);
                lower.now[Y].shift(self.shared.gravity * share / (WHOLE - share).max(WHOLE / 6));
            }
        }
        let closing = (upper.travel(Y) - lower.travel(Y)) / 2;
        self.record(character, Some(ground), Side::Bottom, closing);
    }

    /// Sends two bodies apart, from the velocities that they met with.
    fn rebound(&mut self, pair: [usize; 2], before: [[i32; 2]; 2], normal: Unit, closing: i32) {
        let [first, second] = pair.map(|index| &self.slots[index]);
        let is_grounded = normal.axis() == Y && second.is(flag::WAS_SUPPORTED);
        let share = match (first.is(flag::AWAKE), second.is(flag::AWAKE) && !is_grounded) {
            (true, true) => pairs::share_by_weight(first.weight, second.weight),
            (true, false) => 0,
            (false, true) => WHOLE,
            (false, false) => return,
        };
        let bounce = self.details[pair[0]].bounce.max(self.details[pair[1]].bounce);
        let change = closing + self.bounced(closing, bounce);
        for (side, share) in [(0, share - WHOLE), (1, share)] {
            if share != 0 {
                self.deflect(pair[side], before[side], normal, change * share / WHOLE);
            }
        }
    }

    /// The speed that is given back. Some of the last tick's fall was never fallen, so it is not.
    pub(super) fn bounced(&self, closing: i32, bounce: u8) -> i32 {
        (closing - self.shared.gravity.abs()).max(0) * i32::from(bounce) / 256
    }

    /// Launches a body with its velocity changed along a normal.
    pub(super) fn deflect(&mut self, index: usize, before: [i32; 2], normal: Unit, change: i32) {
        let half = normal.times(change / 2);
        for axis in [X, Y].into_iter().filter(|&axis| normal.0[axis] != 0) {
            self.launch_along(index, axis, before[axis] + 2 * half[axis]);
        }
    }
}

pub(super) const fn velocity(slot: &Slot) -> [i32; 2] {
    [slot.travel(X) / 2, slot.travel(Y) / 2]
}

/// Whether a character's feet are on a body's top, as he last saw it.
fn stands_on(character: &Slot, ground: &Slot) -> bool {
    let top = if ground.is(flag::DYNAMIC) { ground.was[Y].low } else { ground.now[Y].low };
    character.is(flag::CHARACTER)
        && !ground.is(flag::CHARACTER)
        && (character.now[Y].high - top).abs() <= PX / 2
        && character.now[X].overlap(ground.now[X]) > 0
}

/// For boxes that do not block each other: whether they overlap, or one has passed through.
fn overlap(a: &Slot, b: &Slot) -> Option<Touch> {
    let overlaps = a.now[X].overlap(b.now[X]) > 0 && a.now[Y].overlap(b.now[Y]) > 0;
    match Touch::of_boxes(a, b) {
        Some(touch) if overlaps => Some(touch),
        Some(touch) => {
            let across = 1 - touch.normal.axis();
            (touch.old_depth <= 0 && a.now[across].overlap(b.now[across]) > 0).then_some(touch)
        }
        None => overlaps.then(|| {
            let axis = usize::from(a.now[Y].overlap(b.now[Y]) <= a.now[X].overlap(b.now[X]));
            let ahead = a.now[axis].sum() <= b.now[axis].sum();
            let normal = if ahead { Unit::along(axis) } else { Unit::along(axis).reversed() };
            Touch { normal, depth: 0, old_depth: 0 }
        }),
    }
}

/// Whether two bodies that could block each other do not, this way round.
fn passes(first: &Slot, second: &Slot, touch: Touch) -> bool {
    const MOBILE: u32 = flag::DYNAMIC | flag::CHARACTER;
    let is_vertical = touch.normal.axis() == Y;
    let lands = is_vertical && touch.old_depth <= 2 * PX;
    first.is(flag::ONE_WAY) && second.is(MOBILE) && !second.is(flag::ONE_WAY)
        || second.is(flag::ONE_WAY) && first.is(MOBILE) && !lands
        || first.is(flag::CHARACTER) && is_vertical
}
