//! The order of a tick: ride, act, move, count timers down, and react to tiles.

use super::context::Tick;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::motion::{Crates, ESCAPE_RANGE, Ride, is_under_water};
use crate::character::state::Hands;
use crate::character::tuning::Hazards;
use crate::level::Tile;
use crate::math::{Fix, Rect, Vec2};

impl Tick<'_> {
    /// Plays the tick. `driven` is the velocity of a move of the game's own.
    pub fn play(&mut self, driven: Option<&Vec2>) {
        if !self.ride() || !self.keep_fitting() {
            return self.die(Event::Crushed);
        }
        if self.me.hands != Hands::Empty {
            self.check_hold();
        }

        if self.me.mode == Mode::Hurt && self.me.timers.mode > 0 {
            self.knock_back();
        } else if let Some(&velocity) = driven {
            self.make_custom_move(velocity);
        } else {
            if self.me.mode == Mode::Hurt {
                self.me.velocity.x = Fix::ZERO;
            }
            if self.is_on_a_link() {
                self.hang();
            } else if !self.use_ladder() {
                self.jump_slide_or_dash();
                self.steer();
                self.travel();
            }
            self.shoot();
        }

        if self.me.timers.are_running() {
            self.count_down();
        }
        self.react_to_tiles();
    }

    /// Goes with lifts and crates. False if they crush him.
    fn ride(&mut self) -> bool {
        let caught_up = core::mem::take(&mut self.me.caught_up);
        let mut picked_up = match self.mover.ride(self.me.ground, self.tuning.step, caught_up) {
            Ride::Unchanged => None,
            Ride::PickedUp(ground) => Some(ground),
            Ride::Crushed => return false,
        };
        if self.mover.has_bodies_near() {
            picked_up = self.mover.make_way_for_crates(self.tuning.step).or(picked_up);
        }
        if let Some(ground) = picked_up {
            self.effects.is_picked_up = true;
            self.land(ground);
            if self.me.mode == Mode::Climb {
                self.me.mode = Mode::Stand;
            }
        }
        true
    }

    /// Makes way for changed tiles, and takes on a changed size. False if there is no room.
    fn keep_fitting(&mut self) -> bool {
        let is_usual = !self.me.crouched
            && self.mover.rect.size() == self.tuning.size
            && self.me.revision == self.mover.world.terrain().revision();
        is_usual || self.refit()
    }

    #[cold]
    #[inline(never)]
    fn refit(&mut self) -> bool {
        let (rect, size) = (self.mover.rect, self.tuning.size_when(self.me.crouched));
        if size != rect.size() {
            self.mover.rect = Rect::standing_at(rect.feet(), size);
            if !self.mover.move_to_free_space(size.half(), Crates::Pass) {
                self.mover.rect = rect;
            }
        }
        let revision = self.mover.world.terrain().revision();
        if self.me.revision == revision {
            return true;
        }
        self.me.revision = revision;
        self.me.forget_tiles();
        self.mover.move_to_free_space(ESCAPE_RANGE, Crates::Pass)
    }

    /// Knockback: a constant push, opposite to the way he faces.
    #[cold]
    fn knock_back(&mut self) {
        self.stand_up();
        self.me.velocity.x = self.me.facing.opposite().apply(self.tuning.knockback_speed);
        self.travel();
        self.me.mode = Mode::Hurt;
    }

    #[cold]
    fn make_custom_move(&mut self, velocity: Vec2) {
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
        if self.intent.wants_shot() && tuning.can_shoot && me.timers.reload == 0 && !me.crouched {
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
    fn react_to_tiles(&mut self) {
        let (terrain, rect) = (self.mover.world.terrain(), self.mover.rect);
        let inside = self.me.tile_cache.kinds_in(terrain, &rect);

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
}
