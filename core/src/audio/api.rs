//! What a game calls.

use destructure_macros::link_optional;

use super::effects::Effects;
use super::music::{Music, Role, Track};
use super::record::TICK_BLOCKS;
use super::sound::{Sound, SoundHandle};
use crate::assets::{MusicId, Pack};
use crate::math::{Fix, Rect, Vec2};
use crate::state::State;
use crate::video::Camera;

/// What a game wants heard: `cx.audio`.
///
/// ```
/// # use destructure_engine::prelude::*;
/// # const JUMP: SoundId = SoundId::named("jump");
/// # const MOTOR: SoundId = SoundId::named("motor");
/// # const STAGE: MusicId = MusicId::named("stage");
/// # fn tick(cx: &mut Context) {
/// cx.audio.play_music(STAGE);
/// cx.audio.play(JUMP);
/// cx.audio.play(Sound::new(JUMP).volume(ratio(1, 2)).priority(Priority::Low));
///
/// let motor = cx.audio.start(Sound::new(MOTOR).looping().at(Vec2::px(400, 96)));
/// cx.audio.set_pitch(motor, ratio(3, 2));
/// cx.audio.stop(motor);
/// # }
/// ```
#[derive(Clone, Debug, State)]
pub struct Audio {
    pub(super) music: Music,
    pub(super) effects: Effects,
    music_volume: Fix,
    effects_volume: Fix,
}

/// Effects.
impl Audio {
    /// Starts an effect: a `SoundId`, or a [`Sound`] made from one. If `play` has started it before and
    /// it is still being heard, it starts again.
    ///
    /// Four are heard at once. A fifth replaces the oldest of the lowest [`Priority`](super::Priority),
    /// unless its own is lower still.
    pub fn play(&mut self, sound: impl Into<Sound>) {
        link_mixer();
        self.effects.request(sound.into());
    }

    /// Starts an effect beside any others of its kind, and gives a handle by which to change or stop it.
    ///
    /// Up to eight loops play at once. One that is out of earshot, or has lost its voice to another
    /// effect, plays on in silence until it can be heard again.
    pub fn start(&mut self, sound: impl Into<Sound>) -> SoundHandle {
        link_mixer();
        self.effects.start(sound.into())
    }

    /// Stops an effect.
    pub fn stop(&mut self, effect: SoundHandle) {
        self.effects.stop(effect);
    }

    /// Stops every effect, as when the game leaves a level.
    pub fn stop_effects(&mut self) {
        self.effects.stop_all();
    }

    /// Whether an effect has yet to end, to be stopped, or to be replaced.
    pub fn is_playing(&self, effect: SoundHandle) -> bool {
        self.effects.has(effect)
    }

    /// Changes an effect's [volume](Sound::volume). At 0 it plays on in silence.
    pub fn set_volume(&mut self, effect: SoundHandle, volume: Fix) {
        self.effects.change(effect, |sound| sound.volume(volume));
    }

    /// Changes an effect's [pitch](Sound::pitch).
    pub fn set_pitch(&mut self, effect: SoundHandle, pitch: Fix) {
        self.effects.change(effect, |sound| sound.pitch(pitch));
    }

    /// Changes an effect's [pan](Sound::pan).
    pub fn set_pan(&mut self, effect: SoundHandle, pan: Fix) {
        self.effects.change(effect, |sound| sound.pan(pan));
    }

    /// Moves an effect to a [place in the level](Sound::at).
    pub fn set_place(&mut self, effect: SoundHandle, place: Vec2) {
        self.effects.change(effect, |sound| sound.at(place));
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
        self.effects.started()
    }
}

/// Music.
impl Audio {
    /// Plays a tune, round and round. If it is the one that is playing, it carries on.
    pub fn play_music(&mut self, id: MusicId) {
        self.cross_fade_music(id, 0);
    }

    /// Plays a tune to its end, and then nothing. If it is the one that was last chosen, it does
    /// not start again.
    pub fn play_music_once(&mut self, id: MusicId) {
        link_mixer();
        self.music.choose(id, false, 0);
    }

    /// As [`play_music`](Self::play_music), but it fades in over `ticks`, while any other fades out.
    /// Both take their cycles meanwhile.
    pub fn cross_fade_music(&mut self, id: MusicId, ticks: u16) {
        link_mixer();
        self.music.choose(id, true, ticks);
    }

    /// Fades the tune out over `ticks`, and then stops it.
    pub fn fade_out_music(&mut self, ticks: u16) {
        self.music.fade_out(ticks);
    }

    /// Stops the tune, and any jingle. Whichever is played next starts from its beginning.
    pub fn stop_music(&mut self) {
        self.music = Music::new();
    }

    /// Holds the tune, and any jingle, where they are. Another tune or jingle starts unpaused.
    pub fn pause_music(&mut self) {
        self.music.set_paused(true);
    }

    /// Carries on from where the music was paused.
    pub fn resume_music(&mut self) {
        self.music.set_paused(false);
    }

    /// Plays a tune once, such as a fanfare. The chosen tune waits, and then fades back in from where
    /// it was. If this jingle is already playing, it carries on.
    pub fn play_jingle(&mut self, id: MusicId) {
        link_mixer();
        self.music.play_jingle(id);
    }

    /// The tune that was last chosen, unless it has been stopped or is fading out.
    pub fn music(&self) -> Option<MusicId> {
        self.chosen().map(|tune| tune.id)
    }

    /// The jingle, until it ends.
    pub fn jingle(&self) -> Option<MusicId> {
        self.music.get(Role::Jingle).map(|jingle| jingle.id)
    }

    /// Whether the chosen tune is paused.
    pub fn is_music_paused(&self) -> bool {
        self.chosen().is_some_and(|tune| tune.is_paused)
    }

    /// Whether the chosen tune was played once, and has come to its end.
    pub fn has_music_ended(&self) -> bool {
        self.chosen().is_some_and(Track::has_ended)
    }

    /// How many ticks the chosen tune is from its beginning. It goes back when the tune repeats.
    pub fn music_position(&self) -> u32 {
        self.chosen().map_or(0, |tune| tune.written_position() / TICK_BLOCKS as u32)
    }

    /// The number of the chosen tune's latest beat, from 0. It goes back when the tune repeats.
    ///
    /// A module's beats are those of its rows. A recording has them if its tags or the project give its
    /// beats a minute.
    pub fn music_beat(&self) -> u32 {
        self.chosen().map_or(0, |tune| tune.beats.last)
    }

    /// Whether a beat has just been heard. It is so for one tick of each.
    pub fn is_on_beat(&self) -> bool {
        self.chosen().is_some_and(|tune| tune.beats.is_new)
    }

    /// Sets how loud music is, from 0 to 1.
    pub fn set_music_volume(&mut self, volume: Fix) {
        self.music_volume = volume.clamp(Fix::ZERO, Fix::ONE);
    }

    /// How loud music is. It starts at 1.
    pub const fn music_volume(&self) -> Fix {
        self.music_volume
    }

    fn chosen(&self) -> Option<&Track> {
        self.music.get(Role::Chosen)
    }
}

impl Audio {
    /// Silence, at full volume.
    pub(crate) const fn new() -> Self {
        Self {
            music: Music::new(),
            effects: Effects::new(),
            music_volume: Fix::ONE,
            effects_volume: Fix::ONE,
        }
    }

    /// Leaves the last tick behind.
    #[inline(always)]
    pub(crate) fn advance(&mut self, pack: &Pack) {
        if !self.music.is_idle() {
            self.music.advance(pack);
        }
        if !self.effects.is_idle() {
            self.effects.advance();
        }
    }

    /// Settles what this tick sounds like, once the cameras have moved and show `view`.
    #[inline(always)]
    pub(crate) fn end_tick(&mut self, pack: &Pack, view: Rect) {
        if !self.music.is_idle() {
            self.music.end_tick(pack);
        }
        self.effects.view = view;
        if !self.effects.is_idle() {
            self.effects.end_tick(pack);
        }
    }

    /// Lends this tick's sound as one player hears it, who looks through this camera.
    #[inline]
    pub(crate) fn heard_from(&mut self, camera: &Camera, play: impl FnOnce(&Self)) {
        if self.effects.is_idle() || camera.view() == self.effects.view {
            return play(self);
        }
        let shared = self.effects.listen_from(camera.view());
        play(self);
        self.effects.restore_gains(shared);
    }

    /// Takes the lengths of what is playing from another pack.
    pub(crate) fn bind(&mut self, pack: &Pack) {
        self.music.bind(pack);
        self.effects.bind(pack);
    }
}

/// Keeps the mixer in the ROM of a game that calls this.
#[inline(never)]
fn link_mixer() {
    link_optional!(sound);
}
