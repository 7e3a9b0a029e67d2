//! Taking hold of a ladder, climbing it, and the four ways off it: top, bottom, jump and hit.

use super::context::Tick;
use crate::character::events::Event;
use crate::character::mode::Mode;
use crate::character::motion::{
    Ground, OneWays, below, beside, between_x, centre_line, front, to_grid_line,
};
use crate::character::state::Air;
use crate::level::{CELL, Tile};
use crate::math::{Facing, Fix, Rect, Vec2, px};

/// How far his middle may be from a ladder that he takes hold of.
const REACH: Fix = px(2);

/// He climbs the middle of a ladder up to this wide, and anywhere on a wider one.
const NARROW: Fix = px(16);

/// For how long after he lets go Up does not take hold again.
const REGRAB_TICKS: u8 = 12;

impl Tick<'_> {
    /// True if he spent the tick on a ladder.
    pub(super) fn use_ladder(&mut self) -> bool {
        if self.me.mode == Mode::Climb {
            return self.climb();
        }
        let able = self.tuning.can_climb && !self.me.crouched && self.me.timers.regrab == 0;
        if able && self.intent.wants_up() {
            self.grab(self.mover.rect, Fix::ZERO)
        } else if able && self.intent.wants_down() && self.me.ground.tile.is(Tile::ONE_WAY) {
            self.grab(below(self.mover.rect, Fix::ZERO), self.climb_speed())
        } else {
            false
        }
    }

    /// Takes hold of a ladder that is in `area`, if he can then go down by `descent`.
    #[cold]
    #[inline(never)]
    fn grab(&mut self, area: Rect, descent: Fix) -> bool {
        let Some(ladder) = self.ladder_near(area) else { return false };
        let start = self.mover.rect;
        let (left, right) = (ladder.min.x - start.min.x, ladder.max.x - start.max.x);
        let dx = if ladder.width() <= NARROW.max(start.width()) {
            Fix::from_bits((left + right).to_bits() / 2)
        } else {
            left.max(Fix::ZERO) + right.min(Fix::ZERO)
        };
        self.mover.sideways(dx, Fix::ZERO);
        if descent > Fix::ZERO {
            self.mover.down(descent, OneWays::Pass);
        }
        let stuck_on_top = descent > Fix::ZERO && self.mover.rect.max.y <= start.max.y;
        if stuck_on_top || !self.holds_ladder(self.mover.rect) {
            self.mover.rect = start;
            return false;
        }

        self.me.mode = Mode::Climb;
        self.me.velocity = Vec2::ZERO;
        self.me.ground = Ground::NONE;
        self.me.air = Air { ticks: u8::MAX, ..Air::default() };
        self.me.hit_wall = false;
        let timers = &mut self.me.timers;
        (timers.mode, timers.wall_kick, timers.jump_buffer) = (0, 0, 0);
        self.events.add(Event::GrabbedLadder);
        true
    }

    #[inline(never)]
    fn climb(&mut self) -> bool {
        let Self { tuning, intent, .. } = *self;
        self.me.facing = intent.way().unwrap_or(self.me.facing);
        self.me.velocity = Vec2::ZERO;

        if intent.wants_jump() || !self.holds_ladder(self.mover.rect) {
            self.me.mode = Mode::Fall;
            self.me.timers.regrab = REGRAB_TICKS;
            if intent.wants_jump() && tuning.can_ladder_jump && !intent.wants_down() {
                self.jump();
            }
            // The press is spent, and must not also be a jump in the air.
            self.intent = intent.jump(false);
            return false;
        }

        let aiming = self.me.timers.aim > 0 || intent.wants_shot() && tuning.can_shoot;
        if intent.wants_up() && !aiming {
            self.climb_up(self.climb_speed());
        } else if intent.wants_down() && !aiming {
            self.climb_down(self.climb_speed());
        }
        true
    }

    fn climb_up(&mut self, speed: Fix) {
        if self.holds_ladder(self.mover.rect.moved(Vec2::new(Fix::ZERO, -speed))) {
            if self.mover.up(speed) {
                self.me.velocity.y = -speed;
                return;
            }
        } else if self.mover.up(to_grid_line(-self.mover.rect.max.y)) {
            let top = self.mover.snap_to_ground(Fix::ZERO);
            return self.step_off(top);
        }
        self.raise_load(Fix::DELTA, speed);
    }

    fn climb_down(&mut self, speed: Fix) {
        let goes_on = self.holds_ladder(below(below(self.mover.rect, speed), Fix::ZERO));
        let ground = self.mover.down(speed, if goes_on { OneWays::Pass } else { OneWays::Stop });
        if ground.exists() || !self.holds_ladder(self.mover.rect) {
            self.step_off(ground);
        } else {
            self.me.velocity.y = speed;
        }
    }

    fn step_off(&mut self, ground: Ground) {
        self.me.ground = ground;
        self.me.mode = Mode::Fall;
        if ground.exists() {
            self.me.mode = Mode::Stand;
            self.me.air = Air::default();
        }
    }

    /// At most a cell, so that the top of a ladder is always the next grid line.
    fn climb_speed(&self) -> Fix {
        self.tuning.climb_speed.min(px(CELL)).max(Fix::DELTA)
    }

    fn holds_ladder(&self, area: Rect) -> bool {
        self.is_ladder(centre_line(area).grown(Vec2::new(REACH + px(CELL / 2), Fix::ZERO)))
    }

    fn is_ladder(&self, area: Rect) -> bool {
        self.mover.world.terrain().kinds_in(&area).is(Tile::LADDER)
    }

    /// The columns of the ladder that is near the middle of an area, up to two each side of it.
    fn ladder_near(&self, area: Rect) -> Option<Rect> {
        let hands = centre_line(area).grown(Vec2::new(REACH, Fix::ZERO));
        if !self.is_ladder(hands) {
            return None;
        }
        let column_at = |way: Facing| {
            let hand = front(hands, way);
            let edge = hand + way.apply(to_grid_line(way.apply(hand) - Fix::DELTA) - Fix::DELTA);
            beside(between_x(area, edge, edge), way.opposite(), px(CELL))
        };
        let ways = [self.me.facing, self.me.facing.opposite()];
        let mut ladder = ways.into_iter().map(column_at).find(|&column| self.is_ladder(column))?;
        for way in ways {
            for _ in 0..2 {
                let next = beside(ladder, way, px(CELL));
                if self.is_ladder(next) {
                    let (left, right) =
                        (ladder.min.x.min(next.min.x), ladder.max.x.max(next.max.x));
                    ladder = between_x(ladder, left, right);
                }
            }
        }
        Some(ladder)
    }
}
