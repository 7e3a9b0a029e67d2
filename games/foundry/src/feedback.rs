//! The sound, particles and shake of things that happen in more than one place.

use destructure_kit::prelude::*;

use crate::assets::{effects, sounds};

/// A sound that gives way to the others.
pub fn quietly(sound: SoundId) -> Sound {
    Sound::new(sound).volume(const { ratio(1, 2) }).priority(Priority::Low)
}

/// A sound that the player must not miss.
pub fn loudly(sound: SoundId) -> Sound {
    Sound::new(sound).priority(Priority::High)
}

/// Something heavy comes down.
pub fn slam(cx: &mut Play, at: Vec2, shake: Fix) {
    cx.shake(at, shake, 12);
    cx.burst(effects::SLAM, sounds::CRUSH, at);
}

/// Removes a body in a shower of pieces.
pub fn shatter(cx: &mut Play, id: BodyId, pieces: EffectId) {
    let Some(centre) = cx.world.body(id).map(|body| body.rect().centre()) else { return };
    cx.world.remove(id);
    cx.burst(pieces, quietly(sounds::CRUSH), centre);
}

/// Call it on each tick of a celebration.
pub fn fireworks(cx: &mut Context) {
    if cx.ticks().is_multiple_of(32) {
        let place = Vec2::px(cx.rng.int(16..224), cx.rng.int(16..96));
        cx.particles.emit(effects::SPARKLE, cx.camera.view().min + place);
    }
}
