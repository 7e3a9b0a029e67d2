//! Times whole frames of lines, surfaces and swapped sprites, and what the rules pay for them.

#![no_std]
#![no_main]

use destructure_engine::assets::{BoxId, EventId, SwapId};
use destructure_engine::platform::SimulationAccess;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::video::Surface;
use destructure_gba::clock;
use destructure_gba::display::Display;
use destructure_probes::{cycles, probe, report};

probe!(measure);

const WALK: SpriteId = SpriteId::named("hero/walk");
const RUNS: u32 = 30;

type Scene = fn(&Bench, &mut Canvas<'_>);

#[derive(State)]
struct Bench {
    #[state(skip)]
    scene: Option<Scene>,
    ticks: i32,
    surface: Surface<16, 8>,
}

impl Game for Bench {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { scene: None, ticks: 0, surface: Surface::new([Colour::WHITE, Colour::BLACK]) }
    }

    fn tick(&mut self, _: &mut Context<'_>) {
        self.ticks += 1;
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        self.scene.inspect(|scene| scene(self, canvas));
    }
}

impl Bench {
    fn line(&self, canvas: &mut Canvas<'_>) {
        let from = Vec2::px(10 + self.ticks % 32, 20);
        canvas.line(from, from + Vec2::px(127, 50), Colour::WHITE);
    }

    fn turning_line(&self, canvas: &mut Canvas<'_>) {
        canvas.line(Vec2::px(10, 20), Vec2::px(137, 20 + self.ticks % 128), Colour::WHITE);
    }

    fn surface(&self, canvas: &mut Canvas<'_>) {
        canvas.surface(Vec2::px(self.ticks % 32, 8), &self.surface);
    }

    /// Eight, each at its own point of the animation.
    fn crowd(&self, canvas: &mut Canvas<'_>, look: Sprite) {
        for index in 0..8 {
            canvas.draw(
                look.at(Vec2::px(20 + 28 * index, 80)).ticks((self.ticks + 4 * index) as u32),
            );
        }
    }
}

fn mean(mut work: impl FnMut(i32) -> u32) -> u32 {
    (0..RUNS as i32).map(&mut work).sum::<u32>() / RUNS
}

fn measure(_: agb::Gba, pack: Pack) {
    let (simulation, renderer) =
        destructure_probes::beside_renderer(|| Simulation::<Bench>::new(pack));
    let surface = &mut simulation.parts().0.surface;
    let index = |run: i32| 1 + (run & 1) as u8;
    let whole = Rect::px(0, 0, 128, 64);
    report("set pixel", mean(|run| cycles(|| surface.set_pixel(Vec2::px(run, run), 1))));
    report("fill", mean(|run| cycles(|| surface.fill(whole, index(run)))));
    let end = Vec2::px(127, 50);
    report("draw line", mean(|run| cycles(|| surface.line(Vec2::ZERO, end, index(run)))));
    let tiles = [[[1; 8]; 8], [[2; 8]; 8]];
    let pattern = |run: i32| &tiles[run as usize & 1];
    report("pattern", mean(|run| cycles(|| surface.pattern(Vec2::px(3, 3), pattern(run)))));
    let star = |run| Sprite::new(SpriteId::named("star")).at(Vec2::px(8 + 3 * run, 40));
    report("sprite", mean(|run| cycles(|| surface.sprite(&pack, star(run)))));

    let (mut animator, step) = (Animator::new(WALK), const { EventId::named("footstep") });
    report("event", mean(|_| cycles(|| animator.tick(&pack).has(step))));
    let hurt = const { BoxId::named("hurt") };
    report("box", mean(|_| cycles(|| animator.frame(&pack).at(end).boxes(hurt).next())));

    let mut display = Display::take();
    let mut time = |name: &str, scene: Scene, change: fn(&mut Bench)| {
        let mut frame = |_| {
            simulation.parts().0.scene = Some(scene);
            change(simulation.parts().0);
            simulation.tick(Buttons::NONE);
            clock::wait_for_vblank();
            let build = cycles(|| simulation.render(renderer));
            assert!(!renderer.dropped().any(), "{}", renderer.dropped());
            clock::wait_for_vblank();
            build + cycles(|| display.commit(renderer.frame(), renderer.staging()))
        };
        report(format_args!("{name}, settling"), mean(&mut frame));
        report(name, mean(frame));
    };
    time("empty", |_, _| {}, |_| {});
    time("line", Bench::line, |_| {});
    time("turning line", Bench::turning_line, |_| {});
    time("surface", Bench::surface, |_| {});
    time("surface, one pixel", Bench::surface, |it| {
        it.surface.set_pixel(Vec2::px(5, 5), 1 + (it.ticks & 1) as u8)
    });
    time("surface, all", Bench::surface, |it| {
        it.surface.fill(Rect::px(0, 0, 128, 64), 1 + (it.ticks & 1) as u8)
    });
    time("plain", |it, canvas| it.crowd(canvas, Sprite::new(WALK)), |_| {});
    const SWAPPED: Sprite = Sprite::new(WALK).swapped(SwapId::named("green"));
    time("swapped", |it, canvas| it.crowd(canvas, SWAPPED), |_| {});
}
