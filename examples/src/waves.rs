//! A lake at dusk: a table of lines mirrors the land, waves ripple it, and a window darkens it.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::prelude::*;
use destructure_engine::video::{LayerSet, Shade, Waves};

destructure_engine::main!(Lake);

/// The line of the screen where the water begins.
const SHORE: i32 = 118;

#[derive(State)]
struct Lake {
    x: i32,
    speed: i32,
}

impl Game for Lake {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        let bounds = cx.load_level(levels::MEADOW).unwrap().bounds();
        let lake = Rect { min: bounds.max - Vec2::new(bounds.width(), px(160 - SHORE)), ..bounds };
        cx.screen.set_waves([Waves::water(lake).size(4).length(16).speed(ratio(-1, 4))]);
        cx.screen.set_tint(Colour::rgb(255, 88, 96), ratio(3, 16));
        Self { x: 120, speed: 1 }
    }

    fn tick(&mut self, cx: &mut Context) {
        if !(120..=584).contains(&self.x) {
            self.speed = -self.speed;
        }
        self.x += self.speed;
        cx.camera.cut_to(Vec2::px(self.x, 208));
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        canvas.shift_lines(LayerSet::LAYERS, |line| [0, 2 * (line - SHORE).max(0)]);
        let lake = Rect::px(0, SHORE, 240, 160 - SHORE).moved(canvas.view().min);
        canvas.window(lake, Shade::darkness(ratio(1, 4)));
    }
}
