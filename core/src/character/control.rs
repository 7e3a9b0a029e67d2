//! What a game does to a character.

use super::motion::{Ground, Mover, Ride, front, split};
use super::moves::{Pushed, Turn};
use super::{Air, Character, Events, Intent, Mode, Pace, Timers, Tuning};
use crate::math::{Facing, Fix, Vec2};
use crate::physics::{BodyId, BodyKind, Shape, World};

impl Character {
    /// Plays one tick. Call it, or [`drive`](Self::drive), once in each `Game::tick`.
    pub fn tick(&mut self, world: &mut World<'_>, tuning: &Tuning, intent: Intent) -> Events {
        if self.stroll(world, tuning, intent) {
            return Events::NONE;
        }
        self.play(world, tuning, intent, None)
    }

    /// Plays one tick of a move of the game's own, in which he goes at `velocity`.
    ///
    /// Walls, slopes, lifts, hazards and knockback act as they always do. When the game calls
    /// [`tick`](Self::tick) again, he goes on from the speed that he has then.
    pub fn drive(&mut self, world: &mut World<'_>, tuning: &Tuning, velocity: Vec2) -> Events {
        self.play(world, tuning, Intent::NONE, Some(&limited(velocity)))
    }

    /// Follows the crate that he stands on, which the solver moves after his tick.
    ///
    /// Call it in `Game::react`. Without it he follows in his next tick, and is drawn that far behind.
    pub fn catch_up(&mut self, world: &mut World<'_>, tuning: &Tuning) {
        let ridden = self.ground.body.and_then(|id| world.body(id));
        let on_a_crate = ridden.is_some_and(|body| body.kind() == BodyKind::Dynamic);
        if !on_a_crate || self.caught_up || self.mode == Mode::Dead {
            return;
        }
        let rect = {
            let mut mover = Mover::new(world, self);
            if mover.ride(self.ground, tuning.step, false) == Ride::Crushed {
                return;
            }
            mover.rect
        };
        (self.rect, self.caught_up) = (rect, true);
        world.place(self.body, rect);
    }

    /// Throws him, as a spring or a stomp does. Does nothing while he is hurt or dead.
    pub fn launch(&mut self, velocity: Vec2) {
        if self.can_act() {
            self.interrupt(Mode::Fall);
            self.velocity = limited(velocity);
            if velocity.y.is_negative() {
                (self.mode, self.ground) = (Mode::Jump, Ground::NONE);
                self.air = Air { ticks: u8::MAX, ..Air::default() };
            }
        }
    }

    /// Turns him.
    pub fn face(&mut self, way: Facing) {
        self.facing = way;
    }

    /// Knocks him back, unless he is invincible. True if it did, and the game should take health.
    pub fn hurt(&mut self, tuning: &Tuning) -> bool {
        if self.is_invincible() {
            return false;
        }
        self.interrupt(Mode::Hurt);
        self.velocity = Vec2::new(Fix::ZERO, self.velocity.y.max(Fix::ZERO));
        let (mode, invincible) = (tuning.knockback_ticks, tuning.invincible_ticks);
        self.timers = Timers { mode, invincible, ..Timers::default() };
        true
    }

    /// Makes him invincible for this many ticks.
    pub fn protect(&mut self, ticks: u16) {
        self.timers.invincible = ticks;
        self.pace = Pace::Full;
    }

    /// Stops him where he is, until he respawns.
    pub fn kill(&mut self) {
        self.interrupt(Mode::Dead);
        self.velocity = Vec2::ZERO;
        self.timers = Timers::default();
    }

    fn interrupt(&mut self, mode: Mode) {
        self.mode = mode;
        (self.timers.mode, self.timers.wall_kick) = (0, 0);
        (self.air.rising_by_choice, self.air.dashing) = (false, false);
        self.pace = Pace::Full;
    }

    #[inline(never)]
    fn play(
        &mut self,
        world: &mut World<'_>,
        tuning: &Tuning,
        intent: Intent,
        driven: Option<&Vec2>,
    ) -> Events {
        if self.mode == Mode::Dead {
            return Events::NONE;
        }
        let mut pushed = Pushed::new();
        let (rect, events) = {
            let mut turn = Turn {
                mover: Mover::new(world, self),
                me: self,
                tuning,
                intent,
                events: Events::NONE,
                pushed: &mut pushed,
            };
            turn.play(driven);
            (turn.mover.rect, turn.events)
        };

        let before = core::mem::replace(&mut self.rect, rect);
        self.choose_pace(world.terrain(), &before);
        world.place(self.body, rect);
        for &id in &pushed {
            self.shove(world, id);
        }
        events
    }

    /// Moves a crate to where his front will be on the next tick, if it is not there yet.
    #[inline(never)]
    fn shove(&self, world: &mut World<'_>, id: BodyId) {
        let Some(body) = world.body(id) else { return };
        let (way, speed) = split(self.velocity.x);
        let gap = way.apply(front(body.rect(), way.opposite()) - front(self.rect, way));
        let mut wanted = speed - gap;
        if body.shape() == Shape::Circle {
            // It rolls the rest: as fast as it does already, or else as fast as it is shoved.
            wanted -= way.apply(body.velocity().x).max(wanted / 2);
        }
        if wanted > Fix::ZERO {
            world.shove(id, way.apply(wanted));
        }
    }
}

fn limited(velocity: Vec2) -> Vec2 {
    let limit = |speed: Fix| speed.clamp(-Tuning::MAX_SPEED, Tuning::MAX_SPEED);
    Vec2::new(limit(velocity.x), limit(velocity.y))
}
