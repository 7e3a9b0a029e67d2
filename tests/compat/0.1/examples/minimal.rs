//! A hero among crates.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Minimal);

#[derive(State)]
struct Minimal(Character);

impl Game for Minimal {
    type Bodies = Bodies<64>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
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
    }
}
