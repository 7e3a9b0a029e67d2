//! The small public types that describe a body: its id, kind, shape, sides and layers.

use core::ops::{BitAnd, BitOr, Not};

use crate::physics::geometry::{Unit, X};
use crate::state::State;

/// Names a body. Once the body is removed, its id names nothing, even if its slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, State)]
pub struct BodyId {
    pub(in crate::physics) index: u16,
    pub(in crate::physics) generation: u16,
}

impl BodyId {
    /// Its slot: under the `N` of `Bodies<N>`, and shared with no other living body.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum BodyKind {
    /// Gravity, and whatever it touches.
    Dynamic,
    /// Nothing.
    Static,
    /// Its velocity or its route. It carries, pushes and crushes, and nothing stops it.
    Kinematic,
    /// Its velocity or its route. It blocks nothing, and reports the bodies that it overlaps.
    Sensor,
    /// Only [`World::place`](crate::physics::World::place). It blocks dynamic bodies.
    Character,
}

/// A body's outline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Shape {
    /// Its rectangle.
    Box,
    /// The circle inside its rectangle.
    Circle,
}

/// One of a body's four sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub enum Side {
    /// Toward smaller x.
    Left,
    /// Toward greater x.
    Right,
    /// Toward smaller y.
    Top,
    /// Toward greater y.
    Bottom,
}

impl Side {
    /// The side of the other body that this one touches.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The side that faces this way.
    #[inline(always)]
    pub(in crate::physics) const fn facing(normal: Unit) -> Self {
        match (normal.axis(), normal.on_its_axis() > 0) {
            (X, false) => Self::Left,
            (X, true) => Self::Right,
            (_, false) => Self::Top,
            (_, true) => Self::Bottom,
        }
    }

    #[inline(always)]
    pub(in crate::physics) const fn flag(self) -> u32 {
        1 << self as u32
    }
}

/// Some of 16 collision layers. They combine with `|` and `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Layers(pub(in crate::physics) u16);

impl Layers {
    /// No layer.
    pub const NONE: Self = Self(0);
    /// Layer 0, which a body is in unless it says otherwise.
    pub const DEFAULT: Self = Self(1);
    /// Every layer.
    pub const ALL: Self = Self(u16::MAX);

    /// One layer, from 0 to 15. A greater number gives none.
    pub const fn layer(number: u8) -> Self {
        Self(if number < 16 { 1 << number } else { 0 })
    }

    /// Whether the two have a layer in common.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
