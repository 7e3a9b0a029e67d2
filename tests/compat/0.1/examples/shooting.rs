//! Shots that are plain data, and knock crates about.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Shooting);

const TUNING: Tuning = Tuning::MODERN;
const SHOT_SPEED: Fix = px(5);

#[derive(State)]
struct Shooting {
    hero: Character,
    shots: List<Shot, 3>,
}

#[derive(State)]
struct Shot {
    place: Vec2,
    velocity: Vec2,
}

impl Shot {
    /// False once it is spent.
    fn fly(&mut self, cx: &mut Context) -> bool {
        let from = self.place;
        self.place += self.velocity;
        let Some(hit) = cx.world.cast_ray(from, self.place, Layers::DEFAULT) else {
            return cx.camera.view().contains(self.place);
        };
        if let Some(body) = hit.body() {
            cx.world.impulse(body, self.velocity.half() + Vec2::px(0, -2));
        }
        cx.particles.emit(effects::SPARKLE, hit.point());
        false
    }
}

impl Game for Shooting {
    type Bodies = Bodies<16>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
        let hero = Character::spawn(&mut cx.world, &TUNING, level.start(), 0).unwrap();
        Self { hero, shots: List::new() }
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = cx.pad().into();
        if self.hero.tick(&mut cx.world, &TUNING, intent).has(Event::Shot) {
            let velocity = Vec2::new(self.hero.facing().apply(SHOT_SPEED), Fix::ZERO);
            if self.shots.push(Shot { place: self.hero.muzzle(&TUNING), velocity }).is_ok() {
                cx.audio.play(Sound::new(sounds::STAR).pitch(px(2)));
            }
        }
        self.shots.retain(|shot| shot.fly(cx));
        cx.camera.follow(self.hero.rect().centre());
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        for shot in &self.shots {
            let rect = Rect::around(shot.place, Vec2::px(8, 8));
            canvas.draw(Sprite::new(sprites::STAR).sized(rect.size()).filling(rect));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
    }
}
