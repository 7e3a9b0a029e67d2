//! The half of a body that a step seldom reads, in EWRAM.

use super::attributes::BodyKind;
use super::route::Route;
use crate::math::Fix;
use crate::physics::geometry::MAX_SPEED;
use crate::state::State;

/// The part of a body that a step seldom needs.
#[derive(Clone, Copy, Debug, State)]
#[repr(C)]
pub struct ColdSlot {
    /// A kinematic body's or a sensor's velocity, or a dynamic body's pending one.
    pub velocity: [i32; 2],

    pub mass: Fix,
    /// The inverse of the mass, with 16 fractional bits.
    pub inverse_mass: i32,
    pub route: Option<Route>,
    /// Odd while the slot is in use.
    pub generation: u16,
    pub tag: u16,
    pub layers: u16,
    pub mask: u16,
    pub kind: BodyKind,
    /// The axes on which the next step starts a dynamic body with `velocity`.
    pub pending: [bool; 2],
    /// In 256ths.
    pub bounce: u8,
    /// The same for all bodies that are linked, directly or through others.
    pub link_group: u8,
    /// How hard water lifts it when it is all under, in sixteenths of its weight.
    pub buoyancy: u8,
}

impl ColdSlot {
    pub const EMPTY: Self = Self {
        velocity: [0; 2],
        pending: [false; 2],
        mass: Fix::ZERO,
        inverse_mass: 0,
        route: None,
        generation: 0,
        tag: 0,
        layers: 0,
        mask: 0,
        kind: BodyKind::Dynamic,
        bounce: 0,
        link_group: 0,
        buoyancy: 0,
    };

    #[inline]
    pub const fn is_used(&self) -> bool {
        self.generation % 2 == 1
    }

    /// The speed that an impulse adds, at most enough to reverse the top speed.
    pub fn speed_from(&self, impulse: i32) -> i32 {
        const MOST: i64 = 2 * MAX_SPEED as i64 - 1;
        (i64::from(impulse) * i64::from(self.inverse_mass) / (1 << 16)).clamp(-MOST, MOST) as i32
    }

    /// Whether each is in a layer that the other's mask has.
    #[inline]
    pub const fn can_collide(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}
