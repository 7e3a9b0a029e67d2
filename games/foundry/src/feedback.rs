//! The sound, particles and shake of things that happen in more than one place.

use destructure_engine::assets::SoundId;
use destructure_engine::prelude::*;

use crate::assets::{effects, sounds};

/// Whether something here could be seen or heard.
pub fn is_near(cx: &Context, at: Vec2) -> bool {
    cx.camera.view().grown(Vec2::px(24, 24)).contains(at)
}

pub fn burst(cx: &mut Context, effect: EffectId, sound: impl Into<Sound>, at: Vec2) {
    if is_near(cx, at) {
        cx.particles.emit(effect, at);
        cx.audio.play(sound.into().at(at));
    }
}

/// A sound that gives way to the others.
pub fn quietly(sound: SoundId) -> Sound {
    Sound::new(sound).volume(const { ratio(1, 2) }).priority(Priority::Low)
}

/// A sound that the player must not miss.
pub fn loudly(sound: SoundId) -> Sound {
    Sound::new(sound).priority(Priority::High)
}

/// Something heavy comes down.
pub fn slam(cx: &mut Context, at: Vec2, shake: Fix) {
    if is_near(cx, at) {
        cx.camera.shake(shake, 12);
    }
    burst(cx, effects::SLAM, sounds::CRUSH, at);
}

/// Removes a body in a shower of pieces.
pub fn shatter(cx: &mut Context, id: BodyId, pieces: EffectId) {
    let Some(centre) = cx.world.body(id).map(|body| body.rect().centre()) else { return };
    cx.world.remove(id);
    burst(cx, pieces, quietly(sounds::CRUSH), centre);
}
