//! Times whole frames of sprites, particles and text, and the same sprites drawn with agb.
//!
//! A reading is all the work of a frame: building it, and copying it to the hardware.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::vec::Vec;

use agb::display::object::{AffineMatrixObject, AffineMode, Object, ObjectAffine};
use agb::display::{AffineMatrix, Graphics};
use agb::fixnum::Num;
use destructure_engine::math::Angle;
use destructure_engine::platform::frame::{OamEntry, ObjDisplayStyle};
use destructure_engine::platform::{Renderer, SimulationAccess};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_gba::clock;
use destructure_gba::display::Display;
use destructure_probes::{cycles, probe, report, screenshot};

agb::include_aseprite!(
    mod art,
    16x16 "../../../levels/foundry/sprites/ball.png",
    16x16 "../../../levels/foundry/sprites/block.png",
    16x16 "../../../levels/foundry/sprites/bomb.png",
    16x16 "../../../levels/foundry/sprites/crate.png",
    16x16 "../../../levels/foundry/sprites/turret.png",
    16x16 "../../../levels/foundry/sprites/walker.png",
);

probe!(measure);

const BALL: SpriteId = SpriteId::named("ball/roll");
const CRATE: SpriteId = SpriteId::named("crate");
const KINDS: [SpriteId; 4] = [BALL, CRATE, SpriteId::named("block"), SpriteId::named("bomb")];
const CROWD: [SpriteId; 4] =
    [BALL, SpriteId::named("walker/walk"), SpriteId::named("turret/charge"), CRATE];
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
    Crowd,
    Few,
    Rotating,
    RotatingKinds,
    LargeRotating,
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

/// In 256ths of a circle. No two are alike, and none is a whole turn.
fn angle(index: usize, ticks: u32) -> u8 {
    (1 + 8 * index as u32 + 2 * ticks) as u8
}

impl Bench {
    #[inline(always)]
    fn angle(&self, index: usize) -> Angle {
        Angle::from_bits(u16::from(angle(index, self.ticks)) << 8)
    }

    /// Four kinds in turn, each sprite at its own point of an animation that runs at its own pace.
    #[inline(never)]
    fn draw_crowd(&self, count: usize, canvas: &mut Canvas<'_>) {
        for (index, &at) in self.points[..count].iter().enumerate() {
            canvas.draw(Sprite::new(CROWD[index % 4]).at(at).ticks(self.ticks + index as u32));
        }
    }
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
            Scene::Crowd => self.draw_crowd(128, canvas),
            Scene::Few => self.draw_crowd(32, canvas),
            Scene::Rotating => {
                for (index, &at) in points.step_by(4).enumerate() {
                    canvas.draw(Sprite::new(BALL).at(at).rotated(self.angle(index)));
                }
            }
            Scene::RotatingKinds => {
                for (index, &at) in points.step_by(4).enumerate() {
                    canvas.draw(Sprite::new(KINDS[index % 4]).at(at).rotated(self.angle(index)));
                }
            }
            Scene::LargeRotating => {
                let rect = Rect::px(72, 32, 96, 96);
                canvas.draw(Sprite::new(CRATE).filling(rect).rotated(self.angle(0)));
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
/// The frames between the first and the timed ones, in the scenes that both engines draw.
const WARM_UP: u32 = 8;

fn measure(mut gba: agb::Gba, pack: Pack) {
    with_agb(&mut gba);

    let (simulation, renderer) =
        destructure_probes::beside_renderer(|| Simulation::<Bench>::new(pack));
    let mut stage = Stage { simulation, renderer, display: Display::take() };
    let idle = stage.time("empty", Scene::Empty, 1);
    for (name, scene) in [
        ("moving", Scene::Moving),
        ("mixed", Scene::Mixed),
        ("animated", Scene::Animated),
        ("crowd", Scene::Crowd),
        ("few", Scene::Few),
        ("rotating", Scene::Rotating),
    ] {
        stage.simulation.parts().0.ticks = 0;
        stage.time(name, scene, WARM_UP);
        screenshot(name);
    }
    for (name, scene, settling) in [
        ("squished", Scene::Squished, 1),
        ("hud", Scene::Hud, 1),
        ("menu", Scene::Menu, 1),
        ("dialogue", Scene::Dialogue, 110),
        ("boss", Scene::Boss, 1),
        ("large crate", Scene::LargeCrate, 1),
        ("large ball", Scene::LargeBall, 1),
        ("flood", Scene::Flood, 1),
        ("rotating kinds", Scene::RotatingKinds, 1),
        ("large rotating", Scene::LargeRotating, WARM_UP),
    ] {
        stage.time(name, scene, settling);
    }
    report("burst", stage.time("particles", Scene::Particles, 40).saturating_sub(idle));
}

/// The same scenes in the same order, so that the same art is new in each.
fn with_agb(gba: &mut agb::Gba) {
    let graphics = &mut gba.graphics.get();
    let ball = |frame| art::BALL.sprite(frame);
    // The engine shows a bomb as the start of its animation `flash`.
    let kinds = [ball(0), art::CRATE.sprite(0), art::BLOCK.sprite(0), art::BOMB.sprite(4)];
    let crowd: [_; 15] = core::array::from_fn(|frame| match frame {
        0..8 => ball(frame),
        8..12 => art::WALKER.sprite(frame - 8),
        12..14 => art::TURRET.sprite(13 - frame),
        _ => art::CRATE.sprite(0),
    });
    let in_crowd = |index: usize, ticks: usize| match index % 4 {
        0 => (ticks + index) / 4 % 8,
        1 => 8 + (ticks + index) / 8 % 4,
        2 => 12 + (ticks + index) / 4 % 2,
        _ => 14,
    };
    let roll: [_; 8] = core::array::from_fn(ball);

    time_agb(graphics, "empty", 0, [], |_, _| 0);
    time_agb(graphics, "moving", 128, [ball(0)], |_, _| 0);
    time_agb(graphics, "mixed", 128, kinds, |index, _| index % 4);
    time_agb(graphics, "animated", 128, roll, |index, ticks| (ticks + index) % 8);
    time_agb(graphics, "crowd", 128, crowd, in_crowd);
    time_agb(graphics, "few", 32, crowd, in_crowd);
    time_agb_rotating(graphics);
}

/// Draws 32 balls with one `ObjectAffine`, and a new matrix for each. They turn about their middles,
/// which spares agb the work of turning them about their origins.
#[inline(never)]
fn time_agb_rotating(graphics: &mut Graphics<'_>) {
    let (ball, mode) = (art::BALL.sprite(0), AffineMode::AffineDouble);
    let mut object = ObjectAffine::new(ball, AffineMatrixObject::default(), mode);
    time_agb_frames("rotating", 0, |ticks| {
        let corners = (0..32).map(|index| point(4 * index, ticks)).map(|(x, y)| (x - 16, y - 24));
        let corners: Vec<_> = corners.collect();
        (0..2).for_each(|_| clock::wait_for_vblank());
        cycles(|| {
            let mut frame = graphics.frame();
            for (index, &corner) in corners.iter().enumerate().rev() {
                let turns = Num::<i32, 8>::from_raw(angle(index, ticks + 1).into());
                let matrix = AffineMatrixObject::new(AffineMatrix::from_rotation(turns));
                object.set_affine_matrix(matrix).set_pos(corner).show(&mut frame);
            }
            frame.commit();
        })
    });
}

/// Draws `count` sprites. `choose` is given a sprite's index and the ticks, and picks from `art`.
///
/// It keeps one `Object` for each frame of art, on the stack, and shows it wherever that frame is
/// wanted. That is faster than an `Object` for each sprite, and needs no `set_sprite`.
#[inline(never)]
fn time_agb<const N: usize>(
    graphics: &mut Graphics<'_>,
    name: &str,
    count: usize,
    art: [&'static agb::display::object::Sprite; N],
    choose: impl Fn(usize, usize) -> usize,
) {
    let mut objects = None;
    let loading = cycles(|| objects = Some(art.map(Object::new)));
    let objects = &mut objects.expect("they were just made");
    time_agb_frames(name, loading, |ticks| {
        // agb places a sprite by its corner, and the engine by the middle of its base.
        let corners = (0..count).map(|index| point(index, ticks)).map(|(x, y)| (x - 8, y - 16));
        let corners: Vec<_> = corners.collect();
        // agb's commit waits for a vblank unless it is a frame behind.
        (0..2).for_each(|_| clock::wait_for_vblank());
        cycles(|| {
            let mut frame = graphics.frame();
            // Backwards, because what agb shows first is in front.
            for (index, &corner) in corners.iter().enumerate().rev() {
                objects[choose(index, ticks as usize + 1)].set_pos(corner).show(&mut frame);
            }
            frame.commit();
        })
    });
}

/// `frame` is given the ticks, and gives the cycles that it took.
fn time_agb_frames(name: &str, loading: u32, mut frame: impl FnMut(u32) -> u32) {
    report(format_args!("agb {name}, first"), loading + frame(0));
    (1..=WARM_UP).for_each(|ticks| _ = frame(ticks));
    let total: u32 = (1..=FRAMES).map(|ticks| frame(WARM_UP + ticks)).sum();
    report(format_args!("agb {name}"), total / FRAMES);
    screenshot(format_args!("agb {name}"));
}
