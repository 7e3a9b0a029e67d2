//! A game that only makes sound and saves. The tests run it on both platforms.

use destructure_engine::assets::{MusicId, SoundId};
use destructure_engine::prelude::*;
use destructure_engine::save::Save;
use destructure_engine::video::Canvas;

/// Start plays a tune, Right fades across to the next, Up plays the next as a jingle, Down pauses while it
/// is held, and Select stops. A plays an effect, R plays it higher and on the right, and L starts a loop
/// that moves, and enough to clip. Left takes three frames over its tick. B counts and saves.
#[derive(State)]
pub struct Jukebox {
    count: u8,
    error: Option<LoadError>,
    tune: u8,
    motor: SoundHandle,
}

const TUNES: [MusicId; 4] = [
    MusicId::named("tune"),
    MusicId::named("notes"),
    MusicId::named("sparse"),
    MusicId::named("stereo"),
];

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
        let count = loaded.as_ref().map_or(0, |count| count.0[0]);
        Self { count, error: loaded.err(), tune: 0, motor: SoundHandle::default() }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        const EFFECT: SoundId = SoundId::named("a");
        let tune = |number: u8| TUNES[usize::from(number) % TUNES.len()];
        let pad = cx.pad();
        if pad.held(Button::Start) {
            cx.audio.play_music(tune(self.tune));
        }
        if pad.pressed(Button::Right) {
            self.tune += 1;
            cx.audio.cross_fade_music(tune(self.tune), 20);
        }
        if pad.pressed(Button::Up) {
            cx.audio.play_jingle(tune(self.tune + 1));
        }
        if pad.held(Button::Down) {
            cx.audio.pause_music()
        } else {
            cx.audio.resume_music()
        }
        if pad.pressed(Button::L) {
            self.motor = cx.audio.start(Sound::new(EFFECT).looping());
            (0..3).for_each(|_| _ = cx.audio.start(Sound::new(EFFECT).pan(Fix::NEG_ONE)));
        }
        let turn = (cx.ticks() % 64) as i32;
        cx.audio.set_pitch(self.motor, ratio(turn, 16));
        cx.audio.set_place(self.motor, Vec2::px(8 * turn - 100, 80));
        if pad.held(Button::Left) {
            (0..45_000).for_each(|turn| _ = core::hint::black_box(turn));
        }
        if pad.pressed(Button::Select) {
            cx.audio.stop_music();
            cx.audio.stop_effects();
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
