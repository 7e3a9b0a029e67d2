//! One tick of a character, from top to bottom.

mod jump;
mod ladder;
mod travel;
mod walk;

pub(super) use walk::approach;

use super::motion::{ESCAPE, Ground, Mover, Ride, Sight};
use super::senses::is_under_water;
use super::{Air, Character, Event, Events, Hazards, Intent, Mode, Pace, Tuning};
use crate::level::Tile;
use crate::math::{Fix, Rect, Vec2};
use crate::physics::BodyId;

pub(super) type Pushed = heapless::Vec<BodyId, 4>;

/// A character during his tick.
pub(super) struct Turn<'a> {
    pub me: &'a mut Character,
    pub tuning: &'a Tuning,
    pub intent: Intent,
    pub mover: Mover<'a>,
    pub events: Events,
    /// The crates that he pushes. They move once he has, and he closes the gap on the next tick.
    pub pushed: &'a mut Pushed,
}

impl Turn<'_> {
    /// Plays the tick. `driven` is the velocity of a move of the game's own.
    pub fn play(&mut self, driven: Option<&Vec2>) {
        if !self.ride() || !self.keep_fitting() {
            return self.die(Event::Crushed);
        }

        if self.me.mode == Mode::Hurt && self.me.timers.mode > 0 {
            self.reel();
        } else if let Some(&velocity) = driven {
            self.obey(velocity);
        } else {
            if self.me.mode == Mode::Hurt {
                self.me.velocity.x = Fix::ZERO;
            }
            if !self.use_ladder() {
                self.jump_slide_or_dash();
                self.steer();
                self.travel();
            }
            self.shoot();
        }

        if self.me.timers.are_running() {
            self.count_down();
        }
        self.feel_the_tiles();
    }

    /// Goes with lifts and crates. False if they crush him.
    fn ride(&mut self) -> bool {
        let caught_up = core::mem::take(&mut self.me.caught_up);
        match self.mover.ride(self.me.ground, self.tuning.step, caught_up) {
            Ride::Kept => true,
            Ride::PickedUp(ground) => {
                self.land(ground);
                if self.me.mode == Mode::Climb {
                    self.me.mode = Mode::Stand;
                }
                true
            }
            Ride::Crushed => false,
        }
    }

    /// Makes way for changed tiles, and takes on a changed size. False if there is no room.
    fn keep_fitting(&mut self) -> bool {
        let is_usual = !self.me.low
            && self.mover.rect.size() == self.tuning.size
            && self.me.revision == self.mover.world.terrain().revision();
        is_usual || self.refit()
    }

    #[cold]
    #[inline(never)]
    fn refit(&mut self) -> bool {
        let (rect, size) = (self.mover.rect, self.tuning.size_when(self.me.low));
        if size != rect.size() {
            self.mover.rect = Rect::standing_at(rect.feet(), size);
            if !self.mover.make_room(size.half()) {
                self.mover.rect = rect;
            }
        }
        let revision = self.mover.world.terrain().revision();
        if self.me.revision == revision {
            return true;
        }
        (self.me.revision, self.me.sight) = (revision, Sight::default());
        self.me.pace = Pace::Full;
        self.mover.make_room(ESCAPE)
    }

    /// Knockback: a constant push, opposite to the way he faces.
    #[cold]
    fn reel(&mut self) {
        self.stand_up();
        self.me.velocity.x = self.me.facing.opposite().apply(self.tuning.knockback_speed);
        self.travel();
        self.me.mode = Mode::Hurt;
    }

    #[cold]
    fn obey(&mut self, velocity: Vec2) {
        self.me.timers.mode = 0;
        self.me.mode = Mode::Custom;
        self.stand_up();
        if velocity.y.is_negative() {
            self.leave_ground();
        }
        self.me.velocity = velocity;
        self.travel();
        self.me.mode = Mode::Custom;
    }

    fn shoot(&mut self) {
        let Self { me, tuning, .. } = self;
        if self.intent.wants_shot() && tuning.can_shoot && me.timers.reload == 0 && !me.low {
            me.timers.reload = tuning.reload_ticks;
            me.timers.aim = tuning.aim_ticks.saturating_add(1);
            self.events.add(Event::Shot);
        }
    }

    fn count_down(&mut self) {
        let timers = &mut self.me.timers;
        timers.mode = timers.mode.saturating_sub(1);
        timers.jump_buffer = timers.jump_buffer.saturating_sub(1);
        timers.wall_kick = timers.wall_kick.saturating_sub(1);
        timers.regrab = timers.regrab.saturating_sub(1);
        timers.reload = timers.reload.saturating_sub(1);
        timers.aim = timers.aim.saturating_sub(1);
        if self.me.mode != Mode::Hurt {
            timers.invincible = timers.invincible.saturating_sub(1);
        }
    }

    /// Water, hazards and the bottom of the level.
    fn feel_the_tiles(&mut self) {
        let (terrain, rect) = (self.mover.world.terrain(), self.mover.rect);
        let inside = self.me.sight.look(terrain, &rect);

        let in_water = inside.is(Tile::WATER) && is_under_water(terrain, rect);
        if core::mem::replace(&mut self.me.in_water, in_water) != in_water {
            self.events.add(Event::Splashed);
        }

        let touched = inside | self.mover.touched | self.me.ground.tile;
        if touched.is(Tile::HAZARD) && !self.me.is_invincible() {
            core::hint::cold_path();
            match self.tuning.hazards {
                Hazards::Hurt => {
                    self.me.hurt(self.tuning);
                    self.events.add(Event::HurtByHazard);
                }
                Hazards::Kill => self.die(Event::HurtByHazard),
                Hazards::Ignore => {}
            }
        }

        if rect.min.y >= terrain.bounds().max.y && terrain.level().is_some() {
            self.die(Event::FellOut);
        }
    }

    #[cold]
    fn die(&mut self, cause: Event) {
        self.me.kill();
        self.events.add(cause);
        self.events.add(Event::Died);
    }

    fn land(&mut self, ground: Ground) {
        if !self.me.ground.exists() {
            self.events.add(Event::Landed);
            self.me.air = Air::default();
            self.me.timers.wall_kick = 0;
        }
        self.me.ground = ground;
        self.me.velocity.y = Fix::ZERO;
    }

    /// Leaves the ground on purpose, which earns no coyote time.
    fn leave_ground(&mut self) {
        self.me.ground = Ground::NONE;
        self.me.air.ticks = u8::MAX;
    }

    /// A speed, less what water takes of it.
    fn slowed(&self, amount: Fix, share_in_water: Fix) -> Fix {
        if !self.me.in_water {
            return amount;
        }
        // In 256ths, because a full fixed-point multiply is a library call in Thumb code.
        Fix::from_bits(amount.to_bits().wrapping_mul(share_in_water.to_bits() >> 4) >> 8)
    }
}
