//! A flight round a track: a floor in perspective, under a picture and a gradient. A holds it flat.
#![cfg_attr(target_os = "none", no_std, no_main)]

mod assets;

use assets::*;
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::{AffineLayer, Floor, Gradient, LayerSet};

destructure_engine::main!(Flight);

const MIDDLE: Vec2 = Vec2::px(256, 256);
const STARS: [Vec2; 4] =
    [Vec2::px(330, 104), Vec2::px(408, 256), Vec2::px(256, 408), Vec2::px(104, 256)];

#[derive(State)]
struct Flight {
    /// How far round the track it has come.
    lap: Angle,
    /// `None` while the track is seen from above.
    floor: Option<Floor>,
}

impl Game for Flight {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        cx.show_picture(pictures::MOUNTAINS);
        let sky = Gradient::new(Colour::rgb(56, 56, 152), Colour::rgb(255, 200, 136));
        cx.screen.set_gradient(sky.through(Colour::rgb(208, 120, 168)).between(0..52));
        Self { lap: Angle::degrees(-150), floor: None }
    }

    fn tick(&mut self, cx: &mut Context) {
        self.lap += Angle::from_bits(64);
        let (eye, heading) = (Vec2::polar(self.lap, px(176)), self.lap + Angle::degrees(112));
        if cx.pad().held(Button::A) {
            let map = AffineLayer::new(affine::TRACK).pivot(eye).at(cx.camera.view().centre());
            cx.screen.set_affine_layer(map.rotated(-heading - Angle::QUARTER).repeating());
            cx.screen.set_hidden_layers(LayerSet::LEVEL);
            self.floor = None;
        } else {
            self.floor =
                Some(Floor::new(affine::TRACK).eye(MIDDLE + eye, heading).horizon(56).repeating());
            cx.screen.set_floor(self.floor);
            cx.screen.set_hidden_layers(LayerSet::NONE);
        }
        // The mountains repeat every 256 px, which is a quarter of a turn.
        cx.camera.cut_to(Vec2::px(120 + i32::from(heading.to_bits() >> 6) % 256, 80));
    }

    fn draw(&self, _: &World, canvas: &mut Canvas) {
        let corner = canvas.view().min;
        for (at, scale) in STARS.iter().filter_map(|&star| self.floor?.project(star)) {
            canvas.draw(Sprite::new(sprites::STAR).at(corner + at).scaled(scale));
        }
    }
}
