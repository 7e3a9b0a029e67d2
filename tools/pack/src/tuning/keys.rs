//! Every key of a tuning file but the jump's height and time, and the field that it sets.

use destructure_engine::character::{Hazards, Tuning};

use super::Entry;
use crate::Diagnostic;

pub(super) struct Key {
    pub name: &'static str,
    pub set: fn(&mut Tuning, &Entry<'_>) -> Result<(), Diagnostic>,
}

macro_rules! keys {
    (|$tuning:ident, $entry:ident| $($name:literal => $($field:ident).+ = $value:expr,)*) => {
        &[$(Key {
            name: $name,
            set: |$tuning, $entry| {
                $tuning.$($field).+ = $value?;
                Ok(())
            },
        }),*]
    };
}

const HAZARDS: [(&str, Hazards); 3] =
    [("hurt", Hazards::Hurt), ("kill", Hazards::Kill), ("ignore", Hazards::Ignore)];

/// They are applied in this order, so `walk.speed` comes before what is worked out from it.
pub(super) const KEYS: &[Key] = keys! { |tuning, it|
    "body.width" => size.x = it.size(),
    "body.height" => size.y = it.size(),
    "body.step" => step = it.pixels(8.0),

    "walk.speed" => walk_speed = it.speed(),
    "walk.ticks_to_speed" => acceleration = it.ticks_to_reach(tuning.walk_speed),
    "walk.ticks_to_stop" => braking = it.ticks_to_reach(tuning.walk_speed),
    "walk.push_speed" => push_speed = it.speed(),

    "jump.release_speed" => release_speed = it.speed(),
    "jump.fall_speed" => fall_speed = it.speed(),
    "jump.ticks_to_speed" => air_acceleration = it.ticks_to_reach(tuning.walk_speed),
    "jump.air_jumps" => air_jumps = it.count(),
    "jump.coyote_ticks" => coyote_ticks = it.count(),
    "jump.buffer_ticks" => buffer_ticks = it.count(),
    "jump.corner_correction" => corner_correction = it.pixels(8.0),

    "slide.enabled" => can_slide = it.flag(),
    "slide.height" => slide_height = it.size(),
    "slide.speed" => slide_speed = it.number(0.25..=16.0),
    "slide.ticks" => slide_ticks = it.count(),

    "dash.enabled" => can_dash = it.flag(),
    "dash.speed" => dash_speed = it.speed(),
    "dash.ticks" => dash_ticks = it.count(),

    "wall_slide.enabled" => can_wall_slide = it.flag(),
    "wall_slide.speed" => wall_slide_speed = it.speed(),

    "wall_jump.enabled" => can_wall_jump = it.flag(),
    "wall_jump.speed" => wall_kick_speed = it.speed(),
    "wall_jump.ticks" => wall_kick_ticks = it.count(),

    "ladder.enabled" => can_climb = it.flag(),
    "ladder.speed" => climb_speed = it.number(0.125..=8.0),
    "ladder.jump" => can_ladder_jump = it.flag(),

    "shoot.enabled" => can_shoot = it.flag(),
    "shoot.forward" => muzzle.x = it.pixels(128.0),
    "shoot.height" => muzzle.y = it.pixels(128.0),
    "shoot.reload_ticks" => reload_ticks = it.count(),
    "shoot.aim_ticks" => aim_ticks = it.count(),

    "hurt.speed" => knockback_speed = it.speed(),
    "hurt.ticks" => knockback_ticks = it.count(),
    "hurt.invincible_ticks" => invincible_ticks = it.whole(0..=u16::MAX),
    "hurt.hazards" => hazards = it.choice(&HAZARDS),

    "ice.ticks_to_speed" => ice_acceleration = it.ticks_to_reach(tuning.walk_speed),

    "water.speed_factor" => water_speed = it.number(0.0625..=2.0),
    "water.gravity_factor" => water_gravity = it.number(0.0625..=2.0),
    "water.fall_speed" => sink_speed = it.speed(),
    "water.swim" => can_swim = it.flag(),
};
