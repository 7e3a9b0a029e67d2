//! What a game does to bodies between steps.

use destructure_macros::kernel;

use super::def::check;
use super::kernel::direction::{Bearing, direction};
use super::slot::{PX, Span, TOP_SPEED, X, Y, bits, flag, limit, rect, spans, vector};
use super::{BodyId, BodyKind, FAR, NEAR, World, round};
use crate::math::{Fix, Rect, Vec2};

impl World<'_> {
    /// Sets the velocity of a dynamic body, a kinematic one or a sensor, up to 16 px a tick on each
    /// axis. A lift leaves its route.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) {
        if let Some(index) = self.find(id) {
            self.details[index].route = None;
            self.launch(index, bits(velocity));
        }
    }

    /// Adds `impulse / mass` to a dynamic body's velocity.
    pub fn impulse(&mut self, id: BodyId, impulse: Vec2) {
        if let Some(index) = self.find(id) {
            self.kick(index, bits(impulse).map(|part| self.details[index].speed_from(part)));
        }
    }

    /// Adds to a dynamic body's velocity, whatever its mass: for thrust, wind or drag.
    pub fn accelerate(&mut self, id: BodyId, change: Vec2) {
        if let Some(index) = self.find(id) {
            self.kick(index, bits(change).map(|part| limit(part, 2 * TOP_SPEED)));
        }
    }

    /// Throws the dynamic bodies within `radius` away from a point, through walls too. The impulse
    /// is `strength` on a body that touches the point, and falls evenly to nothing at the radius.
    pub fn blast(&mut self, centre: Vec2, radius: Fix, strength: Fix) {
        let (from, radius) = (bits(centre), radius.to_bits().min(1024 * PX));
        if radius < PX || from.iter().any(|part| !(NEAR..=FAR).contains(part)) {
            return;
        }
        // Divided once, as that is slow: the fall over 1/256 px, with 12 more bits.
        let fade =
            (i64::from(limit(strength.to_bits(), 16_384 * PX)) << 12) / i64::from(radius >> 4);
        self.each_near(Rect::around(centre, vector([2 * radius; 2])), |world, index| {
            let slot = &world.slots[index];
            let [x, y] = [X, Y].map(|axis| slot.now[axis].middle() - from[axis]);
            let Bearing(away, distance) = direction(x, y);
            let distance = match round::radius(slot) {
                0 => {
                    direction(
                        x - limit(x, slot.now[X].size() / 2),
                        y - limit(y, slot.now[Y].size() / 2),
                    )
                    .1
                }
                own => (distance - own).max(0),
            };
            if distance < radius {
                let away = if x | y == 0 { away.reversed() } else { away };
                let impulse = ((fade * i64::from((radius - distance) >> 4)) >> 12) as i32;
                world.kick(index, away.times(world.details[index].speed_from(impulse)));
            }
        });
    }

    /// Moves a body's centre without passing what lies between, and stops it if it is dynamic.
    /// A place that [`spawn`](Self::spawn) would refuse is ignored.
    pub fn teleport(&mut self, id: BodyId, centre: Vec2) {
        let Some(index) = self.find(id) else { return };
        let body = self.view(index);
        let to = Rect::around(centre, body.rest_size());
        if check(to, body.kind()).is_ok() {
            self.jump(index, to);
        }
    }

    /// Says where a character, a sensor or a static body now is, and how large. A rectangle that
    /// [`spawn`](Self::spawn) would refuse is ignored, as is a dynamic body.
    #[inline(always)]
    pub fn place(&mut self, id: BodyId, rect: Rect) {
        if !self.stride(id, &rect) {
            self.place_anywhere(id, &rect);
        }
    }

    /// A character's small move that keeps his size, which is what most make in most ticks.
    #[kernel]
    fn stride(&mut self, id: BodyId, to: &Rect) -> bool {
        let Some(index) = self.find(id) else { return true };
        let (slot, [x, y]) = (&mut self.slots[index], spans(*to));
        if !slot.is(flag::CHARACTER) || !is_stride(slot.was[X], x) || !is_stride(slot.was[Y], y) {
            return false;
        }
        if !(x.is(slot.now[X]) && y.is(slot.now[Y])) {
            (slot.now[X], slot.now[Y]) = (x, y);
            slot.flags |= flag::STIRRED | flag::SLIDES;
            self.shared.movers.insert(index);
        }
        true
    }

    #[cold]
    fn place_anywhere(&mut self, id: BodyId, &rect: &Rect) {
        let Some(index) = self.find(id) else { return };
        let (slot, to) = (&mut self.slots[index], spans(rect));
        if slot.now == to || slot.is(flag::DYNAMIC) || check(rect, BodyKind::Static).is_err() {
            return;
        }
        let is_near = |axis: usize| {
            (to[axis].low - slot.was[axis].low).abs() <= TOP_SPEED
                && (to[axis].high - slot.was[axis].high).abs() <= TOP_SPEED
        };
        if is_near(X) && is_near(Y) {
            slot.now = to;
            slot.flags |= flag::STIRRED | flag::SLIDES;
            self.shared.movers.insert(index);
            self.note_width(index);
        } else {
            self.jump(index, rect);
        }
    }

    fn jump(&mut self, index: usize, to: Rect) {
        self.unlist(index);
        self.wake_around(index);
        let slot = &mut self.slots[index];
        (slot.now, slot.was) = (spans(to), spans(to));
        slot.flags |= flag::STIRRED;
        if slot.is(flag::DYNAMIC) {
            slot.flags &= !flag::FINDINGS;
            self.details[index].launched = [false; 2];
            slot.wake();
            self.arrive(index);
        }
        self.list(index);
    }

    /// Adds to a dynamic body's velocity.
    fn kick(&mut self, index: usize, [dx, dy]: [i32; 2]) {
        if self.slots[index].is(flag::DYNAMIC) {
            let [x, y] = bits(self.view(index).velocity());
            self.launch_along(index, X, x + dx);
            self.launch_along(index, Y, y + dy);
        }
    }

    /// Gives a body the velocity that it starts the next step with.
    pub(super) fn launch(&mut self, index: usize, [x, y]: [i32; 2]) {
        match self.details[index].kind {
            BodyKind::Dynamic => {
                self.launch_along(index, X, x);
                self.launch_along(index, Y, y);
            }
            BodyKind::Kinematic | BodyKind::Sensor => {
                self.details[index].velocity = [limit(x, TOP_SPEED), limit(y, TOP_SPEED)];
                self.shared.movers.insert(index);
            }
            BodyKind::Static | BodyKind::Character => {}
        }
    }

    pub(super) fn launch_along(&mut self, index: usize, axis: usize, speed: i32) {
        self.details[index].velocity[axis] = limit(speed, TOP_SPEED);
        self.details[index].launched[axis] = true;
        self.slots[index].wake();
        self.shared.launched.insert(index);
    }

    /// Turns the velocities that were given into previous positions.
    pub(super) fn apply_launches(&mut self) {
        while let Some(index) = self.shared.launched.next(0) {
            self.apply_launch(index);
        }
    }

    pub(super) fn apply_launch(&mut self, index: usize) {
        self.shared.launched.remove(index);
        let Some(slot) = self.slots.get_mut(index) else { return };
        let detail = &mut self.details[index];
        let (velocity, launched) = (detail.velocity, core::mem::take(&mut detail.launched));
        for axis in [X, Y] {
            if launched[axis] {
                slot.was[axis].shift((slot.travel(axis) - 2 * velocity[axis]) / 2);
            }
        }
        // A body that is thrown upward has left its support, which would take that away.
        if launched[Y] && velocity[Y] < 0 {
            slot.flags &= !(flag::SUPPORTED | flag::RIDING);
        }
    }

    pub(super) fn wake_around(&mut self, index: usize) {
        if !self.slots[index].is(flag::SENSOR) {
            let slot = &self.slots[index];
            let area = rect([slot.now[X].union(slot.was[X]), slot.now[Y].union(slot.was[Y])]);
            self.each_near(area, |world, other| world.slots[other].wake());
        }
    }
}

#[inline(always)]
const fn is_stride(from: Span, to: Span) -> bool {
    let step = to.low.wrapping_sub(from.low);
    to.high.wrapping_sub(from.high) == step
        && step.wrapping_add(TOP_SPEED) as u32 <= 2 * TOP_SPEED as u32
        && NEAR <= to.low
        && to.high <= FAR
}
