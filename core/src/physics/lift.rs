//! Bodies that move by themselves: lifts, pistons and moving sensors.

use super::slot::{PX, Slot, TOP_SPEED, X, Y, bits, flag, limit};
use super::storage::Detail;
use super::{BodyKind, World, is_in_reach};
use crate::math::{Fix, Vec2};
use crate::state::State;

/// A lift that is no faster holds on to its load when it turns. A faster one throws it.
const GENTLE: i32 = 4 * PX;

/// There, a pause, back, and a pause.
#[derive(Clone, Copy, Debug, State)]
pub(super) struct Route {
    /// The travel of each tick of this leg but its last.
    stride: [i32; 2],
    /// The travel of the last, which ends it exactly.
    last_stride: [i32; 2],
    ticks: u32,
    elapsed: u32,
    pause: u16,
}

impl Route {
    /// `None` if it would not move.
    pub fn new(travel: Vec2, speed: Fix) -> Option<Self> {
        let travel = bits(travel).map(|part| i64::from(limit(part, 32_768 * PX)));
        let speed = i64::from(speed.to_bits().saturating_abs().min(TOP_SPEED));
        let length = (travel[X].pow(2) + travel[Y].pow(2)).isqrt();
        if length == 0 || speed == 0 {
            return None;
        }
        // The last stride takes up what rounding loses, so shorter ones are rounded up.
        let stride = travel.map(|part| (part * speed + part.signum() * (length / 2)) / length);
        let longer = usize::from(travel[Y].abs() > travel[X].abs());
        let ticks = (travel[longer].unsigned_abs()).div_ceil(stride[longer].unsigned_abs().max(1));
        let last = [X, Y].map(|axis| travel[axis] - stride[axis] * (ticks as i64 - 1));
        Some(Self {
            stride: stride.map(|part| part as i32),
            last_stride: last.map(|part| limit(part as i32, TOP_SPEED)),
            ticks: ticks as u32,
            elapsed: 0,
            pause: 0,
        })
    }

    pub const fn pausing(self, pause: u16) -> Self {
        Self { pause, ..self }
    }

    /// This tick's travel.
    fn advance(&mut self) -> [i32; 2] {
        self.elapsed += 1;
        if self.elapsed < self.ticks {
            return self.stride;
        }
        let travel = if self.elapsed == self.ticks { self.last_stride } else { [0; 2] };
        if self.elapsed >= self.ticks + u32::from(self.pause) {
            self.elapsed = 0;
            self.stride = self.stride.map(i32::wrapping_neg);
            self.last_stride = self.last_stride.map(i32::wrapping_neg);
        }
        travel
    }
}

impl World<'_> {
    /// Starts a tick: lifts and sensors move.
    #[doc(hidden)]
    pub fn begin_step(&mut self) {
        if self.shared.paused {
            return;
        }
        let (slots, details) = (&mut *self.slots, &mut *self.details);
        self.shared
            .movers
            .retain(|index| slots.get_mut(index).zip(details.get_mut(index)).is_some_and(drive));
    }
}

/// Moves one. Returns whether it needs to be looked at in the next tick.
fn drive((slot, detail): (&mut Slot, &mut Detail)) -> bool {
    if detail.kind == BodyKind::Character {
        slot.was = slot.now;
        return false;
    }
    let [_, last] = slot.carry();
    slot.rest = last.map(|part| limit(part, i16::MAX.into()) as u16);
    slot.was = slot.now;
    if let Some(route) = &mut detail.route {
        detail.velocity = route.advance();
    }
    let [dx, dy] = detail.velocity;
    if dx | dy != 0 {
        slot.now[X].shift(dx);
        slot.now[Y].shift(dy);
        slot.flags |= flag::STIRRED | if dx == 0 { 0 } else { flag::SLIDES };
        if !is_in_reach(slot.now) {
            slot.now = slot.was;
            detail.velocity = [0; 2];
        }
    }
    if detail.kind == BodyKind::Kinematic {
        let holds = flag::WAS_SUPPORTED | flag::WAS_RIDING;
        let gentle = dx.abs() <= GENTLE && dy.abs() <= GENTLE;
        slot.flags = if gentle { slot.flags | holds } else { slot.flags & !holds };
    }
    detail.route.is_some() || dx | dy | last[X] | last[Y] != 0
}
