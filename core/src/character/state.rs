//! `Character`: his state, and the calls that read or change it without looking at the world.

use super::floor_cache::FloorCache;
use super::mode::Mode;
use super::motion::{Ground, Mover, NO_AREA, Obstacles, TileCache};
use super::tuning::Tuning;
use crate::level::Tile;
use crate::math::{Facing, Fix, Rect, Vec2};
use crate::physics::{BodyId, BodyTraits, World};
use crate::state::State;

/// Someone who walks, jumps and climbs, with a body in the world that crates collide with.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # let mut bodies = Bodies::<8>::new();
/// # let mut world = bodies.world();
/// # world.load(&destructure_format::sketch("...... ...... ######").open());
/// let tuning = Tuning::CLASSIC;
/// let mut hero = Character::spawn(&mut world, &tuning, Vec2::px(16, 32), 0)?;
/// assert!(hero.is_grounded());
///
/// let events = hero.tick(&mut world, &tuning, Intent::walk(Facing::Right).jump(true));
/// assert!(events.has(Event::Jumped) && hero.mode() == Mode::Jump);
/// # Ok::<(), destructure_engine::physics::SpawnError>(())
/// ```
#[derive(Clone, Debug, State)]
pub struct Character {
    pub(super) body: BodyId,
    pub(super) rect: Rect,
    pub(super) velocity: Vec2,
    pub(super) facing: Facing,
    pub(super) mode: Mode,
    pub(super) ground: Ground,
    /// Whether he has followed the last move of the crate that he stands on.
    pub(super) caught_up: bool,
    /// Whether his last move was stopped by a wall.
    pub(super) hit_wall: bool,
    /// Whether he has the height of a slide.
    pub(super) crouched: bool,
    pub(super) in_water: bool,
    pub(super) air: Air,
    pub(super) timers: Timers,
    /// The revision of the terrain in which he was last known to fit.
    pub(super) revision: u16,
    pub(super) hands: Hands,
    /// Of his body, as it was when he last spawned.
    pub(super) traits: Option<BodyTraits>,
    #[state(skip)]
    pub(super) fast_path: FastPath,
    /// A way in which his last `plain_walk` saw that the tiles have no ledge.
    #[state(skip)]
    pub(super) no_ledge: Option<Facing>,
    #[state(skip)]
    pub(super) floor_cache: FloorCache,
    #[state(skip)]
    pub(super) tile_cache: TileCache,
}

/// What has happened since he last stood or climbed.
#[derive(Clone, Copy, Debug, Default, State)]
pub(super) struct Air {
    /// Ticks since he walked off a ledge, or `u8::MAX` if he left the ground on purpose.
    pub(super) ticks: u8,
    pub(super) jumps: u8,
    /// Whether letting go of the button would cut his rise short.
    pub(super) can_cut_jump: bool,
    /// Whether he jumped out of a dash, and keeps its speed.
    pub(super) dashing: bool,
    /// For how many more ticks he counts as hanging on the link that last pulled him.
    pub(super) hanging: u8,
    /// Whether he has swung on a link, and keeps that speed.
    pub(super) has_swung: bool,
    /// Whether he has jumped into a crate, and lifted it.
    pub(super) has_lifted: bool,
    /// The one-way body that he dropped through.
    pub(super) passing: Option<BodyId>,
}

/// Ticks that are left of things that last a while.
#[derive(Clone, Copy, Debug, Default, State)]
pub(super) struct Timers {
    /// Of a slide, a dash or a knockback.
    pub(super) mode: u8,
    pub(super) jump_buffer: u8,
    pub(super) wall_kick: u8,
    /// Before he takes hold of a ladder again.
    pub(super) regrab: u8,
    pub(super) reload: u8,
    pub(super) aim: u8,
    pub(super) invincible: u16,
}

impl Timers {
    #[inline(always)]
    pub(super) const fn are_running(&self) -> bool {
        let Self { mode, jump_buffer, wall_kick, regrab, reload, aim, invincible } = *self;
        (mode | jump_buffer | wall_kick | regrab | reload | aim) as u16 | invincible != 0
    }
}

/// Which kind of `plain_walk` his next tick may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum FastPath {
    /// None.
    #[default]
    Off,
    /// One with no body near.
    Alone,
    AmongBodies,
}

/// What he has hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub(super) enum Hands {
    Empty,
    /// Over his head. It has been `astray` from there for so many ticks.
    Carrying {
        body: BodyId,
        astray: u8,
    },
    Pulling(BodyId),
    OnLink,
}

impl Character {
    /// His body in the world.
    #[inline]
    pub const fn body(&self) -> BodyId {
        self.body
    }

    /// The area he takes up.
    #[inline]
    pub const fn rect(&self) -> Rect {
        self.rect
    }

    /// His own speed in pixels a tick, without that of a lift or a conveyor under him.
    #[inline]
    pub const fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// The way he looks.
    #[inline]
    pub const fn facing(&self) -> Facing {
        self.facing
    }

    /// What he is doing.
    #[inline]
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether he stands on something.
    #[inline]
    pub const fn is_grounded(&self) -> bool {
        self.ground.exists()
    }

    /// What he stands on: [`Tile::EMPTY`] in the air, and solid or one-way on a body.
    #[inline]
    pub const fn ground(&self) -> Tile {
        self.ground.tile
    }

    /// The lift, crate or other body that he stands on.
    #[inline]
    pub const fn riding(&self) -> Option<BodyId> {
        self.ground.body
    }

    /// Whether his centre is under water.
    #[inline]
    pub const fn is_in_water(&self) -> bool {
        self.in_water
    }

    /// Whether he shot a moment ago, and still aims.
    #[inline]
    pub const fn is_shooting(&self) -> bool {
        self.timers.aim > 0
    }

    /// Whether he is neither hurt nor dead, and so follows an intent.
    #[inline]
    pub const fn can_act(&self) -> bool {
        !matches!(self.mode, Mode::Hurt | Mode::Dead)
    }

    /// Whether [`hurt`](Self::hurt) would do nothing.
    #[inline]
    pub const fn is_invincible(&self) -> bool {
        self.timers.invincible > 0 || !self.can_act()
    }

    /// Whether he is invincible and back in control, which games show by blinking.
    #[inline]
    pub const fn is_blinking(&self) -> bool {
        self.timers.invincible > 0 && self.can_act()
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

    /// As [`launch`](Self::launch), but he keeps his speed sideways until he lands, unless he steers
    /// against it: as when another throws him.
    pub fn fling(&mut self, velocity: Vec2) {
        self.launch(velocity);
        self.air.has_swung |= self.can_act();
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
        self.fast_path = FastPath::Off;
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
        (self.air.can_cut_jump, self.air.dashing) = (false, false);
        self.fast_path = FastPath::Off;
    }

    /// One who is nowhere yet.
    pub(super) fn fresh(body: BodyId, facing: Facing) -> Self {
        Self {
            body,
            rect: Rect::default(),
            velocity: Vec2::ZERO,
            facing,
            mode: Mode::Fall,
            ground: Ground::NONE,
            caught_up: false,
            hit_wall: false,
            crouched: false,
            in_water: false,
            air: Air { ticks: u8::MAX, ..Air::default() },
            timers: Timers::default(),
            revision: 0,
            hands: Hands::Empty,
            traits: None,
            fast_path: FastPath::Off,
            no_ledge: None,
            floor_cache: FloorCache::default(),
            tile_cache: TileCache::default(),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn forget_tiles(&mut self) {
        (self.floor_cache, self.tile_cache) = Default::default();
    }

    /// A box where he is, which meets what he meets.
    #[inline(always)]
    pub(super) fn mover<'a>(&self, world: &'a World<'a>) -> Mover<'a> {
        let obstacles = Obstacles::new(self.body, self.air.passing);
        let is_current = self.revision == world.terrain().revision();
        let air = if is_current { self.tile_cache.air() } else { NO_AREA };
        Mover::new(world, self.rect, self.facing, obstacles, air)
    }
}

pub(super) fn limited(velocity: Vec2) -> Vec2 {
    let limit = |speed: Fix| speed.clamp(-Tuning::MAX_SPEED, Tuning::MAX_SPEED);
    Vec2::new(limit(velocity.x), limit(velocity.y))
}
