//! What the jump and dash buttons do.

use super::context::Tick;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::motion::OneWays;
use crate::math::{Facing, Fix, px};

/// How near a wall must be to jump off it.
const WALL_REACH: Fix = px(2);

impl Tick<'_> {
    pub(super) fn jump_slide_or_dash(&mut self) {
        let Self { tuning, intent, .. } = *self;
        if intent.wants_dash() && tuning.can_dash && self.me.ground.exists() && !self.me.crouched {
            self.begin_dash();
        }

        if intent.wants_jump() {
            self.me.timers.jump_buffer = tuning.buffer_ticks.saturating_add(1);
        }
        if self.me.timers.jump_buffer > 0 && self.use_jump_press() {
            self.me.timers.jump_buffer = 0;
        }

        if intent.cuts_jump() && self.me.air.can_cut_jump {
            self.me.velocity.y = self.me.velocity.y.max(-tuning.release_speed);
            self.me.air.can_cut_jump = false;
        }
    }

    /// True if the press was used.
    #[cold]
    #[inline(never)]
    fn use_jump_press(&mut self) -> bool {
        let Self { tuning, intent, .. } = *self;
        let grounded = self.me.ground.exists();

        if grounded && intent.wants_down() {
            if self.drop_through() {
                return true;
            }
            if tuning.can_slide {
                if !self.me.crouched {
                    self.begin_slide();
                }
                return true;
            }
        }
        if !self.stand_up() {
            return false;
        }

        if grounded || self.me.air.ticks <= tuning.coyote_ticks.min(u8::MAX - 1) {
            self.me.air.dashing |= self.me.mode == Mode::Dash;
        } else if let Some(wall) = self.wall_to_jump_off() {
            self.me.facing = wall.opposite();
            self.me.velocity.x = wall.opposite().apply(tuning.wall_kick_speed);
            self.me.timers.wall_kick = tuning.wall_kick_ticks;
            self.events.add(Event::WallJumped);
        } else if self.me.in_water && tuning.can_swim {
            self.events.add(Event::AirJumped);
        } else if self.me.air.jumps < tuning.air_jumps {
            self.me.air.jumps += 1;
            self.events.add(Event::AirJumped);
        } else {
            return false;
        }
        self.jump();
        true
    }

    pub(super) fn jump(&mut self) {
        self.leave_ground();
        self.me.velocity.y = -self.tuning.jump_speed;
        self.me.air.can_cut_jump = true;
        self.me.timers.mode = 0;
        self.events.add(Event::Jumped);
    }

    fn wall_to_jump_off(&mut self) -> Option<Facing> {
        // The sides of a level go up for ever, but he does not.
        if !self.tuning.can_wall_jump || self.mover.rect.max.y.is_negative() {
            return None;
        }
        [self.me.facing, self.me.facing.opposite()]
            .into_iter()
            .find(|&way| self.mover.has_wall(way, WALL_REACH, Fix::ZERO))
    }

    /// Goes through the floor, if all that he stands on is one-way.
    ///
    /// A platform only stops feet that are over it, so one pixel takes him past this platform and
    /// no other. A lift could overtake him, and so is left out until he lands.
    fn drop_through(&mut self) -> bool {
        if self.mover.floor(Fix::ZERO, OneWays::Pass).1.exists() {
            return false;
        }
        self.me.air.passing = self.me.ground.body;
        self.mover.pass(self.me.ground.body);
        self.mover.down(px(1), OneWays::Pass);
        self.leave_ground();
        self.me.timers.mode = 0;
        self.events.add(Event::Dropped);
        true
    }
}
