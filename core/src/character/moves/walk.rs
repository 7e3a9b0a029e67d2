//! How fast he goes sideways: walking, sliding and dashing.

use super::context::Tick;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::state::Hands;
use crate::level::Tile;
use crate::math::{Fix, px};

/// How fast he lifts a crate that keeps him from standing up.
const STANDING_UP_SPEED: Fix = px(2);

impl Tick<'_> {
    pub(super) fn steer(&mut self) {
        let tuning = self.tuning;
        if self.me.timers.wall_kick > 0 {
            return;
        }
        if let Some(way) = self.intent.way() {
            if way != self.me.facing {
                // Turning round ends a slide or a dash.
                self.me.timers.mode = 0;
            }
            (self.me.facing, self.mover.facing) = (way, way);
        }

        let bursting = self.me.timers.mode > 0;
        if !bursting {
            self.stand_up();
        }
        let was_fast = matches!(self.me.mode, Mode::Slide | Mode::Dash);
        if self.me.crouched && self.me.ground.exists() {
            // Where he cannot stand the slide goes on, so a tunnel never traps him.
            self.me.mode = Mode::Slide;
            return self.set_burst_speed(tuning.slide_speed);
        }
        if bursting && self.me.mode == Mode::Dash {
            return self.set_burst_speed(tuning.dash_speed);
        }
        self.me.mode = Mode::Walk;

        let top_speed = if self.me.air.dashing { tuning.dash_speed } else { tuning.walk_speed };
        let top_speed = self.slowed(top_speed, tuning.water_speed);
        let wanted = self.intent.way().map_or(Fix::ZERO, |way| way.apply(top_speed));
        let mut speed = self.me.velocity.x;
        if was_fast {
            speed = speed.min(top_speed).max(-top_speed);
        }
        self.me.velocity.x = if self.me.air.has_swung && !self.me.ground.exists() {
            self.fly_on(wanted)
        } else if !self.me.ground.exists() {
            approach(speed, wanted, tuning.air_acceleration, tuning.air_acceleration)
        } else if self.me.ground.tile.is(Tile::ICE) {
            approach(speed, wanted, tuning.ice_acceleration, tuning.ice_acceleration)
        } else {
            approach(speed, wanted, tuning.acceleration, tuning.braking)
        };
        if let Hands::Pulling(id) = self.me.hands
            && let Some(body) = self.mover.world.body(id)
        {
            self.keep_to_pulled(body.rect());
        }
    }

    fn set_burst_speed(&mut self, speed: Fix) {
        self.me.velocity.x = self.me.facing.apply(self.slowed(speed, self.tuning.water_speed));
    }

    pub(super) fn begin_slide(&mut self) {
        self.mover.rect.min.y = self.mover.rect.max.y - self.tuning.size_when(true).y;
        self.me.crouched = true;
        self.me.timers.aim = 0;
        self.begin_burst(Mode::Slide, self.tuning.slide_ticks, Event::Slid);
    }

    #[cold]
    pub(super) fn begin_dash(&mut self) {
        self.begin_burst(Mode::Dash, self.tuning.dash_ticks, Event::Dashed);
    }

    fn begin_burst(&mut self, mode: Mode, ticks: u8, event: Event) {
        self.me.facing = self.intent.way().unwrap_or(self.me.facing);
        self.me.mode = mode;
        self.me.timers.mode = ticks;
        self.events.add(event);
    }

    /// Takes his full height if there is room. True if he has it.
    pub(super) fn stand_up(&mut self) -> bool {
        if self.me.crouched {
            let growth = self.tuning.size_when(false).y - self.mover.rect.height();
            let touched = self.mover.touched;
            if self.mover.headroom(growth) == growth {
                self.mover.rect.min.y -= growth;
                self.me.crouched = false;
            } else if self.mover.has_bodies_near() {
                self.raise_load(growth, STANDING_UP_SPEED);
            }
            // Looking up at spikes is not touching them.
            self.mover.touched = touched;
        }
        !self.me.crouched
    }
}

/// A speed one tick nearer to the one that is wanted.
#[inline(always)]
pub const fn approach(speed: Fix, wanted: Fix, gain: Fix, loss: Fix) -> Fix {
    // In raw bits, as a kernel shares it.
    let (speed, wanted) = (speed.to_bits(), wanted.to_bits());
    let is_braking = if speed < wanted { speed < 0 } else { speed > 0 };
    let change = if is_braking { loss.to_bits() } else { gain.to_bits() };
    Fix::from_bits(match speed < wanted {
        true if speed + change < wanted => speed + change,
        false if speed - change > wanted => speed - change,
        _ => wanted,
    })
}
