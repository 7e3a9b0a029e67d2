//! `Body`: the read-only view of a body that a game is given.

use super::attributes::{BodyId, BodyKind, Layers, Shape, Side};
use super::cold_slot::ColdSlot;
use super::slot::{Slot, flag};
use crate::math::{Fix, Rect, Vec2};
use crate::physics::geometry::{MAX_SPEED, X, Y, limit, rect, vector};

/// A view of a living body.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    pub(in crate::physics) slot: &'a Slot,
    pub(in crate::physics) cold: &'a ColdSlot,
}

impl Body<'_> {
    /// Its id.
    #[inline(always)]
    pub const fn id(&self) -> BodyId {
        BodyId { index: self.slot.index as u16, generation: self.cold.generation }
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
        let (slot, given) = (self.slot, self.cold.velocity);
        if !slot.is(flag::DYNAMIC | flag::CHARACTER) {
            return vector(given);
        }
        let mut travel = [slot.travel(X), slot.travel(Y)];
        if slot.is(flag::DYNAMIC) && !slot.is(flag::RIDING) {
            travel = slot.damped(travel);
        }
        vector([
            if self.cold.pending[X] { given[X] } else { limit(travel[X] / 2, MAX_SPEED) },
            if self.cold.pending[Y] { given[Y] } else { limit(travel[Y] / 2, MAX_SPEED) },
        ])
    }

    /// How far the middle of its top went: a lift's in this tick, and a dynamic body's in the last
    /// step. What stands on it should go as far.
    #[inline(always)]
    pub const fn moved(&self) -> Vec2 {
        self.slot.moved()
    }

    /// How far a ball has turned by rolling, clockwise, as a part of a whole turn: from 0 up to 1.
    /// Nothing else turns.
    pub const fn angle(&self) -> Fix {
        // Its circumference in 64ths of a pixel: 201 is 64 times pi.
        let around = (self.slot.radius() >> 6) * 201 / 32;
        if around == 0 {
            return Fix::ZERO;
        }
        let rolled = self.slot.now[X].middle().wrapping_add(self.cold.rolled) >> 6;
        Fix::from_bits(((rolled.rem_euclid(around) as u32) << 12).wrapping_div(around as u32) as i32)
    }

    /// How much of its velocity it loses in each tick.
    pub const fn drag(&self) -> Fix {
        Fix::from_bits((self.cold.drag as i32) << 4)
    }

    /// What moves it.
    #[inline(always)]
    pub const fn kind(&self) -> BodyKind {
        self.cold.kind
    }

    /// Its outline.
    #[inline(always)]
    pub const fn shape(&self) -> Shape {
        if self.slot.is(flag::CIRCLE) { Shape::Circle } else { Shape::Box }
    }

    /// Whether it blocks only what comes down onto its top.
    #[inline(always)]
    pub const fn is_one_way(&self) -> bool {
        self.slot.is(flag::ONE_WAY)
    }

    /// The game's own number for it.
    #[inline(always)]
    pub const fn tag(&self) -> u16 {
        self.cold.tag
    }

    /// Its mass.
    #[inline(always)]
    pub const fn mass(&self) -> Fix {
        self.cold.mass
    }

    /// The layers that it is in.
    #[inline(always)]
    pub const fn layers(&self) -> Layers {
        Layers(self.cold.layers)
    }

    /// The layers that it meets.
    #[inline(always)]
    pub const fn mask(&self) -> Layers {
        Layers(self.cold.mask)
    }

    /// Whether the masks of the two let them meet.
    #[inline(always)]
    pub(crate) const fn meets(&self, other: &Body<'_>) -> bool {
        self.cold.can_collide(other.cold)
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
