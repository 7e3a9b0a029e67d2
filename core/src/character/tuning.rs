//! The numbers that say how a character moves.

use crate::assets::{Pack, TuningId};
use crate::math::{Fix, Vec2, px};
use crate::state::{Reader, State};

/// How a character moves. Lengths are in pixels, and speeds in pixels a tick.
///
/// Most games write theirs in a TOML file and [`open`](Self::open) it. In code, start from a preset:
///
/// ```
/// # use destructure_engine::prelude::*;
/// let mut with_boots = Tuning::CLASSIC;
/// with_boots.air_jumps = 1;
/// with_boots.walk_speed = ratio(3, 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub struct Tuning {
    /// His width, and his height when upright.
    pub size: Vec2,
    /// The highest bump that he walks over.
    pub step: Fix,
    /// What hazard tiles do to him.
    pub hazards: Hazards,

    /// His top speed on foot and in the air.
    pub walk_speed: Fix,
    /// The speed he gains each tick on the ground.
    pub acceleration: Fix,
    /// The speed he loses each tick on the ground, to stop or to turn.
    pub braking: Fix,
    /// The speed he gains or loses each tick in the air.
    pub air_acceleration: Fix,
    /// The speed he gains or loses each tick on ice.
    pub ice_acceleration: Fix,
    /// How fast he pushes crates. At zero they are walls.
    pub push_speed: Fix,

    /// The upward speed with which a jump begins.
    pub jump_speed: Fix,
    /// The most upward speed that he keeps when a jump is cut.
    pub release_speed: Fix,
    /// The downward speed he gains each tick, after moving.
    pub gravity: Fix,
    /// His top speed downward.
    pub fall_speed: Fix,
    /// How many more times he can jump before he lands: 1 is a double jump.
    pub air_jumps: u8,
    /// For how many ticks after walking off a ledge he can still jump.
    pub coyote_ticks: u8,
    /// For how many ticks a jump that was asked for too early is remembered.
    pub buffer_ticks: u8,
    /// How far he is moved aside when his head would clip a corner.
    pub corner_correction: Fix,

    /// Whether he slides.
    pub can_slide: bool,
    /// His height in a slide.
    pub slide_height: Fix,
    /// His speed in a slide.
    pub slide_speed: Fix,
    /// How long a slide lasts where there is room to stand.
    pub slide_ticks: u8,

    /// Whether he dashes.
    pub can_dash: bool,
    /// His speed in a dash, and in a jump out of one.
    pub dash_speed: Fix,
    /// How long a dash lasts.
    pub dash_ticks: u8,

    /// Whether a wall that he presses against slows his fall.
    pub can_wall_slide: bool,
    /// His top speed down a wall.
    pub wall_slide_speed: Fix,
    /// Whether he jumps off walls.
    pub can_wall_jump: bool,
    /// How fast a wall jump throws him from the wall.
    pub wall_kick_speed: Fix,
    /// For how long after a wall jump he cannot steer.
    pub wall_kick_ticks: u8,

    /// Whether he uses ladders.
    pub can_climb: bool,
    /// His speed on a ladder.
    pub climb_speed: Fix,
    /// Whether he jumps off a ladder, rather than letting go.
    pub can_ladder_jump: bool,

    /// Whether he shoots.
    pub can_shoot: bool,
    /// Where shots start: how far ahead of his centre, and how far above his feet.
    pub muzzle: Vec2,
    /// The fewest ticks from one shot to the next.
    pub reload_ticks: u8,
    /// For how long after a shot he aims, and holds still on a ladder.
    pub aim_ticks: u8,

    /// How fast a hit pushes him backward.
    pub knockback_speed: Fix,
    /// For how long it does.
    pub knockback_ticks: u8,
    /// For how long after that he cannot be hurt.
    pub invincible_ticks: u16,

    /// The share of his walking, sliding and dashing speed that he keeps in water.
    pub water_speed: Fix,
    /// The share of gravity that acts in water.
    pub water_gravity: Fix,
    /// His top speed downward in water.
    pub sink_speed: Fix,
    /// Whether he can jump again and again in water.
    pub can_swim: bool,
}

/// What hazard tiles do to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum Hazards {
    /// They knock him back, as an enemy does.
    Hurt,
    /// They kill him, unless he is invincible.
    Kill,
    /// Nothing.
    Ignore,
}

impl Tuning {
    /// No character moves faster than this along either axis.
    pub const MAX_SPEED: Fix = px(16);
    /// No character is narrower or lower than this.
    pub const MIN_SIZE: Fix = px(2);
    /// No character is wider or taller than this.
    pub const MAX_SIZE: Fix = px(128);

    /// The tuning with this id, if the pack holds it whole.
    pub fn open(pack: &Pack, id: TuningId) -> Option<Self> {
        Reader::new(pack.record(id)?).read().ok()
    }

    /// His size, upright or in a slide.
    #[inline]
    pub(super) fn size_when(&self, low: bool) -> Vec2 {
        let limited = |length: Fix| length.max(Self::MIN_SIZE).min(Self::MAX_SIZE);
        let height = if low { self.slide_height.min(self.size.y) } else { self.size.y };
        Vec2::new(limited(self.size.x), limited(height))
    }
}

impl Default for Tuning {
    fn default() -> Self {
        Self::CLASSIC
    }
}
