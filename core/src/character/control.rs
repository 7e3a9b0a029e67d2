//! The calls that act on a character in the world: spawning him, playing his tick, removing him.

use super::events::Events;
use super::footing::find_footing;
use super::intent::Intent;
use super::mode::Mode;
use super::motion::{Pushed, Ride, front, is_under_water, way_and_size};
use super::moves::{Effects, Tick, follow_pull, keep_pushing};
use super::plain_walk;
use super::state::{Character, FastPath, limited};
use super::tuning::Tuning;
use crate::level::Cell;
use crate::math::{Facing, Fix, Rect, Vec2};
use crate::physics::{BodyDef, BodyId, BodyKind, Shape, SpawnError, World};

impl Character {
    /// Adds a character to the world, standing at `feet` and facing right. His body has this `tag`.
    ///
    /// If the place is in the ground or in a wall he takes the nearest that is not.
    pub fn spawn(
        world: &mut World<'_>,
        tuning: &Tuning,
        feet: Vec2,
        tag: u16,
    ) -> Result<Self, SpawnError> {
        Self::spawn_with(world, tuning, feet, |body| body.tag(tag))
    }

    /// As [`spawn`](Self::spawn), with a say in his body: `|body| body.tag(GHOST).mask(!CRATES)`.
    pub fn spawn_with(
        world: &mut World<'_>,
        tuning: &Tuning,
        feet: Vec2,
        body: impl FnOnce(BodyDef) -> BodyDef,
    ) -> Result<Self, SpawnError> {
        let rect = Rect::standing_at(feet, tuning.size_when(false));
        // With any friction, he would carry about a crate that had fallen on him.
        let def = BodyDef::boxed(rect).friction(Fix::ZERO);
        let body = world.spawn(body(def).kind(BodyKind::Character))?;
        let mut character = Self::fresh(body, Facing::Right);
        character.respawn(world, tuning, feet);
        Ok(character)
    }

    /// Puts him at `feet`, alive and at rest, as [`spawn`](Self::spawn) does. He keeps his facing.
    ///
    /// If his body is gone, as it is after `load_level`, he gets a new one like it. If the world
    /// refuses that he is left dead, and [`try_respawn`](Self::try_respawn) says why.
    pub fn respawn(&mut self, world: &mut World<'_>, tuning: &Tuning, feet: Vec2) {
        if self.try_respawn(world, tuning, feet).is_err() {
            self.kill();
        }
    }

    /// As [`respawn`](Self::respawn), but he is left as he was if he cannot have a body.
    pub fn try_respawn(
        &mut self,
        world: &mut World<'_>,
        tuning: &Tuning,
        feet: Vec2,
    ) -> Result<(), SpawnError> {
        let mut body = self.body;
        if let (None, Some(traits)) = (world.body(body), self.traits) {
            let def = BodyDef::boxed(Rect::standing_at(feet, tuning.size_when(false)));
            body = world.spawn(traits.apply(def).kind(BodyKind::Character))?;
        }
        self.let_go(world);
        *self = Self { traits: world.traits_of(body), ..Self::fresh(body, self.facing) };
        (self.rect, self.ground) = find_footing(&mut self.mover(world), tuning, feet);
        if self.ground.exists() {
            (self.mode, self.air.ticks) = (Mode::Stand, 0);
        }
        self.crouched = self.rect.height() < tuning.size_when(false).y;
        if self.crouched && self.ground.exists() {
            self.mode = Mode::Slide;
        }
        self.in_water = is_under_water(world.terrain(), self.rect);
        self.revision = world.terrain().revision();
        plain_walk::prepare_first(self, world.terrain());
        world.place(self.body, self.rect);
        Ok(())
    }

    /// Moves him, and what he carries, without passing what lies between. Unlike after
    /// [`respawn`](Self::respawn), he goes on as he was: with his speed, in mid-jump or on a ladder.
    pub fn shift(&mut self, world: &mut World<'_>, by: Vec2) {
        match self.carried().and_then(|id| world.body(id)) {
            Some(load) => world.teleport(load.id(), load.centre() + by),
            None => self.let_go(world),
        }
        self.rect = self.rect.moved(by);
        (self.ground.body, self.fast_path, self.no_ledge) = (None, FastPath::Off, None);
        // His next tick then checks that he fits.
        self.revision = world.terrain().revision().wrapping_sub(1);
        self.forget_tiles();
        world.place(self.body, self.rect);
    }

    /// Kills him, and takes his body out of the world.
    pub fn remove(&mut self, world: &mut World<'_>) {
        self.kill();
        self.let_go(world);
        world.remove(self.body);
    }

    /// Plays one tick. Call it, or [`drive`](Self::drive), once in each `Game::tick`.
    #[inline(always)]
    pub fn tick(&mut self, world: &mut World<'_>, tuning: &Tuning, intent: Intent) -> Events {
        plain_walk::try_tick(self, world, tuning, intent)
            .unwrap_or_else(|| self.play(world, tuning, intent, None))
    }

    /// Plays one tick of a move of the game's own, in which he goes at `velocity`.
    ///
    /// Walls, slopes, lifts, hazards and knockback act as they always do. When the game calls
    /// [`tick`](Self::tick) again, he goes on from the speed that he has then.
    pub fn drive(&mut self, world: &mut World<'_>, tuning: &Tuning, velocity: Vec2) -> Events {
        self.play(world, tuning, Intent::NONE, Some(&limited(velocity)))
    }

    /// Follows the crate that he stands on and the links that he is on, which the solver moves after
    /// his tick.
    ///
    /// Call it in `Game::react`. Without it he follows in his next tick, and is drawn that far behind.
    pub fn catch_up(&mut self, world: &mut World<'_>, tuning: &Tuning) {
        if world.is_tied(self.body) {
            self.follow_links(world, tuning);
        }
        let ridden = self.ground.body.and_then(|id| world.body(id));
        let on_a_crate = ridden.is_some_and(|body| body.kind() == BodyKind::Dynamic);
        if !on_a_crate || self.caught_up || self.mode == Mode::Dead {
            return;
        }
        let rect = {
            let mut mover = self.mover(world);
            if mover.ride(self.ground, tuning.step, false) == Ride::Crushed {
                return;
            }
            mover.rect
        };
        if Cell::at(rect.min).row < Cell::at(self.rect.min).row {
            self.floor_cache.revise(&rect);
        }
        (self.rect, self.caught_up) = (rect, true);
        world.place(self.body, rect);
    }

    #[inline(never)]
    fn play(
        &mut self,
        world: &mut World<'_>,
        tuning: &Tuning,
        intent: Intent,
        driven: Option<&Vec2>,
    ) -> Events {
        if world.is_tied(self.body) {
            self.follow_links(world, tuning);
        } else {
            self.air.hanging = 0;
            if self.mode == Mode::Push && driven.is_none() && self.push_on(world, tuning, intent) {
                return Events::NONE;
            }
        }
        if self.mode == Mode::Dead {
            self.let_go(world);
            return Events::NONE;
        }
        let mut effects = Effects::default();
        let (rect, events) = {
            let mut tick = Tick {
                mover: self.mover(world),
                me: self,
                tuning,
                intent,
                events: Events::NONE,
                effects: &mut effects,
            };
            tick.play(driven);
            (tick.mover.rect, tick.events)
        };

        let before = core::mem::replace(&mut self.rect, rect);
        if before.height() != rect.height() {
            self.forget_tiles();
        }
        plain_walk::prepare(self);
        if effects.is_picked_up {
            self.fast_path = FastPath::Off;
        }
        world.place(self.body, rect);
        for &id in &effects.pushed {
            self.push_crate(world, id);
        }
        if let Some((bodies, velocity)) = &effects.lifted {
            world.throw_up(bodies, *velocity);
        }
        if effects.lets_go {
            world.release(self.body);
        } else if effects.climbed != 0 {
            world.climb_link(self.body, effects.climbed);
        } else if self.is_holding() {
            self.bring_along(world, &before);
        }
        events
    }

    /// Plays a tick in which he only goes on pushing, or else leaves him as he was.
    #[inline(never)]
    fn push_on(&mut self, world: &mut World<'_>, tuning: &Tuning, intent: Intent) -> bool {
        let mut pushed = Pushed::new();
        if !keep_pushing(self, world, tuning, intent, &mut pushed) {
            return false;
        }
        world.place(self.body, self.rect);
        for &id in &pushed {
            self.push_crate(world, id);
        }
        true
    }

    /// Goes as far as links moved his body in the last step.
    #[cold]
    #[inline(never)]
    fn follow_links(&mut self, world: &mut World<'_>, tuning: &Tuning) {
        let pull = world.take_pull(self.body, self.rect);
        if pull != Vec2::ZERO && self.mode != Mode::Dead {
            self.rect = {
                let mut mover = self.mover(world);
                follow_pull(self, &mut mover, pull, tuning.step);
                mover.rect
            };
            (self.fast_path, self.no_ledge) = (FastPath::Off, None);
            world.place(self.body, self.rect);
        }
    }

    /// Moves a crate to where his front will be on the next tick, if it is not there yet.
    #[inline(never)]
    fn push_crate(&self, world: &mut World<'_>, id: BodyId) {
        let Some(body) = world.body(id) else { return };
        let (way, speed) = way_and_size(self.velocity.x);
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
