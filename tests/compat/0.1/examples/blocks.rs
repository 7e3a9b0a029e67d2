//! Tiles that change: the hero breaks blocks with his head, and B puts the last one back.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Blocks);

const TILE_SIZE: u8 = 16;

#[derive(State)]
struct Blocks {
    hero: Character,
    last_broken: Option<Rect>,
}

impl Game for Blocks {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        let hero = Character::spawn(&mut cx.world, &Tuning::MODERN, level.start(), 0).unwrap();
        Self { hero, last_broken: None }
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        let events = self.hero.tick(&mut cx.world, &Tuning::MODERN, pad.into());
        let rect = self.hero.rect();
        cx.camera.follow(rect.centre());

        let overhead = Vec2::new(rect.centre().x, rect.min.y - px(1));
        if events.has(Event::HitCeiling)
            && let Some(block) = cx.world.break_block(overhead, TILE_SIZE)
        {
            cx.particles.emit(effects::SPARKLE, block.centre());
            self.last_broken = Some(block);
        }
        if let Some(block) = self.last_broken.take_if(|_| pad.pressed(Button::B)) {
            let tile = Tile::SOLID | Tile::BREAKABLE;
            cx.world.set_tiles(Cells::under(block), tile, Look::Unchanged).ok();
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
    }
}
