//! The character controller, for heroes and for enemies.
//!
//! A character is not a solver body: it is moved exactly against the level, lifts and crates, so
//! it is never springy. Each tick a game gives it an [`Intent`] and a [`Tuning`], and gets back
//! [`Events`]. Health, sound, animation and shots belong to the game.
//!
//! ```
//! use destructure_engine::prelude::*;
//!
//! fn tick(hero: &mut Character, walker: &mut Character, world: &mut World, pad: Pad) {
//!     if hero.tick(world, &Tuning::CLASSIC, Intent::from(pad)).has(Event::Jumped) {
//!         // Play a sound.
//!     }
//!     let onward = walker.patrol(world);
//!     walker.tick(world, &Tuning::WALKER, onward);
//!     if hero.touches(walker) && hero.hurt(&Tuning::CLASSIC) {
//!         // Take some health.
//!     }
//! }
//! ```

mod control;
mod events;
mod intent;
mod mode;
mod motion;
mod moves;
mod presets;
mod runway;
mod senses;
mod spawn;
mod stroll;
mod tuning;

pub use events::{Event, Events};
pub use intent::Intent;
pub use mode::Mode;
pub use tuning::{Hazards, Tuning};

use crate::level::Tile;
use crate::math::{Facing, Rect, Vec2};
use crate::physics::BodyId;
use crate::state::State;
use motion::{Ground, Sight};
use runway::Runway;
use stroll::Pace;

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
    body: BodyId,
    rect: Rect,
    velocity: Vec2,
    facing: Facing,
    mode: Mode,
    ground: Ground,
    /// Whether he has followed the last move of the crate that he stands on.
    caught_up: bool,
    /// Whether his last move was stopped by a wall.
    walled: bool,
    /// Whether he has the height of a slide.
    low: bool,
    in_water: bool,
    air: Air,
    timers: Timers,
    /// The terrain in which he was last known to fit.
    revision: u16,
    #[state(skip)]
    pace: Pace,
    #[state(skip)]
    runway: Runway,
    #[state(skip)]
    sight: Sight,
}

/// What has happened since he last stood or climbed.
#[derive(Clone, Copy, Debug, Default, State)]
struct Air {
    /// Ticks since he walked off a ledge, or `u8::MAX` if he left the ground on purpose.
    ticks: u8,
    jumps: u8,
    /// Whether letting go of the button would cut his rise short.
    rising_by_choice: bool,
    /// Whether he jumped out of a dash, and keeps its speed.
    dashing: bool,
    /// The one-way body that he dropped through.
    passing: Option<BodyId>,
}

/// Ticks that are left of things that last a while.
#[derive(Clone, Copy, Debug, Default, State)]
struct Timers {
    /// Of a slide, a dash or a knockback.
    mode: u8,
    jump_buffer: u8,
    wall_kick: u8,
    /// Before he takes hold of a ladder again.
    regrab: u8,
    reload: u8,
    aim: u8,
    invincible: u16,
}

impl Timers {
    #[inline(always)]
    const fn are_running(&self) -> bool {
        let Self { mode, jump_buffer, wall_kick, regrab, reload, aim, invincible } = *self;
        (mode | jump_buffer | wall_kick | regrab | reload | aim) as u16 | invincible != 0
    }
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
}
