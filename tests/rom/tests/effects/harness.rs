//! A game that sets and draws whatever a test tells it to.

use std::rc::Rc;

use destructure_desktop::platform::Display;
use destructure_engine::assets::{AffineId, AssetId, DataId};
use destructure_engine::platform::records::PALETTES;
use destructure_engine::platform::{Renderer, SimulationAccess};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_format::PackWriter;
use destructure_pack::platform::picture::Picture;
use destructure_pack::{Image, Start};
use destructure_rom_tests::{pack, scenery};

/// An empty level for each picture, with the examples' crate, hero, affine picture and sound.
pub fn with_examples_art(pictures: &[(&str, &Picture)]) -> PackWriter {
    fn copy<Id: AssetId>(name: &str, from: Pack, to: &mut PackWriter) {
        to.add::<Id>(name, from.record(Id::from_name(name)).unwrap().to_vec()).unwrap();
    }
    let (examples, mut all) =
        (pack("examples", &Start::PowerOn).unwrap(), scenery::pack(pictures, &[]));
    ["crate", "hero"].into_iter().for_each(|name| copy::<SpriteId>(name, examples, &mut all));
    copy::<DataId>(PALETTES, examples, &mut all);
    copy::<AffineId>("track", examples, &mut all);
    copy::<SoundId>("star", examples, &mut all);
    all
}

type Drawing = Rc<dyn Fn(&mut Canvas<'_>)>;

#[derive(State)]
pub struct TestGame {
    #[state(skip)]
    drawing: Option<Drawing>,
}

impl Game for TestGame {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { drawing: None }
    }

    fn tick(&mut self, _: &mut Context<'_>) {}

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        self.drawing.iter().for_each(|drawing| drawing(canvas));
    }
}

pub struct Harness {
    simulation: Simulation<TestGame>,
    pub renderer: Box<Renderer>,
    display: Display,
}

impl Harness {
    pub fn new(pack: Pack) -> Self {
        Self {
            simulation: Simulation::new(pack),
            renderer: Box::default(),
            display: Display::default(),
        }
    }

    /// With a picture that has appeared.
    pub fn showing(picture: &Picture) -> Self {
        let mut this = Self::new(with_examples_art(&[("level", picture)]).open());
        this.set(|cx| _ = cx.load_level(LevelId::named("level"))).run(48);
        this
    }

    pub fn set(&mut self, change: impl FnOnce(&mut Context<'_>)) -> &mut Self {
        change(&mut self.simulation.context(None).1);
        self
    }

    pub fn draw(&mut self, drawing: impl Fn(&mut Canvas<'_>) + 'static) -> &mut Self {
        self.simulation.parts().0.drawing = Some(Rc::new(drawing));
        self
    }

    /// Runs some ticks, and gives the last one's picture.
    pub fn run(&mut self, ticks: u32) -> Screenshot {
        for _ in 0..ticks {
            self.simulation.tick(Buttons::NONE);
            self.simulation.render(&mut self.renderer);
            self.renderer.stream(|| 100_000);
            self.display.commit(self.renderer.frame(), self.renderer.staging());
        }
        let mut pixels = vec![0; 240 * 160];
        self.display.draw(&mut pixels);
        Screenshot(pixels.iter().map(|pixel| pixel & 0xF8_F8F8).collect())
    }
}

/// The screen, at five bits a channel.
#[derive(PartialEq)]
pub struct Screenshot(Vec<u32>);

impl Screenshot {
    pub fn of(pixel: impl Fn(i32, i32) -> u32) -> Self {
        Self((0..240 * 160).map(|it| pixel(it % 240, it / 240)).collect())
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.0[(y * 240 + x) as usize]
    }

    pub fn count(&self, colour: u32) -> usize {
        self.0.iter().filter(|&&it| it == colour).count()
    }

    #[track_caller]
    pub fn assert_is(&self, pixel: impl Fn(i32, i32) -> u32) {
        let expected = Self::of(pixel);
        if let Some(at) = (0..self.0.len()).find(|&at| self.0[at] != expected.0[at]) {
            let (x, y) = (at % 240, at / 240);
            panic!("pixel {x},{y} is {:06x}, and should be {:06x}", self.0[at], expected.0[at]);
        }
    }
}

/// A colour of 0 is clear.
pub fn image(width: i32, height: i32, pixel: impl Fn(i32, i32) -> u32) -> Image {
    let rgba = |colour: u32| if colour == 0 { [0; 4] } else { (colour << 8 | 255).to_be_bytes() };
    let pixels = (0..width * height).map(|it| rgba(pixel(it % width, it / width))).collect();
    Image { width: width as u32, height: height as u32, pixels }
}
