//! Carrying, throwing and pulling crates, and a pressure plate that opens a gate.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Carry);

const START: Vec2 = Vec2::px(32, 160);
const PLATE: Rect = Rect::px(160, 158, 32, 2);
const GATE: Rect = Rect::px(216, 96, 8, 64);
/// The hero alone weighs 1, as a crate does.
const OPENING_LOAD: Fix = px(2);

#[derive(State)]
struct Carry {
    hero: Character,
    plate: BodyId,
    gate: BodyId,
    load: Fix,
}

/// Loads the level, which removes every body, and gives the plate and the gate.
fn set_up(cx: &mut Context) -> [BodyId; 2] {
    cx.load_level(levels::MEADOW);
    cx.camera.cut_to(Vec2::px(120, 110));
    for x in [64, 104] {
        cx.world.spawn(BodyDef::boxed(Rect::px(x, 144, 16, 16))).unwrap();
    }
    let plate = BodyDef::boxed(PLATE).kind(BodyKind::Sensor);
    [plate, BodyDef::boxed(GATE).kind(BodyKind::Static)].map(|def| cx.world.spawn(def).unwrap())
}

impl Game for Carry {
    type Bodies = Bodies<8>;

    fn start(cx: &mut Context) -> Self {
        let [plate, gate] = set_up(cx);
        let hero = Character::spawn(&mut cx.world, &Tuning::CLASSIC, START, 0).unwrap();
        Self { hero, plate, gate, load: px(0) }
    }

    fn tick(&mut self, cx: &mut Context) {
        let pad = cx.pad();
        if pad.pressed(Button::Select) {
            [self.plate, self.gate] = set_up(cx);
            self.hero.respawn(&mut cx.world, &Tuning::CLASSIC, START);
        }

        let (hero, world) = (&mut self.hero, &mut cx.world);
        let near = hero.body_in_reach(world);
        if pad.pressed(Button::B) && hero.carried().is_some() {
            hero.throw(world, Vec2::new(hero.facing().apply(ratio(3, 2)), px(-1)));
        } else if let Some(body) = near.filter(|_| pad.pressed(Button::B)) {
            hero.pick_up(world, body).ok();
        } else if let Some(body) = near.filter(|_| pad.pressed(Button::R)) {
            hero.pull(world, body).ok();
        } else if hero.pulled().is_some() && !pad.held(Button::R) {
            hero.let_go(world);
        }
        hero.tick(world, &Tuning::CLASSIC, pad.into());
    }

    fn react(&mut self, cx: &mut Context) {
        self.hero.catch_up(&mut cx.world, &Tuning::CLASSIC);
        self.load = cx.world.load_on(self.plate);
        let kind = if self.load >= OPENING_LOAD { BodyKind::Sensor } else { BodyKind::Static };
        cx.world.set_kind(self.gate, kind).ok();
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        let is_open = self.load >= OPENING_LOAD;
        canvas.fill(
            PLATE,
            if is_open { Colour::rgb(248, 232, 96) } else { Colour::rgb(200, 56, 48) },
        );
        if !is_open {
            canvas.fill(GATE, Colour::rgb(88, 96, 120));
        }
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
        let mut ui = canvas.ui(fonts::TEXT);
        ui.label(Vec2::px(8, 4), "B: lift, throw   R: pull");
        ui.label(Vec2::px(8, 16), format_args!("Load {} of 2", self.load.to_num::<i32>()));
    }
}
