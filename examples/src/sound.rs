//! A tune with a beat, a jingle, and a star that hums from its place in the level.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Stroll);

#[derive(State)]
struct Stroll {
    hero: Character,
    star: Vec2,
    hum: SoundHandle,
    /// How far the star has hopped.
    hop: Fix,
}

impl Game for Stroll {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        let hero = Character::spawn(&mut cx.world, &Tuning::CLASSIC, level.start(), 0).unwrap();
        let star = level.start() + Vec2::px(64, -32);
        cx.audio.cross_fade_music(music::STROLL, 60);
        let hum = cx.audio.start(Sound::new(sounds::HUM).looping().at(star));
        Self { hero, star, hum, hop: Fix::ZERO }
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        self.hero.tick(&mut cx.world, &Tuning::CLASSIC, pad.into());
        cx.camera.follow(self.hero.rect().centre());

        if pad.pressed(Button::B) {
            cx.audio.play_jingle(music::FANFARE);
        }
        if pad.held(Button::Select) {
            cx.audio.pause_music()
        } else {
            cx.audio.resume_music()
        }
        let is_excited = cx.audio.jingle().is_some();
        cx.audio.set_pitch(self.hum, if is_excited { ratio(3, 2) } else { Fix::ONE });
        self.hop = if cx.audio.is_on_beat() { px(6) } else { self.hop * 7 / 8 };
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::STAR).at(self.star - Vec2::new(Fix::ZERO, self.hop)));
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
    }
}
