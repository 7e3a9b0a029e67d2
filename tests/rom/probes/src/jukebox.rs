//! A game that only makes sound and saves. The tests run it on both platforms.

use destructure_engine::assets::{MusicId, SoundId};
use destructure_engine::prelude::*;
use destructure_engine::save::Save;
use destructure_engine::video::Canvas;

/// Start plays the tune, Select stops it, A plays the effect, R plays it higher and on the right,
/// and B counts and saves.
#[derive(State)]
pub struct Jukebox {
    count: u8,
    error: Option<LoadError>,
}

/// As large as a save can be.
#[derive(Debug, PartialEq, State)]
pub struct Count(pub [u8; Save::CAPACITY]);

impl SaveData for Count {
    const GAME: &str = "Jukebox";
    const VERSION: u16 = 1;
}

impl Game for Jukebox {
    type Bodies = Bodies<4>;

    fn start(cx: &mut Context<'_>) -> Self {
        let loaded = cx.save.load::<Count>();
        Self { count: loaded.as_ref().map_or(0, |count| count.0[0]), error: loaded.err() }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        const EFFECT: SoundId = SoundId::named("effect");
        let pad = cx.pad();
        if pad.held(Button::Start) {
            cx.audio.play_music(const { MusicId::named("tune") });
        }
        if pad.pressed(Button::Select) {
            cx.audio.stop_music();
        }
        if pad.pressed(Button::A) {
            cx.audio.play(EFFECT);
        }
        if pad.pressed(Button::R) {
            cx.audio.play(Sound::new(EFFECT).pitch(const { ratio(3, 2) }).pan(Fix::ONE));
        }
        if pad.pressed(Button::B) {
            self.count += 1;
            cx.save.store(&Count([self.count; Save::CAPACITY])).ok();
        }
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}
