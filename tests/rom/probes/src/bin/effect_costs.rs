//! Times whole frames of a level, with and without each of the screen's effects.

#![no_std]
#![no_main]

use destructure_engine::assets::{AffineId, PictureId};
use destructure_engine::math::Angle;
use destructure_engine::platform::SimulationAccess;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::video::*;
use destructure_gba::clock;
use destructure_gba::display::Display;
use destructure_probes::{beside_renderer, cycles, probe, report, spin_through_a_picture};

probe!(measure);

#[derive(Clone, Copy, PartialEq, State)]
enum Effect {
    Nothing,
    Wave,
    WaveOfOne,
    Light,
    Gradient,
    Everything,
    NoFloor,
    Floor,
    Affine,
}

#[derive(State)]
struct Bench {
    effect: Effect,
    is_moving: bool,
    age: i32,
}

impl Game for Bench {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { effect: Effect::Nothing, is_moving: false, age: 0 }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if self.age == 0 {
            self.set_up(cx);
        }
        self.age += 1;
        let travel = if self.is_moving { 2 * self.age } else { 0 };
        cx.camera.cut_to(Vec2::px(120 + travel, 128));
        let (track, angle) = (AffineId::named("track"), Angle::degrees(1) * self.age);
        match self.effect {
            Effect::Floor => {
                cx.screen.set_floor(Floor::new(track).eye(Vec2::ZERO, angle).repeating())
            }
            Effect::Affine => cx.screen.set_affine_layer(AffineLayer::new(track).rotated(angle)),
            _ => {}
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        for index in 0..8 {
            let at = canvas.view().min + Vec2::px(20 + 28 * index, 112);
            canvas.draw(Sprite::new(SpriteId::named("crate")).at(at));
        }
        if matches!(self.effect, Effect::Light | Effect::Everything) {
            let across = if self.is_moving { self.age } else { 0 };
            canvas.light(canvas.view().min + Vec2::px(60 + across, 80), px(48));
        }
    }
}

impl Bench {
    fn set_up(&self, cx: &mut Context<'_>) {
        match self.effect {
            Effect::NoFloor | Effect::Floor | Effect::Affine => {
                cx.show_picture(PictureId::named("pictures/mountains"));
            }
            _ => _ = cx.load_level(LevelId::named("meadow")),
        }
        cx.screen.fade_in(0);
        let has = |effect| self.effect == effect || self.effect == Effect::Everything;
        // The lower half of the screen.
        let water = Waves::water(Rect::px(0, 128, 999, 99));
        if has(Effect::Wave) {
            cx.screen.set_waves([water]);
        } else if has(Effect::WaveOfOne) {
            cx.screen.set_waves([water.of(LayerSet::LEVEL)]);
        }
        if has(Effect::Light) {
            cx.screen.set_shade(Shade::darkness(ratio(3, 4)));
        }
        if has(Effect::Gradient) {
            cx.screen.set_gradient(Gradient::new(Colour::BLACK, Colour::WHITE));
        }
    }
}

const WARM_UP: u32 = 40;
const FRAMES: u32 = 64;

fn measure(_: agb::Gba, pack: Pack) {
    let mut display = Display::take();
    let (simulation, renderer) = beside_renderer(|| Simulation::<Bench>::new(pack));
    for (name, effect, is_moving) in [
        ("steady", Effect::Nothing, false),
        ("steady wave", Effect::Wave, false),
        ("steady wave of one", Effect::WaveOfOne, false),
        ("steady light", Effect::Light, false),
        ("steady gradient", Effect::Gradient, false),
        ("moving", Effect::Nothing, true),
        ("moving wave", Effect::Wave, true),
        ("moving wave of one", Effect::WaveOfOne, true),
        ("moving light", Effect::Light, true),
        ("moving everything", Effect::Everything, true),
        ("picture", Effect::NoFloor, false),
        ("picture floor", Effect::Floor, false),
        ("picture affine", Effect::Affine, false),
    ] {
        *simulation.parts().0 = Bench { effect, is_moving, age: 0 };
        let (mut work, mut spun) = (0, 0);
        for frame in 0..WARM_UP + FRAMES {
            // All in one vblank, where no line's DMA is counted twice.
            clock::wait_for_vblank();
            let build = cycles(|| {
                simulation.tick(Buttons::NONE);
                simulation.render(renderer);
            });
            renderer.stream(|| 100_000);
            clock::wait_for_vblank();
            let commit = cycles(|| display.commit(renderer.frame(), renderer.staging()));
            if frame >= WARM_UP {
                work += build + commit;
            } else if frame == WARM_UP - 1 {
                spun = spin_through_a_picture();
                report(format_args!("{name}, settled"), 0);
            }
        }
        report(name, work / FRAMES);
        report(format_args!("{name}, spin"), spun);
    }
}
