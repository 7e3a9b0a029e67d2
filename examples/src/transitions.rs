//! Each of the transitions in turn.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;
use destructure_engine::video::Transition;

destructure_engine::main!(Transitions);

const TRANSITIONS: [(&str, Transition); 5] = [
    ("Mosaic", Transition::Mosaic),
    ("Iris", Transition::Iris),
    ("Wipe", Transition::Wipe(Facing::Right)),
    ("Wipe down", Transition::WipeDown),
    ("Fade", Transition::Fade),
];
/// A fade out, a fade in, and a rest.
const FADE_TICKS: u16 = 70;
const TURN_TICKS: u32 = 170;

#[derive(State)]
struct Transitions {
    hero: Character,
    turn: u8,
}

impl Game for Transitions {
    type Bodies = Bodies<64>;

    fn start(cx: &mut Context) -> Self {
        let level = cx.load_level(levels::MEADOW).unwrap();
        cx.world.populate(&level);
        let hero = Character::spawn(&mut cx.world, &Tuning::CLASSIC, level.start(), 0).unwrap();
        Self { hero, turn: 0 }
    }

    fn tick(&mut self, cx: &mut Context) {
        let intent = cx.pad().into();
        self.hero.tick(&mut cx.world, &Tuning::CLASSIC, intent);
        cx.camera.follow(self.hero.rect().centre());

        if cx.ticks() % TURN_TICKS == 40 {
            self.turn = (cx.ticks() / TURN_TICKS % TRANSITIONS.len() as u32) as u8;
            cx.screen.set_transition(TRANSITIONS[usize::from(self.turn)].1);
            cx.screen.fade_out(FADE_TICKS);
        } else if cx.screen.is_faded_out() {
            cx.screen.fade_in(FADE_TICKS);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.draw(Sprite::new(sprites::HERO).on_character(&self.hero, world));
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), TRANSITIONS[usize::from(self.turn)].0);
    }
}
