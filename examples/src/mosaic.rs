//! The level swells into blocks and back, round a hero who stays sharp. B puts him in the mosaic too.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::LayerSet;

destructure_engine::main!(Mosaic);

#[derive(State)]
struct Mosaic {
    hero: Character,
    size: i32,
}

impl Game for Mosaic {
    type Bodies = Bodies<64>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
        let hero = Character::spawn(&mut cx.world, &Tuning::CLASSIC, level.start(), 0).unwrap();
        Self { hero, size: 1 }
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = cx.pad().into();
        self.hero.tick(&mut cx.world, &Tuning::CLASSIC, intent);
        cx.camera.follow(self.hero.rect().centre());

        let swell = (Angle::degrees(2) * cx.ticks() as i32).cos();
        self.size = (px(5) - swell * 4).to_num();
        let layers = if cx.pad().held(Button::B) { LayerSet::ALL } else { LayerSet::LAYERS };
        cx.screen.set_mosaic(layers, self.size);
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), format_args!("Blocks of {} px", self.size));
    }
}
