//! Scrolls one layer with this engine.

#![no_std]
#![no_main]

extern crate alloc;

#[path = "../scroll.rs"]
mod scroll;

use destructure_engine::platform::SimulationAccess;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::video::Camera;
use destructure_gba::clock;
use destructure_gba::display::Display;
use destructure_probes::{beside_renderer, cycles, probe};
use scroll::{courses, follow};

probe!(measure);

/// A game that shows its level from wherever it is told.
#[derive(State)]
struct Viewer {
    corner: Vec2,
    loaded: bool,
}

impl Game for Viewer {
    type Bodies = Bodies<8>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { corner: Vec2::ZERO, loaded: false }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if !core::mem::replace(&mut self.loaded, true) {
            cx.load_level(LevelId::named("scroll"));
            // agb is not made to fade in either.
            cx.screen.fade_in(0);
            cx.camera.set_dead_zone(Vec2::ZERO);
        }
        let centre = self.corner + Vec2::px(120, 80);
        if (self.corner.x - cx.camera.view().min.x).abs() > Camera::MAX_SPEED {
            cx.camera.cut_to(centre);
        }
        cx.camera.follow(centre);
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

fn measure(_: agb::Gba, pack: Pack) {
    let mut display = Display::take();
    let (simulation, renderer) = beside_renderer(|| Simulation::<Viewer>::new(pack));
    follow("engine", &courses(pack), |[x, y]| {
        simulation.parts().0.corner = Vec2::px(x, y);
        simulation.tick(Buttons::NONE);
        clock::wait_for_vblank();
        let render = cycles(|| simulation.render(renderer));
        let stream = cycles(|| renderer.stream(|| 100_000));
        let commit = cycles(|| display.commit(renderer.frame(), renderer.staging()));
        [render + stream + commit, stream]
    });
}
