//! The ready-made tunings.

use super::tuning::{Hazards, Tuning};
use crate::math::{Fix, Vec2, px, ratio};

/// An acceleration that reaches any speed from any other in one tick.
const AT_ONCE: Fix = px(32);

impl Tuning {
    /// The speeds of Mega Man 3: no inertia, a 50.4 px jump, a slide, and no forgiveness.
    pub const CLASSIC: Self = Self {
        size: Vec2::px(14, 22),
        step: px(2),
        hazards: Hazards::Hurt,

        walk_speed: ratio(332, 256),
        acceleration: AT_ONCE,
        braking: AT_ONCE,
        air_acceleration: AT_ONCE,
        ice_acceleration: ratio(1, 24),
        push_speed: ratio(3, 4),

        jump_speed: ratio(1253, 256),
        release_speed: px(0),
        gravity: ratio(1, 4),
        fall_speed: px(7),
        air_jumps: 0,
        coyote_ticks: 0,
        buffer_ticks: 0,
        corner_correction: px(0),

        can_slide: true,
        slide_height: px(14),
        slide_speed: ratio(5, 2),
        slide_ticks: 20,

        can_dash: false,
        dash_speed: ratio(885, 256),
        dash_ticks: 33,

        can_wall_slide: false,
        wall_slide_speed: px(2),
        can_wall_jump: false,
        wall_kick_speed: ratio(3, 2),
        wall_kick_ticks: 7,

        can_climb: true,
        climb_speed: ratio(332, 256),
        can_ladder_jump: false,

        can_shoot: true,
        muzzle: Vec2::px(12, 12),
        reload_ticks: 0,
        aim_ticks: 16,

        knockback_speed: ratio(1, 2),
        knockback_ticks: 32,
        invincible_ticks: 60,

        water_speed: px(1),
        water_gravity: ratio(1, 2),
        sink_speed: px(3),
        can_swim: false,
    };

    /// The speeds of Mega Man X: a dash, a wall slide and a wall jump.
    pub const X: Self = Self {
        walk_speed: ratio(376, 256),
        climb_speed: ratio(376, 256),
        jump_speed: ratio(1363, 256),
        fall_speed: ratio(23, 4),
        slide_speed: ratio(885, 256),
        can_dash: true,
        can_wall_slide: true,
        can_wall_jump: true,
        knockback_speed: ratio(138, 256),
        ..Self::CLASSIC
    };

    /// A little inertia, and a jump that forgives being early, late or a few pixels off.
    pub const MODERN: Self = Self {
        walk_speed: ratio(3, 2),
        acceleration: ratio(1, 4),
        braking: ratio(3, 8),
        air_acceleration: ratio(3, 16),
        ice_acceleration: ratio(1, 16),
        push_speed: px(1),
        jump_speed: px(5),
        release_speed: ratio(3, 2),
        fall_speed: px(5),
        coyote_ticks: 6,
        buffer_ticks: 5,
        corner_correction: px(4),
        slide_speed: px(3),
        climb_speed: ratio(3, 2),
        can_ladder_jump: true,
        knockback_speed: px(1),
        knockback_ticks: 16,
        invincible_ticks: 90,
        water_speed: ratio(3, 4),
        sink_speed: px(2),
        can_swim: true,
        ..Self::CLASSIC
    };

    /// A small, slow enemy that turns at crates and does not mind spikes.
    pub const WALKER: Self = Self {
        size: Vec2::px(14, 14),
        hazards: Hazards::Ignore,
        walk_speed: ratio(1, 2),
        ice_acceleration: AT_ONCE,
        push_speed: px(0),
        can_slide: false,
        can_climb: false,
        muzzle: Vec2::px(8, 8),
        knockback_ticks: 8,
        invincible_ticks: 0,
        ..Self::CLASSIC
    };
}
