//! Boxes from jelly to rigid, a blast, and a shake for each hard landing.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;

destructure_engine::main!(Squish);

const STIFFNESSES: [Fix; 3] = [ratio(1, 8), ratio(1, 2), px(1)];

#[derive(State)]
struct Squish;

impl Game for Squish {
    type Bodies = Bodies<16>;

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        cx.camera.cut_to(Vec2::px(120, 110));
        Self
    }

    fn tick(&mut self, cx: &mut Context) {
        if cx.pad().pressed(Button::A) {
            let rect = Rect::px(cx.rng.int(60..160), 8, 24, 24);
            let stiffness = STIFFNESSES[cx.world.len() % STIFFNESSES.len()];
            // A full world refuses it, which is no harm here.
            cx.world.spawn(BodyDef::boxed(rect).stiffness(stiffness).report_contacts()).ok();
        }
        if cx.pad().pressed(Button::B) {
            cx.world.blast(Vec2::px(120, 170), px(120), px(20));
        }
    }

    fn react(&mut self, cx: &mut Context) {
        if cx.world.contacts().any(|contact| contact.has_begun() && contact.strength() > px(4)) {
            cx.camera.shake(px(2), 8);
        }
    }

    fn draw(&self, world: &World, canvas: &mut Canvas) {
        for body in world.bodies() {
            canvas.draw(Sprite::new(sprites::CRATE).on_body(body));
        }
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "A: drop   B: blast");
    }
}
