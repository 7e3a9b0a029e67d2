//! Impulses on one body, and blasts on all that are near a point.

use crate::math::{Fix, Rect, Vec2};
use crate::physics::broad_phase::for_each_near;
use crate::physics::geometry::{
    PX, Polar, WORLD_MAX, WORLD_MIN, X, Y, bits, direction, limit, vector,
};
use crate::physics::solver::velocity;
use crate::physics::store::{BodyId, Store};

pub fn apply(store: &mut Store<'_>, id: BodyId, impulse: Vec2) {
    if let Some(index) = store.find(id) {
        let change = bits(impulse).map(|part| store.cold_slots[index].speed_from(part));
        velocity::add(store, index, change);
    }
}

pub fn blast(store: &mut Store<'_>, centre: Vec2, radius: Fix, strength: Fix) {
    let (from, radius) = (bits(centre), radius.to_bits().min(1024 * PX));
    if radius < PX || from.iter().any(|part| !(WORLD_MIN..=WORLD_MAX).contains(part)) {
        return;
    }
    // Divided once, as that is slow: the fall over 1/256 px, with 12 more bits.
    let fade = (i64::from(limit(strength.to_bits(), 16_384 * PX)) << 12) / i64::from(radius >> 4);
    for_each_near(store, Rect::around(centre, vector([2 * radius; 2])), |store, index| {
        let slot = &store.slots[index];
        let [x, y] = [X, Y].map(|axis| slot.now[axis].middle() - from[axis]);
        let Polar(away, distance) = direction(x, y);
        let distance = match slot.radius() {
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
            let change = away.times(store.cold_slots[index].speed_from(impulse));
            velocity::add(store, index, change);
        }
    });
}
