//! The path of a lift: there, a pause, back, and a pause.

use crate::math::{Fix, Vec2};
use crate::physics::geometry::{MAX_SPEED, PX, X, Y, bits, limit};
use crate::state::State;

/// The leg that a lift is on, and how far along it is.
#[derive(Clone, Copy, Debug, State)]
pub struct Route {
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
        let speed = i64::from(speed.to_bits().saturating_abs().min(MAX_SPEED));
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
            last_stride: last.map(|part| limit(part as i32, MAX_SPEED)),
            ticks: ticks as u32,
            elapsed: 0,
            pause: 0,
        })
    }

    pub const fn pausing(self, pause: u16) -> Self {
        Self { pause, ..self }
    }

    /// This tick's travel.
    pub fn advance(&mut self) -> [i32; 2] {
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
