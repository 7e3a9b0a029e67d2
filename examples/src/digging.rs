//! Tiles that change: B digs away the ground ahead of the hero.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Digging);

#[derive(State)]
struct Digging(Character);

impl Game for Digging {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        Self(Character::spawn(&mut cx.world, &Tuning::MODERN, level.start(), 0).unwrap())
    }

    fn tick(&mut self, cx: &mut Context) {
        let (hero, intent) = (&mut self.0, cx.pad().into());
        let events = hero.tick(&mut cx.world, &Tuning::MODERN, intent);
        cx.camera.follow(hero.rect().centre());

        let ahead = hero.rect().feet() + Vec2::new(hero.facing().apply(px(16)), px(4));
        let hole = Cells::under(Rect::around(ahead, Vec2::px(16, 8)));
        if cx.pad().pressed(Button::B)
            && cx.world.terrain().tile_at(ahead).is(Tile::SOLID)
            && cx.world.set_tiles(hole, Tile::EMPTY, Look::Erased).is_ok()
        {
            cx.particles.emit(effects::SPARKLE, ahead);
        }
        if events.has(Event::Died) {
            *self = Self::start(cx);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.0, world));
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "B: dig");
    }
}
