//! Moving him by his velocity, and what he meets on the way.

use super::context::Tick;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::motion::{Crates, OneWays, way_and_size};
use crate::math::{Fix, Vec2};

impl Tick<'_> {
    /// Moves, and then applies gravity: the other order would make every jump a tenth lower.
    pub(super) fn travel(&mut self) {
        if self.me.ground.exists() {
            self.travel_on_ground();
        } else if self.me.velocity.y.is_negative() {
            self.rise();
        } else {
            self.go_sideways(self.me.velocity.x, Fix::ZERO);
            self.fall();
        }

        if self.me.ground.exists() {
            self.set_ground_mode();
        } else {
            self.apply_gravity();
        }
    }

    fn travel_on_ground(&mut self) {
        let dx = self.me.velocity.x + self.me.ground.tile.conveyor_speed();
        self.go_sideways(dx, self.tuning.step);
        // No slope falls away faster than he goes along it.
        self.me.ground = self.mover.snap_to_ground(dx.abs() + self.tuning.step);
        if self.me.ground.exists() {
            self.me.velocity.y = Fix::ZERO;
        } else {
            // He drops at once, or he would skim over a shaft that is only just wider than he is.
            self.me.air.dashing = self.me.mode == Mode::Dash;
            self.me.velocity.y = self.gravity();
            self.fall();
        }
    }

    fn rise(&mut self) {
        let goal = self.mover.rect.min.y + self.me.velocity.y;
        let room = self.room_for_load(Vec2::new(Fix::ZERO, self.me.velocity.y));
        if let Some(room) = room.filter(|&room| room < -self.me.velocity.y) {
            self.mover.up(room);
            self.me.velocity.y = Fix::ZERO;
            self.events.add(Event::HitCeiling);
        } else if !self.mover.up(-self.me.velocity.y)
            && !self.correct_corner(self.mover.rect.min.y - goal)
            && !self.jump_with_load(self.mover.rect.min.y - goal)
        {
            self.me.velocity.y = Fix::ZERO;
            self.events.add(Event::HitCeiling);
        }
        let feet = self.mover.rect.max.y;
        self.go_sideways(self.me.velocity.x, Fix::ZERO);
        if self.mover.rect.max.y < feet {
            // A slope has come up faster than he has.
            let ground = self.mover.snap_to_ground(Fix::ZERO);
            if ground.exists() {
                self.land(ground);
            }
        }
    }

    /// Slips past a corner that his head has only clipped, and rises the rest of the way.
    #[cold]
    #[inline(never)]
    fn correct_corner(&mut self, rest: Fix) -> bool {
        let reach = Vec2::new(self.tuning.corner_correction, Fix::ZERO);
        if reach.x <= Fix::ZERO {
            return false;
        }
        let higher = self.mover.rect.moved(Vec2::new(Fix::ZERO, -rest));
        let Some(aside) = self.mover.nearest_free_offset(higher, reach, Crates::Pass) else {
            return false;
        };
        self.mover.sideways(aside.x, Fix::ZERO) && self.mover.up(rest)
    }

    fn fall(&mut self) {
        if self.is_wall_sliding() {
            self.me.velocity.y = self.me.velocity.y.min(self.tuning.wall_slide_speed);
        }
        let ground = self.mover.down(self.me.velocity.y, OneWays::Stop);
        if ground.exists() {
            self.land(ground);
        }
    }

    fn go_sideways(&mut self, dx: Fix, step: Fix) {
        let hit_wall = match self.room_for_load(Vec2::new(dx, Fix::ZERO)) {
            Some(room) => !self.mover.sideways(dx.clamp(-room, room), step) || room < dx.abs(),
            None => !self.mover.sideways(dx, step),
        };
        let had_hit_wall = core::mem::replace(&mut self.me.hit_wall, hit_wall);
        if self.mover.has_bodies_near() && self.push_crates() || !hit_wall {
            return;
        }
        if !had_hit_wall {
            self.events.add(Event::HitWall);
        }
        // A conveyor may hold him to a wall that he is walking away from.
        if dx.is_negative() == self.me.velocity.x.is_negative() {
            self.me.velocity.x = Fix::ZERO;
        }
        if self.me.mode != Mode::Hurt {
            self.me.timers.mode = 0;
        }
    }

    /// True if he is walking or sliding into crates.
    #[inline(never)]
    fn push_crates(&mut self) -> bool {
        let (way, speed) = way_and_size(self.me.velocity.x);
        let willing = self.me.mode == Mode::Slide || self.intent.way() == Some(way);
        let able = self.me.ground.exists() && self.me.mode != Mode::Hurt;
        if !willing || !able || speed == Fix::ZERO || self.tuning.push_speed <= Fix::ZERO {
            return false;
        }
        self.mover.list_crates_against(way, &mut self.effects.pushed);
        if !self.effects.pushed.is_empty() {
            self.me.velocity.x = way.apply(speed.min(self.tuning.push_speed));
        }
        !self.effects.pushed.is_empty()
    }

    fn set_ground_mode(&mut self) {
        self.me.mode = match self.me.mode {
            Mode::Dash | Mode::Pull => self.me.mode,
            _ if self.me.crouched => Mode::Slide,
            _ if !self.effects.pushed.is_empty() => Mode::Push,
            _ if self.intent.way().is_some() => Mode::Walk,
            _ => Mode::Stand,
        };
    }

    fn apply_gravity(&mut self) {
        if self.me.mode != Mode::Hurt {
            self.me.timers.mode = 0;
        }
        self.me.mode = if self.me.velocity.y.is_negative() {
            Mode::Jump
        } else if self.is_wall_sliding() {
            self.me.air.dashing = false;
            Mode::WallSlide
        } else {
            Mode::Fall
        };
        let limit = if self.me.in_water { self.tuning.sink_speed } else { self.tuning.fall_speed };
        self.me.velocity.y = (self.me.velocity.y + self.gravity()).min(limit);
        self.me.air.ticks = self.me.air.ticks.saturating_add(1);
    }

    fn is_wall_sliding(&self) -> bool {
        self.tuning.can_wall_slide
            && self.me.hit_wall
            && self.me.mode != Mode::Hurt
            && self.intent.way().is_some()
    }
}
