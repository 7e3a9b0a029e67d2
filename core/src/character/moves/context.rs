//! `Tick`: what every move works on, and the few changes that several of them make.

use crate::character::events::{Event, Events};
use crate::character::intent::Intent;
use crate::character::motion::{Ground, Mover, Pushed};
use crate::character::state::{Air, Character};
use crate::character::tuning::Tuning;
use crate::math::{Fix, Vec2};

/// A character during his tick. The fields are in this order for the same reason as a [`Mover`]'s.
#[repr(C)]
pub struct Tick<'a> {
    pub me: &'a mut Character,
    pub tuning: &'a Tuning,
    pub effects: &'a mut Effects,
    pub events: Events,
    pub intent: Intent,
    pub mover: Mover<'a>,
}

/// What is left to do after his moves. Other bodies move once he has, and he closes the gap on the
/// next tick.
#[derive(Default)]
pub struct Effects {
    /// The crates that he pushes.
    pub pushed: Pushed,
    /// Those on his head, and the velocity that he gives them.
    pub lifted: Option<(Pushed, Vec2)>,
    /// How far he climbs up his link.
    pub climbed: Fix,
    /// Whether he lets go of what he has hold of.
    pub lets_go: bool,
    /// Whether a body has come up under him. It is likely to again, which no shortcut allows for.
    pub is_picked_up: bool,
}

impl Tick<'_> {
    pub(super) fn land(&mut self, ground: Ground) {
        if !self.me.ground.exists() {
            self.events.add(Event::Landed);
            self.me.air = Air::default();
            self.me.timers.wall_kick = 0;
        }
        self.me.ground = ground;
        self.me.velocity.y = Fix::ZERO;
    }

    /// Leaves the ground on purpose, which earns no coyote time.
    pub(super) fn leave_ground(&mut self) {
        self.me.ground = Ground::NONE;
        self.me.air.ticks = u8::MAX;
    }

    pub(super) fn gravity(&self) -> Fix {
        self.slowed(self.tuning.gravity, self.tuning.water_gravity)
    }

    /// A speed, less what water takes of it.
    pub(super) fn slowed(&self, amount: Fix, share_in_water: Fix) -> Fix {
        if !self.me.in_water {
            return amount;
        }
        // In 256ths, because a full fixed-point multiply is a library call in Thumb code.
        Fix::from_bits(amount.to_bits().wrapping_mul(share_in_water.to_bits() >> 4) >> 8)
    }
}
