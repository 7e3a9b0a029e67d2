//! A body's kind, mass, layers and drag: as they are stored, and changing them while it lives.

use core::fmt;

use super::riders;
use crate::level::built_in::{DYNAMIC_SIDES, MAX_SIDE};
use crate::math::{Fix, Rect};
use crate::physics::broad_phase::{sorted, wake_around};
use crate::physics::geometry::{PX, X, Y, bits, limit, spans};
use crate::physics::solver::{terrain, velocity};
use crate::physics::store::{BodyId, BodyKind, ColdSlot, Layers, Slot, Store, flag};

/// Why a body's kind was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KindError {
    /// The body is gone.
    Gone,
    /// It is a character's, or would become one.
    Character,
    /// It would be dynamic, and a side is not from 2 to 256 px.
    Size,
}

pub fn set_kind(store: &mut Store<'_>, id: BodyId, kind: BodyKind) -> Result<(), KindError> {
    let index = store.find(id).ok_or(KindError::Gone)?;
    let body = store.body(index);
    let (rect, velocity) =
        (Rect::standing_at(body.rect().feet(), body.rest_size()), body.velocity());
    if kind == body.kind() {
        return Ok(());
    } else if [kind, body.kind()].contains(&BodyKind::Character) {
        return Err(KindError::Character);
    } else if !has_allowed_size(rect, kind) {
        return Err(KindError::Size);
    }
    sorted::remove(store, index);
    riders::drop_off(store, index);
    wake_around(store, index);
    let (slot, cold) = (&mut store.slots[index], &mut store.cold_slots[index]);
    (cold.route, cold.velocity, cold.pending) = (None, [0; 2], [false; 2]);
    store_kind(slot, cold, kind, rect);
    store.shared.recovering.remove(index);
    if kind == BodyKind::Dynamic {
        store.shared.movers.remove(index);
        terrain::fit_body(store, index);
    }
    sorted::insert(store, index);
    velocity::set(store, index, bits(velocity));
    Ok(())
}

pub fn set_mass(store: &mut Store<'_>, index: usize, mass: Fix) {
    store_mass(&mut store.slots[index], &mut store.cold_slots[index], Some(mass));
    wake_around(store, index);
}

pub fn set_filter(store: &mut Store<'_>, index: usize, layers: Layers, mask: Layers) {
    store_filter(&mut store.slots[index], &mut store.cold_slots[index], layers, mask);
    // So that its contacts are found afresh.
    store.slots[index].flags |= flag::MOVED;
    wake_around(store, index);
}

pub fn set_drag(store: &mut Store<'_>, index: usize, drag: Fix) {
    store.cold_slots[index].drag = scaled(drag, 256, 0, 255) as u8;
    match store.cold_slots[index].drag {
        0 => store.shared.dragged.remove(index),
        _ => store.shared.dragged.insert(index),
    }
}

pub fn has_allowed_size(rect: Rect, kind: BodyKind) -> bool {
    let sizes = if kind == BodyKind::Dynamic {
        DYNAMIC_SIDES.start() * PX..=DYNAMIC_SIDES.end() * PX
    } else {
        PX / 16..=MAX_SIDE * PX
    };
    spans(rect).iter().all(|span| sizes.contains(&span.high.wrapping_sub(span.low)))
}

/// Puts a body at rest in a rectangle, as this kind. Its mass follows its area, unless it has its own.
pub fn store_kind(slot: &mut Slot, cold: &mut ColdSlot, kind: BodyKind, rect: Rect) {
    (slot.now, slot.rest, slot.support, slot.lift) = (spans(rect), [0; 2], slot.index, slot.index);
    if kind == BodyKind::Dynamic {
        for axis in [X, Y] {
            slot.rest[axis] = (slot.now[axis].size() >> Slot::REST_SHIFT) as u16;
            slot.now[axis].high = slot.now[axis].low + slot.rest_size(axis);
        }
    }
    slot.was = slot.now;
    let reported_as_a_sensor = if slot.is(flag::SENSOR) { flag::REPORTS } else { 0 };
    slot.flags &= !(flag::PER_STEP
        | flag::DYNAMIC
        | flag::COMPLEX_TERRAIN
        | flag::SENSOR
        | reported_as_a_sensor);
    slot.flags |= flag::MOVED
        | match kind {
            BodyKind::Dynamic => flag::AWAKE,
            BodyKind::Static | BodyKind::Kinematic => flag::WAS_SUPPORTED,
            BodyKind::Sensor => flag::SENSOR | flag::REPORTS,
            BodyKind::Character => flag::CHARACTER | flag::REPORTS | flag::WAS_SUPPORTED,
        };
    cold.kind = kind;
    store_mass(slot, cold, cold.has_own_mass.then_some(cold.mass));
}

fn store_mass(slot: &mut Slot, cold: &mut ColdSlot, own: Option<Fix>) {
    let is_dynamic = slot.is(flag::DYNAMIC);
    let area = i32::from(slot.rest[X]) * i32::from(slot.rest[Y]);
    let natural = if is_dynamic { (area >> 4).max(PX / 16) } else { PX };
    let mass = own.map_or(natural, Fix::to_bits).clamp(PX / 16, 1024 * PX);
    (cold.mass, cold.has_own_mass) = (Fix::from_bits(mass), own.is_some());
    cold.inverse_mass = if mass == PX { 1 << 16 } else { (PX << 16) / mass };
    cold.buoyancy = if mass == natural { 32 } else { (natural * 32 / mass).min(64) as u8 };
    slot.log_mass = log_mass(mass);
    slot.update_slow_path();
}

pub fn store_filter(slot: &mut Slot, cold: &mut ColdSlot, layers: Layers, mask: Layers) {
    (cold.layers, cold.mask) = (layers.0, mask.0);
    slot.set(flag::FILTERED, layers.0 & mask.0 & Layers::DEFAULT.0 == 0);
    slot.update_slow_path();
}

/// A value in units of `1 / unit`, rounded, from `least` to `most`.
pub fn scaled(value: Fix, unit: i32, least: i32, most: i32) -> i32 {
    ((limit(value.to_bits(), 16 * PX) * unit + PX / 2) >> Fix::FRAC_NBITS).clamp(least, most)
}

/// Four times the base-2 logarithm, to the nearest.
fn log_mass(mass: i32) -> u8 {
    // In 128ths, where 2^(1/8), 2^(3/8), 2^(5/8) and 2^(7/8) lie.
    const HALFWAY: [i32; 4] = [140, 166, 197, 235];
    let doublings = mass.ilog2();
    let rest = mass >> (doublings - 7);
    (4 * doublings as usize + HALFWAY.iter().filter(|&&step| rest >= step).count()) as u8
}

impl fmt::Display for KindError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gone => "the body was removed, or has fallen out of the level",
            Self::Character => "a character's body keeps its kind; remove it, and spawn another",
            Self::Size => "a dynamic body's sides must be 2 to 256 px",
        })
    }
}

impl core::error::Error for KindError {}
