//! Seeded mixtures of every effect, over one level after another.

use destructure_engine::assets::{AffineId, DataId, LayerId};
use destructure_engine::math::Angle;
use destructure_engine::prelude::*;
use destructure_engine::video::*;

pub const LEVELS: [&str; 4] = ["four layers", "two layers", "streamed", "empty"];
pub const LEVEL_TICKS: u32 = 400;
const MIXTURE_TICKS: u32 = 20;

#[derive(Clone, State)]
pub struct Medley {
    /// Chooses what is drawn, until the next mixture.
    seed: u32,
    camera: Vec2,
    velocity: Vec2,
}

fn layers(rng: &mut Rng) -> LayerSet {
    let kinds = [
        LayerSet::BACKGROUND,
        LayerSet::LEVEL,
        LayerSet::FOREGROUND,
        LayerSet::AFFINE,
        LayerSet::SPRITES,
        LayerSet::BACKDROP,
        LayerId::named("clouds").into(),
    ];
    let odds = rng.int(1..4) as u16;
    kinds.into_iter().filter(|_| rng.one_in(odds)).fold(LayerSet::NONE, |all, it| all | it)
}

fn share(rng: &mut Rng) -> Fix {
    Fix::from_bits(rng.int(0..4400))
}

fn colour(rng: &mut Rng) -> Colour {
    Colour::from_bits(rng.bits() as u16)
}

fn point(rng: &mut Rng, view: Rect) -> Vec2 {
    view.min + Vec2::px(rng.int(-30..270), rng.int(-30..190))
}

fn area(rng: &mut Rng, view: Rect) -> Rect {
    Rect::around(point(rng, view), Vec2::px(rng.int(0..300), rng.int(0..200)))
}

fn shade(rng: &mut Rng) -> Shade {
    match rng.int(0..4) {
        0 => Shade::NONE,
        1 => Shade::darkness(share(rng)),
        2 => Shade::NONE.hiding(layers(rng)),
        _ => Shade::NONE.hiding(layers(rng)).darkening(layers(rng), share(rng)),
    }
}

fn mix(cx: &mut Context<'_>) {
    let (rng, screen, view) = (&mut *cx.rng, &mut *cx.screen, cx.camera.view());
    screen.set_hidden_layers(if rng.one_in(4) { layers(rng) } else { LayerSet::NONE });
    screen
        .set_layer_offset(LayerId::named("clouds"), Vec2::px(rng.int(-999..999), rng.int(-99..99)));
    screen.set_mosaic(layers(rng), if rng.one_in(5) { rng.int(0..18) } else { 1 });
    screen.set_shade(if rng.one_in(2) { shade(rng) } else { Shade::NONE });
    screen.set_waves((0..rng.int(-2..4)).map(|_| {
        let kind = if rng.one_in(2) { Waves::water } else { Waves::haze };
        let waves = kind(area(rng, view)).size(rng.int(0..6) as u8).length(rng.int(0..99) as u8);
        waves.speed(share(rng) * 4 - px(2)).of(layers(rng))
    }));
    let sky = Gradient::new(colour(rng), colour(rng)).between(rng.int(-99..99)..rng.int(0..300));
    screen.set_gradient(rng.one_in(3).then_some(sky.through(colour(rng))));
    let rows = view.min.y.to_num::<i32>() + rng.int(-99..99)..rng.int(0..900);
    let sea = LineParallax::new(layers(rng), rows, share(rng), -share(rng)).drifting(share(rng));
    screen.set_line_parallax(rng.one_in(4).then_some(sea));
    // Those of the made-up pictures.
    let speck = |index: u32| {
        let [low, high, ..] = (index * 113).to_le_bytes();
        Colour::rgb(low << 3, low & 0xe0 | high << 3 & 0x18, high << 1 & 0xf8)
    };
    screen.set_cycles(
        (0..rng.int(-2..3)).map(|_| {
            Cycle::new([(); 3].map(|()| speck(rng.int(1..70) as u32)), rng.int(0..9) as u8)
        }),
    );
    screen.set_greyscale(if rng.one_in(5) { share(rng) } else { Fix::ZERO });
    screen.set_tint(colour(rng), if rng.one_in(5) { share(rng) / 2 } else { Fix::ZERO });

    let (id, angle) = (AffineId::named("track"), Angle::from_bits(rng.bits() as u16));
    let flat = AffineLayer::new(id).at(point(rng, view)).rotated(angle).scaled(share(rng) * 3);
    let floor = Floor::new(id).eye(Vec2::px(rng.int(-99..600), rng.int(-99..600)), angle);
    let floor = floor.height(share(rng) * 130).horizon(rng.int(-99..170));
    match rng.int(0..7) {
        0 => screen.set_affine_layer(flat),
        1 => screen.set_affine_layer(flat.repeating().in_front()),
        2 => screen.set_floor(floor),
        3 => screen.set_floor(floor.repeating()),
        _ => screen.set_floor(None),
    }

    let transitions = [
        Transition::Fade,
        Transition::Iris,
        Transition::IrisAt(point(rng, view) - view.min),
        Transition::Wipe(Facing::Left),
        Transition::Wipe(Facing::Right),
        Transition::WipeDown,
        Transition::Mosaic,
    ];
    screen.set_transition(transitions[rng.int(0..7) as usize]);
    match rng.int(0..8) {
        0 => screen.fade_to(colour(rng), 18),
        1 => screen.fade_in(18),
        2 => screen.flash(colour(rng), 8),
        _ => screen.fade_in(0),
    }
}

impl Game for Medley {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context<'_>) -> Self {
        let seed = cx.assets.record(DataId::named("seed")).map_or(0, |bytes| bytes[0]);
        *cx.rng = Rng::new(seed.into());
        Self { seed: 0, camera: Vec2::px(300, 200), velocity: Vec2::ZERO }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let ticks = cx.ticks() - 1;
        if ticks.is_multiple_of(LEVEL_TICKS) {
            cx.load_level(LevelId::named(LEVELS[(ticks / LEVEL_TICKS) as usize % LEVELS.len()]));
            self.camera = Vec2::px(150, 100);
        }
        if ticks.is_multiple_of(MIXTURE_TICKS) {
            self.seed = cx.rng.bits();
            self.velocity = Vec2::px(cx.rng.int(-2..4), cx.rng.int(-1..3));
            mix(cx);
        }
        self.camera += self.velocity;
        cx.camera.cut_to(self.camera);
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (rng, view) = (&mut Rng::new(self.seed), canvas.view());
        let ticks = (canvas.ticks() - 1) as i32 % MIXTURE_TICKS as i32;
        let sprite = |rng: &mut Rng| {
            let at = point(rng, view) + Vec2::px(ticks, ticks / 2);
            let sprite = Sprite::new(SpriteId::named(["crate", "hero"][rng.int(0..2) as usize]));
            match rng.int(0..4) {
                0 => sprite.at(at).facing(Facing::Left),
                1 => sprite.filling(Rect::new(at, Vec2::px(21, 13))),
                _ => sprite.at(at),
            }
        };
        for _ in 0..24 {
            let depth = [Depth::Back, Depth::Middle, Depth::Front][rng.int(0..3) as usize];
            let sprite = sprite(rng).depth(depth);
            canvas.draw(if rng.one_in(4) { sprite.translucent() } else { sprite });
        }
        let shades = [shade(rng), Shade::NONE];
        for _ in 0..rng.int(-2..5) {
            let shade = shades[rng.int(0..2) as usize];
            match rng.one_in(3) {
                true => canvas.window(area(rng, view).moved(Vec2::px(ticks, 0)), shade),
                false => canvas.circle_window(point(rng, view), px(rng.int(0..70) + ticks), shade),
            }
        }
        for _ in 0..rng.int(-12..6) {
            canvas.mask(sprite(rng), shades[0]);
        }
        if rng.one_in(5) {
            let [x, y] = [rng.int(-9..9), rng.int(-30..30)];
            canvas.shift_lines(layers(rng), |line| [(line * x + ticks) >> 2, (line * y) >> 4]);
        }
        if rng.one_in(6) {
            canvas.colour_lines(|line| Colour::from_bits((line * 99 + ticks) as u16));
        }
    }
}
