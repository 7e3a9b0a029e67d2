//! A dark level: a lamp that the hero carries, a firefly, and an iris that opens on them.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::{Shade, Transition};

destructure_engine::main!(Light);

#[derive(State)]
struct Light(Character);

impl Game for Light {
    type Bodies = Bodies<64>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
        cx.screen.set_shade(Shade::darkness(ratio(13, 16)));
        cx.screen.set_transition(Transition::Iris);
        cx.screen.fade_in(40);
        Self(Character::spawn(&mut cx.world, &Tuning::CLASSIC, level.start(), 0).unwrap())
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = cx.pad().into();
        self.0.tick(&mut cx.world, &Tuning::CLASSIC, intent);
        cx.camera.follow(self.0.rect().centre());
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.0, world));

        let (hero, time) = (self.0.rect().centre(), Angle::degrees(1) * canvas.ticks() as i32);
        canvas.light(hero, px(48) + (time * 9).sin() * 2);
        let firefly = hero + Vec2::px(110, -30) + Vec2::new(time.cos() * 36, (time * 2).sin() * 24);
        canvas.light(firefly, px(22));
        canvas.draw(Sprite::new(sprites::STAR).at(firefly + Vec2::px(0, 8)));

        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "The UI stays bright");
    }
}
