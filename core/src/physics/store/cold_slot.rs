//! The half of a body that a step seldom reads, in EWRAM.

use super::attributes::BodyKind;
use super::route::Route;
use crate::level::Tile;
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
    /// How far a circle has rolled, less the x of its middle: on flat ground it never changes.
    pub rolled: i32,
    #[state(skip)]
    pub around: Surroundings,
    /// The pixel that a dynamic body has been near for `stalls` sleep checks: see `solver::settle`.
    pub anchor: [i16; 2],
    /// On a character's left and right: see `solver::pressure`.
    pub pressure: [u16; 2],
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
    /// In 256ths of its velocity.
    pub drag: u8,
    /// Whether its mass was given, rather than following its area.
    pub has_own_mass: bool,
    pub stalls: u8,
    /// The last step in which it was strained, and for how many it had been: see `solver::strain`.
    pub strained_at: u8,
    pub strained_for: u8,
}

/// What is in the cells that a body last swept, if it was in complex terrain.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Surroundings {
    /// The first column and row.
    pub place: u32,
    /// How many columns and rows, which is never none, and the terrain's revision.
    pub extent: u32,
    pub kinds: Tile,
    pub ramp: Ramp,
    pub water: WetRows,
}

impl Surroundings {
    pub const UNKNOWN: Self = Self {
        place: 0,
        extent: 0,
        kinds: Tile::EMPTY,
        ramp: Ramp::UNKNOWN,
        water: WetRows { column: 0, start: 0, end: 0 },
    };
}

/// Where one column of a body's [`Surroundings`] has water, in rows from their top.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct WetRows {
    /// Counted from one. It is zero while none is known.
    pub column: u8,
    pub start: u8,
    pub end: u8,
}

/// The highest floor in a box's [`Surroundings`]. Heights are in pixels over their bottom.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Ramp {
    /// Zero until it has been looked for.
    pub top: u8,
    /// It holds the box only where it is higher than this.
    pub others: u8,
    /// Over a cell to the right. It is zero unless a corner of the box is on it.
    pub rise: i8,
}

impl Ramp {
    pub const UNKNOWN: Self = Self { top: 0, others: 0, rise: 0 };
    pub const NONE: Self = Self { top: 1, others: u8::MAX, rise: 0 };
}

impl ColdSlot {
    pub const EMPTY: Self = Self {
        velocity: [0; 2],
        pending: [false; 2],
        mass: Fix::ZERO,
        inverse_mass: 0,
        route: None,
        around: Surroundings::UNKNOWN,
        rolled: 0,
        drag: 0,
        has_own_mass: false,
        generation: 0,
        tag: 0,
        layers: 0,
        mask: 0,
        kind: BodyKind::Dynamic,
        bounce: 0,
        link_group: 0,
        buoyancy: 0,
        stalls: 0,
        strained_at: 0,
        strained_for: 0,
        anchor: [0; 2],
        pressure: [0; 2],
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
    #[inline(always)]
    pub const fn can_collide(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }
}
