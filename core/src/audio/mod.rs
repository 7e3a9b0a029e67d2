//! Music and sound effects.
//!
//! A game says what it wants heard, and that is state. Nothing that is heard reaches the game.

pub(crate) mod conductor;
pub(crate) mod score;
mod sound;

pub use sound::{Priority, Sound};

use destructure_macros::link_optional;

use crate::assets::MusicId;
use crate::math::Fix;
use crate::state::{List, State};

/// What a game wants heard: `cx.audio`.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # use destructure_engine::assets::{MusicId, SoundId};
/// # const JUMP: SoundId = SoundId::named("jump");
/// # const STAGE: MusicId = MusicId::named("stage");
/// # fn tick(cx: &mut Context) {
/// cx.audio.play_music(STAGE);
/// cx.audio.play(JUMP);
/// cx.audio.play(Sound::new(JUMP).volume(ratio(1, 2)).priority(Priority::Low));
/// # }
/// ```
#[derive(Clone, Debug, State)]
pub struct Audio {
    music: Option<Music>,
    music_volume: Fix,
    effects_volume: Fix,
    /// Those that start on this tick.
    sounds: List<Sound, { score::EFFECT_VOICES }>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
struct Music {
    id: MusicId,
    repeats: bool,
    /// Ticks since it began, so that a snapshot resumes it in the right bar.
    age: u32,
}

impl Audio {
    /// Silence, at full volume.
    pub(crate) const fn new() -> Self {
        Self { music: None, music_volume: Fix::ONE, effects_volume: Fix::ONE, sounds: List::new() }
    }

    /// Starts an effect: a `SoundId`, or a [`Sound`] made from one. If it is already being heard,
    /// it starts again.
    ///
    /// Four are heard at once. A fifth replaces the oldest of the lowest [`Priority`], unless its
    /// own is lower still.
    pub fn play(&mut self, sound: impl Into<Sound>) {
        self.request(sound.into());
    }

    fn request(&mut self, sound: Sound) {
        link_optional!(sound);
        let rival = match self.sounds.iter().position(|other| other.id == sound.id) {
            Some(same) => self.sounds.get_mut(same),
            None if self.sounds.push(sound).is_ok() => None,
            None => self.sounds.iter_mut().min_by_key(|other| other.importance()),
        };
        if let Some(rival) = rival.filter(|rival| rival.importance() < sound.importance()) {
            *rival = sound;
        }
    }

    /// Plays a tune, round and round. If it is the one that is playing, it carries on.
    pub fn play_music(&mut self, id: MusicId) {
        self.choose(id, true);
    }

    /// Plays a tune to its end, and then nothing. If it is the one that was last chosen, it does
    /// not start again.
    pub fn play_music_once(&mut self, id: MusicId) {
        self.choose(id, false);
    }

    fn choose(&mut self, id: MusicId, repeats: bool) {
        link_optional!(sound);
        let age = self.music.filter(|music| music.id == id).map_or(0, |music| music.age);
        self.music = Some(Music { id, repeats, age });
    }

    /// Stops the tune. Whichever is played next starts from its beginning.
    pub fn stop_music(&mut self) {
        self.music = None;
    }

    /// The tune that was last chosen, unless it has been stopped.
    pub fn music(&self) -> Option<MusicId> {
        self.music.map(|music| music.id)
    }

    /// Sets how loud music is, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: Fix) {
        self.music_volume = volume.clamp(Fix::ZERO, Fix::ONE);
    }

    /// How loud music is. It starts at 1.
    pub const fn music_volume(&self) -> Fix {
        self.music_volume
    }

    /// Sets how loud effects are, from 0 to 1.
    pub fn set_effects_volume(&mut self, volume: Fix) {
        self.effects_volume = volume.clamp(Fix::ZERO, Fix::ONE);
    }

    /// How loud effects are. It starts at 1.
    pub const fn effects_volume(&self) -> Fix {
        self.effects_volume
    }

    /// The effects that start on this tick, for a game's tests.
    pub fn started(&self) -> impl Iterator<Item = Sound> {
        self.sounds.iter().copied()
    }

    /// Leaves the last tick behind.
    pub(crate) fn advance(&mut self) {
        self.sounds.clear();
        if let Some(music) = &mut self.music {
            music.age = music.age.wrapping_add(1);
        }
    }
}
