//! Sprites that rotate and scale: a seesaw, a spinning crate, and stars in orbit.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;

destructure_engine::main!(Rotation);

const HUB: Vec2 = Vec2::px(180, 81);
const STARS: i32 = 8;
const TRESTLE: Rect = Rect::px(58, 144, 16, 16);
const PLANK: Rect = Rect::px(22, 134, 88, 10);

#[derive(State)]
struct Rotation {
    phase: Angle,
    speed: Angle,
}

impl Game for Rotation {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        cx.load_level(levels::MEADOW);
        cx.camera.cut_to(Vec2::px(120, 110));
        Self { phase: Angle::ZERO, speed: Angle::degrees(1) }
    }

    fn tick(&mut self, cx: &mut Context) {
        if cx.pad().pressed(Button::A) {
            self.speed = -self.speed;
        }
        self.phase += self.speed;
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        let phase = self.phase;
        let crate_in = |rect: Rect| Sprite::new(sprites::CRATE).sized(rect.size()).filling(rect);

        // A sprite that fills a rectangle turns about its middle, and any other about its origin.
        let tilt = Angle::turns((phase * 2).sin() / 26);
        let on_plank = |x: i32, y: i32| PLANK.centre() + Vec2::px(x, y).rotated(tilt);
        canvas.draw(crate_in(TRESTLE));
        canvas.draw(crate_in(PLANK).rotated(tilt));
        canvas.draw(crate_in(Rect::around(on_plank(32, -13), Vec2::px(16, 16))).rotated(tilt));
        let hero = Sprite::new(sprites::HERO_IDLE).ticks(canvas.ticks());
        canvas.draw(hero.at(on_plank(-30, -5)).rotated(tilt));

        // A star flips like a coin, as its scale across goes from 1 to -1.
        let star = |at| Sprite::new(sprites::STAR).filling(Rect::around(at, Vec2::px(16, 16)));
        let coin = star(Vec2::px(72, 68));
        canvas.draw(coin.scaled_xy((phase * 3).cos() * 2, px(2)));

        canvas.draw(crate_in(Rect::around(HUB, Vec2::px(40, 40))).rotated(-phase));
        for index in 0..STARS {
            let bearing = phase + Angle::degrees(360 / STARS) * index;
            let star = star(HUB + Vec2::polar(bearing, px(46)));
            canvas.draw(star.rotated(bearing * 3).scaled(px(1) + bearing.sin() * 3 / 8));
        }
        canvas.ui(fonts::TEXT).label(Vec2::px(8, 4), "A: reverse");
    }
}
