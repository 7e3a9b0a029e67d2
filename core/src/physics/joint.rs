//! How links are solved.
//!
//! A pass over a chain carries a pull only so far, so each link starts a step with the tension that
//! it had in the last. A bridge then needs two passes, where it would sag after twenty.

use super::kernel::direction::{Unit, direction};
use super::kernel::pairs::{self, WHOLE};
use super::slot::{PX, Slot, Spans, TOP_SPEED, X, Y, flag, limit};
use super::{LinkId, World};
use crate::state::State;

const PASSES: usize = 2;

#[derive(Clone, Copy, Debug, State)]
pub(super) struct Joint {
    pub id: LinkId,
    /// From the centre of each body. A pin's second is a point in the level.
    anchors: [[i32; 2]; 2],
    pub length: i32,
    /// How far it has pulled its ends together in this step, or the last.
    tension: i32,
    /// For this step: its direction, the length to reach, and the second end's share of a pull.
    normal: [i32; 2],
    goal: i32,
    share: Option<u16>,
    body: u8,
    other: Option<u8>,
    is_rope: bool,
}

impl Joint {
    pub const fn new(
        id: LinkId,
        body: u8,
        other: Option<u8>,
        anchors: [[i32; 2]; 2],
        is_rope: bool,
    ) -> Self {
        let (length, tension, normal, goal) = (0, 0, [0; 2], 0);
        Self { id, anchors, length, tension, normal, goal, share: None, body, other, is_rope }
    }

    pub fn bodies(&self) -> impl Iterator<Item = usize> + use<> {
        [Some(self.body), self.other].into_iter().flatten().map(usize::from)
    }

    #[inline(always)]
    pub fn ends(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [[i32; 2]; 2] {
        let end = |body: Option<u8>, [x, y]: [i32; 2]| match body
            .and_then(|it| slots.get(usize::from(it)))
        {
            Some(slot) => [when(slot)[X].middle() + x, when(slot)[Y].middle() + y],
            None => [x, y],
        };
        [end(Some(self.body), self.anchors[0]), end(self.other, self.anchors[1])]
    }

    /// From its first end to its second.
    #[inline(always)]
    pub fn reach(&self, slots: &[Slot], when: impl Fn(&Slot) -> Spans) -> [i32; 2] {
        let [from, to] = self.ends(slots, when);
        [to[X] - from[X], to[Y] - from[Y]]
    }

    fn prepare(&mut self, slots: &mut [Slot]) {
        self.share = match self.other {
            Some(other) => match slots.get_disjoint_mut([self.body, other].map(usize::from)) {
                Ok([first, second]) => pairs::share(first, second).map(|share| share as u16),
                Err(_) => None,
            },
            None => slots.get(usize::from(self.body)).filter(|it| it.is(flag::AWAKE)).map(|_| 0),
        };
        if self.share.is_none() {
            return;
        }
        let ([x, y], before) = (self.reach(slots, |it| it.now), self.reach(slots, |it| it.was));
        self.normal = direction(x, y).0.0;
        // An old error is mended a little at a time, as all at once it would become speed.
        let error = direction(before[X], before[Y]).1 - self.length;
        let error = if self.is_rope { error.max(0) } else { error };
        self.goal = self.length + error - limit(error / 4, 2 * PX);
        if self.length < PX {
            // A hinge has no steady direction to keep a tension in.
            (self.goal, self.tension) = ((error - 2 * PX).max(self.length), 0);
        }
        self.tension -= self.tension / 16;
    }

    fn relax(&mut self, slots: &mut [Slot]) {
        let error = Unit(self.normal).dot(self.reach(slots, |it| it.now)) - self.goal;
        let tension = limit(self.tension + error, 2 * TOP_SPEED - 1);
        let tension = if self.is_rope { tension.max(0) } else { tension };
        self.pull(slots, limit(tension - self.tension, 2 * TOP_SPEED - 1));
        self.tension = tension;
    }

    fn pull(&self, slots: &mut [Slot], distance: i32) {
        let Some(share) = self.share else { return };
        let second = distance * i32::from(share) / WHOLE;
        for (body, distance) in [(Some(self.body), distance - second), (self.other, -second)] {
            if let Some(slot) = body.and_then(|index| slots.get_mut(usize::from(index))) {
                let [x, y] = Unit(self.normal).times(distance);
                slot.now[X].shift(x);
                slot.now[Y].shift(y);
                if y < -PX / 8 && !slot.is(flag::TOP) {
                    // It is being hoisted, so it may keep its upward speed.
                    slot.flags &= !flag::SUPPORTED;
                }
            }
        }
    }
}

impl World<'_> {
    pub(super) fn solve_links(&mut self) {
        let (joints, slots) = (&mut *self.shared.joints, &mut *self.slots);
        joints.iter_mut().for_each(|joint| joint.prepare(slots));
        joints.iter().for_each(|joint| joint.pull(slots, joint.tension));
        for pass in 0..PASSES {
            for at in 0..joints.len() {
                let joint = &mut joints[if pass % 2 == 0 { at } else { joints.len() - 1 - at }];
                if joint.share.is_some() {
                    joint.relax(slots);
                }
            }
        }
    }
}
