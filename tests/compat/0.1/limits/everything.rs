//! A game that uses every part of the engine, fills its world, and writes all over its own state.

use destructure_engine::prelude::*;

use crate::assets::*;

#[derive(State)]
pub struct Everything<const BODIES: usize, const TABLE: usize> {
    hero: Character,
    tuning: Tuning,
    jumps: Jumps,
    table: [u8; TABLE],
}

#[derive(Default, State)]
struct Jumps(u32);

impl SaveData for Jumps {
    const GAME: &str = "Everything";
    const VERSION: u16 = 1;
}

impl<const BODIES: usize, const TABLE: usize> Game for Everything<BODIES, TABLE> {
    type Bodies = Bodies<BODIES>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
        cx.audio.play_music(music::TUNE);
        let tuning = Tuning::open(&cx.assets, tuning::HERO).unwrap();
        let hero = Character::spawn(&mut cx.world, &tuning, level.start(), 0).unwrap();

        let ball = cx.world.spawn(BodyDef::circle(Vec2::px(150, 30), px(6))).unwrap();
        cx.world.link(LinkDef::pin(ball, Vec2::px(120, 16)).rope()).unwrap();
        for at in 0..(BODIES - cx.world.len()) as i32 {
            let rect = Rect::px(176 + at % 42 * 12, 120 - at / 42 * 12, 8, 8);
            cx.world.spawn(BodyDef::boxed(rect)).unwrap();
        }
        Self { hero, tuning, jumps: cx.save.load().unwrap_or_default(), table: [0; TABLE] }
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        self.hero.tick(&mut cx.world, &self.tuning, pad.into());
        let centre = self.hero.rect().centre();
        cx.camera.follow(centre);
        if pad.pressed(Button::A) {
            self.jumps.0 += 1;
            cx.save.store(&self.jumps).unwrap();
            cx.audio.play(sounds::STAR);
            cx.particles.emit(effects::SPARKLE, centre);
        }
        if pad.pressed(Button::B) {
            cx.world.blast(centre, px(80), px(6));
        }
        for byte in self.table.iter_mut().rev().step_by(251) {
            *byte = byte.wrapping_add(1);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
        let mut ui = canvas.ui(fonts::TEXT);
        ui.panel(Rect::px(4, 4, 96, 24));
        ui.label(Vec2::px(10, 10), format_args!("Jumps {}", self.jumps.0));
    }
}
