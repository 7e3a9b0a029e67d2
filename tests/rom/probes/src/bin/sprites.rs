//! Times whole frames of sprites, particles and text, and the same sprites drawn with agb.
//!
//! A reading is all the work of a frame: building it, and copying it to the hardware.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use agb::display::object::Object;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_engine::video::Renderer;
use destructure_engine::video::frame::{OamEntry, ObjDisplayStyle};
use destructure_gba::display::Display;
use destructure_gba::{clock, memory};
use destructure_probes::{cycles, probe, report};

// Foundry's ball, frame for frame.
agb::include_aseprite!(mod art, "art/ball.aseprite");

probe!(measure);

const BALL: SpriteId = SpriteId::named("ball/roll");
const CRATE: SpriteId = SpriteId::named("crate");
const KINDS: [SpriteId; 4] = [BALL, CRATE, SpriteId::named("block"), SpriteId::named("bomb")];
const FONT: FontId = FontId::named("text");
const ITEMS: [&str; 6] = [
    "Continue",
    "Choose a stage",
    "Music volume",
    "Sound volume",
    "Erase saved game",
    "Quit to title",
];
const SPEECH: &str = "Crates squish under a piston, and spring back when it lifts. \
                      Stack three of them to reach the ledge.";

#[derive(Clone, Copy, PartialEq, State)]
enum Scene {
    Empty,
    Moving,
    Mixed,
    Animated,
    Squished,
    Particles,
    Hud,
    Menu,
    Dialogue,
    Boss,
    LargeCrate,
    LargeBall,
    Flood,
}

#[derive(State)]
struct Bench {
    scene: Scene,
    ticks: u32,
    points: [Vec2; 128],
    dialogue: Dialogue,
}

/// Spread over the screen, each going round a small square.
fn point(index: usize, ticks: u32) -> (i32, i32) {
    let (index, ticks) = (index as i32, ticks as i32);
    (8 + index % 16 * 14 + (ticks + index) % 8, 16 + index / 16 * 19 + (ticks + 3 * index) % 8)
}

impl Game for Bench {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        let dialogue = Dialogue::new(FONT, Rect::px(8, 108, 224, 46));
        Self { scene: Scene::Empty, ticks: 0, points: [Vec2::ZERO; 128], dialogue }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        self.ticks += 1;
        match self.scene {
            // A burst a tick keeps the ring full, with three effects and a dozen ages in it.
            Scene::Particles => {
                const EFFECTS: [EffectId; 3] =
                    [EffectId::named("spark"), EffectId::named("debris"), EffectId::named("dust")];
                let at = Vec2::px(60 + (self.ticks as i32 & 7) * 16, 80);
                cx.particles.emit(EFFECTS[self.ticks as usize % 3], at);
            }
            Scene::Dialogue => _ = self.dialogue.tick(cx.pad(), &cx.assets, SPEECH),
            _ => cx.particles.clear(),
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        let (points, large) = (self.points.iter(), Rect::px(40, 16, 128, 128));
        match self.scene {
            Scene::Empty | Scene::Particles => {}
            Scene::Moving => points.for_each(|&at| canvas.draw(Sprite::new(BALL).at(at))),
            Scene::Mixed => {
                for (index, &at) in points.enumerate() {
                    canvas.draw(Sprite::new(KINDS[index % 4]).at(at));
                }
            }
            // Each is at its own point of the animation, and changes frame on every tick.
            Scene::Animated => {
                for (phase, &at) in (self.ticks..).zip(points) {
                    canvas.draw(Sprite::new(BALL).at(at).ticks(4 * phase));
                }
            }
            Scene::Squished => {
                for (index, &at) in (0..).zip(points).step_by(2) {
                    let rect =
                        Rect::new(at, Vec2::px(16 - (index >> 1 & 1), 16 - (index >> 2 & 3)));
                    canvas.draw(Sprite::new(CRATE).sized(Vec2::px(16, 16)).filling(rect));
                }
            }
            Scene::Hud => {
                let mut ui = canvas.ui(FONT);
                ui.bar(Rect::px(8, 8, 48, 6), 3, 4);
                ui.right_aligned().label(Vec2::px(232, 4), format_args!("Score {:05}", 1250));
            }
            Scene::Menu => {
                let mut ui = canvas.ui(FONT);
                ui.panel(Rect::px(56, 28, 128, 104));
                ui.centred().label(Vec2::px(120, 34), "Paused");
                ui.menu(Rect::px(62, 52, 116, 76), &Menu::new(), ITEMS);
            }
            Scene::Dialogue => canvas.ui(FONT).dialogue(&self.dialogue, SPEECH),
            Scene::Boss => canvas.draw(Sprite::new(SpriteId::named("boss")).at(large.centre())),
            Scene::LargeCrate => canvas.draw(Sprite::new(CRATE).filling(large)),
            Scene::LargeBall => canvas.draw(Sprite::new(BALL).filling(large)),
            // Outlines of 97 sizes are as much as video memory is allowed to hold.
            Scene::Flood => {
                for index in 0..97 {
                    let (x, y) = (index % 8 * 30, index / 8 * 10);
                    canvas.outline(Rect::px(x, y, 17 + index % 16, 9 + index / 16), Colour::WHITE);
                }
            }
        }
    }
}

struct Stage {
    simulation: &'static mut Simulation<Bench>,
    renderer: &'static mut Renderer,
    display: Display,
}

impl Stage {
    /// The cycles of a tick, of building its frame, and of copying that to the hardware.
    fn frame(&mut self, scene: Scene) -> [u32; 3] {
        let (bench, _) = self.simulation.parts();
        bench.scene = scene;
        for (index, at) in bench.points.iter_mut().enumerate() {
            let (x, y) = point(index, bench.ticks);
            *at = Vec2::px(x, y);
        }
        clock::wait_for_vblank();
        let tick = cycles(|| self.simulation.tick(Buttons::NONE));
        let build = cycles(|| self.simulation.render(self.renderer));
        clock::wait_for_vblank();
        let commit = cycles(|| self.display.commit(self.renderer.frame(), self.renderer.staging()));
        assert!(!self.renderer.dropped().any(), "{}", self.renderer.dropped());
        [tick, build, commit]
    }

    /// Reports a scene's first frame, and then the mean of `FRAMES` once it has settled.
    fn time(&mut self, name: &str, scene: Scene, settling: u32) -> u32 {
        let [_, build, commit] = self.frame(scene);
        report(format_args!("{name}, first"), build + commit);
        report(format_args!("{name}, first copy"), commit);
        (0..settling).for_each(|_| _ = self.frame(scene));
        report(format_args!("{name}, settled"), 0);
        let (mut ticks, mut drawing) = (0, 0);
        for _ in 0..FRAMES {
            let [tick, build, commit] = self.frame(scene);
            (ticks, drawing) = (ticks + tick, drawing + build + commit);
        }
        report(name, drawing / FRAMES);
        let is_shown = |it: &&OamEntry| it.attr0.style() != ObjDisplayStyle::NotDisplayed;
        let shown = self.renderer.frame().oam.entries.iter().filter(is_shown).count();
        report(format_args!("{name}, entries"), shown as u32);
        ticks / FRAMES
    }
}

const FRAMES: u32 = 24;

fn measure(mut gba: agb::Gba, pack: Pack) {
    with_agb(&mut gba);

    let (simulation, renderer) = memory::beside_renderer(|| Simulation::<Bench>::new(pack));
    let mut stage = Stage { simulation, renderer, display: Display::take() };
    let idle = stage.time("empty", Scene::Empty, 1);
    for (name, scene, settling) in [
        ("moving", Scene::Moving, 1),
        ("mixed", Scene::Mixed, 1),
        ("animated", Scene::Animated, 8),
        ("squished", Scene::Squished, 1),
        ("hud", Scene::Hud, 1),
        ("menu", Scene::Menu, 1),
        ("dialogue", Scene::Dialogue, 110),
        ("boss", Scene::Boss, 1),
        ("large crate", Scene::LargeCrate, 1),
        ("large ball", Scene::LargeBall, 1),
        ("flood", Scene::Flood, 1),
    ] {
        stage.time(name, scene, settling);
    }
    report("burst", stage.time("particles", Scene::Particles, 40).saturating_sub(idle));
}

fn with_agb(gba: &mut agb::Gba) {
    let mut graphics = gba.graphics.get();
    let mut objects: Vec<_> = (0..128).map(|_| Object::new(art::ROLL.sprite(0))).collect();
    for (name, animated) in [("agb moving", false), ("agb animated", true)] {
        let mut total = 0;
        for ticks in 0..FRAMES {
            let points: Vec<_> = (0..128).map(|index| point(index, ticks)).collect();
            clock::wait_for_vblank();
            let start = clock::now();
            let mut frame = graphics.frame();
            for ((phase, object), &at) in (ticks as usize..).zip(&mut objects).zip(&points) {
                if animated {
                    object.set_sprite(art::ROLL.sprite(phase % 8));
                }
                object.set_pos(at).show(&mut frame);
            }
            total += clock::since(start);
            // A commit that has missed a vblank does not wait for the next.
            clock::wait_for_vblank();
            let start = clock::now();
            frame.commit();
            total += clock::since(start);
        }
        report(name, total / FRAMES);
    }
}
