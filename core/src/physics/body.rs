//! A body as a game sees it.

use core::ops::{BitOr, Not};

use super::kernel::integrate::shed;
use super::slot::{Slot, TOP_SPEED, X, Y, flag, limit, rect, vector};
use super::storage::Detail;
use crate::math::{Fix, Rect, Vec2};
use crate::state::State;

/// Names a body. Once the body is removed, its id names nothing, even if its slot is used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, State)]
pub struct BodyId {
    pub(super) index: u16,
    pub(super) generation: u16,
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
    /// Only [`World::place`](super::World::place). It blocks dynamic bodies.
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
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    pub(super) const fn on(axis: usize, high: bool) -> Self {
        match (axis, high) {
            (X, false) => Self::Left,
            (X, true) => Self::Right,
            (_, false) => Self::Top,
            (_, true) => Self::Bottom,
        }
    }

    pub(super) const fn flag(self) -> u32 {
        1 << self as u32
    }
}

/// Some of 16 collision layers. They combine with `|` and `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Layers(pub(super) u16);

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

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A look at a living body.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub(super) slot: &'a Slot,
    pub(super) detail: &'a Detail,
}

impl Body<'_> {
    /// Its id.
    #[inline(always)]
    pub const fn id(&self) -> BodyId {
        BodyId { index: self.slot.index as u16, generation: self.detail.generation }
    }

    /// Where it is, and how it is squished.
    #[inline(always)]
    pub const fn rect(&self) -> Rect {
        rect(self.slot.now)
    }

    /// The middle of its rectangle.
    #[inline(always)]
    pub fn centre(&self) -> Vec2 {
        self.rect().centre()
    }

    /// Its size when nothing presses on it.
    #[inline(always)]
    pub const fn rest_size(&self) -> Vec2 {
        let slot = self.slot;
        vector(if slot.is(flag::DYNAMIC) {
            [slot.rest_size(X), slot.rest_size(Y)]
        } else {
            [slot.now[X].size(), slot.now[Y].size()]
        })
    }

    /// The velocity of its middle, in pixels a tick.
    pub const fn velocity(&self) -> Vec2 {
        let (slot, given) = (self.slot, self.detail.velocity);
        if !slot.is(flag::DYNAMIC | flag::CHARACTER) {
            return vector(given);
        }
        let mut travel = [slot.travel(X), slot.travel(Y)];
        if slot.is(flag::DYNAMIC) && !slot.is(flag::RIDING) {
            travel = shed(slot, travel);
        }
        vector([
            if self.detail.launched[X] { given[X] } else { limit(travel[X] / 2, TOP_SPEED) },
            if self.detail.launched[Y] { given[Y] } else { limit(travel[Y] / 2, TOP_SPEED) },
        ])
    }

    /// How far the middle of its top went: a lift's in this tick, and a dynamic body's in the last
    /// step. What stands on it should go as far.
    #[inline(always)]
    pub const fn moved(&self) -> Vec2 {
        self.slot.moved()
    }

    /// What moves it.
    #[inline(always)]
    pub const fn kind(&self) -> BodyKind {
        self.detail.kind
    }

    /// Its outline.
    #[inline(always)]
    pub const fn shape(&self) -> Shape {
        if self.slot.is(flag::ROUND) { Shape::Circle } else { Shape::Box }
    }

    /// Whether it blocks only what comes down onto its top.
    #[inline(always)]
    pub const fn is_one_way(&self) -> bool {
        self.slot.is(flag::ONE_WAY)
    }

    /// The game's own number for it.
    #[inline(always)]
    pub const fn tag(&self) -> u16 {
        self.detail.tag
    }

    /// Its mass.
    #[inline(always)]
    pub const fn mass(&self) -> Fix {
        self.detail.mass
    }

    /// The layers that it is in.
    #[inline(always)]
    pub const fn layers(&self) -> Layers {
        Layers(self.detail.layers)
    }

    /// The layers that it meets.
    #[inline(always)]
    pub const fn mask(&self) -> Layers {
        Layers(self.detail.mask)
    }

    /// Whether the masks of the two let them meet.
    #[inline(always)]
    pub(crate) const fn meets(&self, other: &Body<'_>) -> bool {
        self.detail.meets(other.detail)
    }

    /// Whether it rests, and is left out of the step until something disturbs it.
    #[inline(always)]
    pub const fn is_asleep(&self) -> bool {
        self.slot.is(flag::ASLEEP)
    }

    /// Whether something pressed on this side of a dynamic body when it was last simulated.
    #[inline(always)]
    pub const fn is_touching(&self, side: Side) -> bool {
        self.slot.is(side.flag())
    }

    /// Whether a dynamic body is pressed from opposite sides into under a quarter of its size.
    #[inline(always)]
    pub const fn is_crushed(&self) -> bool {
        self.slot.is(flag::CRUSHED)
    }
}
