//! The bodies in their art, and the words on the screen.

use destructure_engine::prelude::*;
use destructure_scenes::{Scene, tag};

use crate::assets::{fonts, sprites};

const ROPE: Colour = Colour::rgb(232, 200, 136);
const HINT: Colour = Colour::rgb(168, 184, 208);

pub fn bodies(world: &World, canvas: &mut Canvas) {
    for link in world.links() {
        let [from, to] = link.ends();
        let knots = (link.length().to_num::<i32>() / 8).max(1);
        let stride = (to - from) * (px(1) / knots);
        for knot in 0..knots {
            let place = from + stride.half() + stride * px(knot);
            canvas.fill(Rect::around(place, Vec2::px(2, 2)), ROPE);
        }
    }
    for body in world.bodies() {
        let art = match body.tag() {
            tag::HEAVY => sprites::HEAVY_CRATE,
            tag::BALL => sprites::BALL_ROLL,
            tag::PLANK => sprites::PLANK,
            tag::LIFT => sprites::LIFT,
            tag::PISTON => sprites::PISTON,
            tag::BRICK => sprites::BLOCK,
            tag::JELLY => sprites::JELLY,
            _ => sprites::CRATE,
        };
        // A ball has eight frames of four ticks for a turn, and nothing else turns.
        let sprite = Sprite::new(art).on_body(body).ticks((body.angle() * 32).to_num());
        canvas.draw(if body.is_crushed() {
            sprite.tinted(Colour::rgb(248, 64, 48))
        } else {
            sprite
        });
    }
}

pub fn bomb(age: u32, canvas: &mut Canvas) {
    canvas.draw(
        Sprite::new(sprites::BOMB).filling(Rect::around(Scene::BOMB, Vec2::px(16, 16))).ticks(age),
    );
}

pub fn status(scene: Scene, paused_at: Option<u32>, canvas: &mut Canvas) {
    let mut ui = canvas.ui(fonts::TEXT);
    ui.label(Vec2::px(4, 2), scene.name());
    if let Some(step) = paused_at {
        ui.right_aligned().label(Vec2::px(236, 2), format_args!("Paused at {step}"));
    }
}

pub fn menu(menu: &Menu, canvas: &mut Canvas) {
    let mut ui = canvas.ui(fonts::TEXT);
    ui.centred().label(Vec2::px(120, 4), "Destructure testbed");
    ui.menu(Rect::px(16, 20, 208, 76), menu, Scene::ALL.map(Scene::name));
    let hints = [["A grab", "B blast"], ["L pause", "R step"], ["Start menu", "Select outlines"]];
    for (y, [left, right]) in (102..).step_by(13).zip(hints) {
        ui.coloured(HINT).label(Vec2::px(24, y), left);
        ui.coloured(HINT).label(Vec2::px(120, y), right);
    }
}
