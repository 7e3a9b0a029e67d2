//! How far apart two shapes are.

use crate::physics::geometry::{Polar, Unit, X, Y, direction};
use crate::physics::store::{Slot, flag};

/// The way from one body to another where they are nearest, and the gap: negative if they overlap.
pub fn between(a: &Slot, b: &Slot) -> Polar {
    // Each is a core with a radius round it: a circle's core is a point, and a box has no radius.
    let apart = |axis: usize| {
        let core = |slot: &Slot| if slot.is(flag::CIRCLE) { 0 } else { slot.now[axis].size() };
        let offset = b.now[axis].sum() - a.now[axis].sum();
        (if offset < 0 { -1 } else { 1 }, (offset.abs() - core(a) - core(b)) / 2)
    };
    let ((right, x), (down, y)) = (apart(X), apart(Y));
    let Polar(normal, distance) = match (x > 0 && y > 0, x > y) {
        (true, _) => direction(right * x, down * y),
        (false, true) => Polar(Unit([right * Unit::ONE, 0]), x),
        (false, false) => Polar(Unit([0, down * Unit::ONE]), y),
    };
    Polar(normal, distance - a.radius() - b.radius())
}
