//! A game that draws whatever a test tells it to, and art to draw with.

use std::rc::Rc;
use std::sync::LazyLock;

use destructure_desktop::Picture;
use destructure_desktop::platform::Display;
use destructure_engine::platform::frame::{OamEntry, ObjDisplayStyle};
use destructure_engine::platform::{Renderer, SimulationAccess};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_format::PackWriter;
use destructure_pack::platform::Record;
use destructure_pack::platform::sprite::{self, Effect};
use destructure_pack::{Compiler, Image, Project, Sheet, Start};
use destructure_rom_tests::checkout;

type Drawing = Rc<dyn Fn(&mut Canvas<'_>)>;

#[derive(State)]
pub struct TestGame {
    #[state(skip)]
    drawing: Option<Drawing>,
    #[state(skip)]
    bursts: Vec<(EffectId, Vec2, Facing)>,
    #[state(skip)]
    action: Option<fn(&mut Context<'_>)>,
}

impl Game for TestGame {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { drawing: None, bursts: Vec::new(), action: None }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if let Some(action) = self.action.take() {
            action(cx);
        }
        for (effect, at, facing) in self.bursts.drain(..) {
            cx.particles.emit_facing(effect, at, facing);
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        self.drawing.iter().for_each(|drawing| drawing(canvas));
    }
}

pub struct Harness {
    pub simulation: Simulation<TestGame>,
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

    pub fn of(sheets: &[Sheet]) -> Self {
        Self::new(pack(records(sheets, &[])))
    }

    pub fn emit(&mut self, effect: &str, at: Vec2, facing: Facing) {
        self.simulation.parts().0.bursts.push((EffectId::named(effect), at, facing));
    }

    /// Does something in a tick, and waits for any picture that it loads.
    pub fn after(mut self, action: fn(&mut Context<'_>)) -> Self {
        self.simulation.parts().0.action = Some(action);
        (0..120).for_each(|_| self.run(|_| ()));
        self
    }

    /// Runs a tick and commits its frame.
    pub fn run(&mut self, drawing: impl Fn(&mut Canvas<'_>) + 'static) {
        self.simulation.parts().0.drawing = Some(Rc::new(drawing));
        self.simulation.tick(Buttons::NONE);
        self.simulation.render(&mut self.renderer);
        self.display.commit(self.renderer.frame(), self.renderer.staging());
    }

    pub fn draw(&mut self, drawing: impl Fn(&mut Canvas<'_>) + 'static) -> Screenshot {
        self.run(drawing);
        let mut picture = Picture::default();
        self.display.draw(picture.pixels_mut());
        Screenshot(picture.pixels().iter().map(|&pixel| pixel & 0xF8_F8F8).collect())
    }

    pub fn sprite(&mut self, sprite: Sprite) -> Screenshot {
        self.draw(move |canvas| canvas.draw(sprite))
    }

    pub fn entries(&self) -> Vec<OamEntry> {
        let entries = self.renderer.frame().oam.entries.into_iter();
        entries.filter(|it| it.attr0.style() != ObjDisplayStyle::NotDisplayed).collect()
    }

    pub fn uploaded_bytes(&self) -> usize {
        self.renderer.frame().uploads.iter().map(|it| 2 * usize::from(it.length)).sum()
    }
}

/// The screen, at five bits a channel. Where nothing is drawn it is 0.
#[derive(Clone, PartialEq)]
pub struct Screenshot(Vec<u32>);

impl Screenshot {
    pub fn of(pixel: impl Fn(i32, i32) -> u32) -> Self {
        Self((0..240 * 160).map(|it| pixel(it % 240, it / 240)).collect())
    }

    pub fn at(&self, x: i32, y: i32) -> u32 {
        if (0..240).contains(&x) && (0..160).contains(&y) {
            self.0[(y * 240 + x) as usize]
        } else {
            0
        }
    }

    pub fn count(&self, colour: u32) -> usize {
        self.0.iter().filter(|&&it| it == colour).count()
    }

    /// The left, top, right and bottom of what is drawn.
    pub fn bounds(&self) -> Option<[i32; 4]> {
        let drawn = (0..240 * 160).filter(|&it| self.0[it as usize] != 0);
        let boxes = drawn.map(|it| [it % 240, it / 240, it % 240 + 1, it / 240 + 1]);
        boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
    }
}

impl std::fmt::Debug for Screenshot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} pixels within {:?}", self.0.len() - self.count(0), self.bounds())
    }
}

pub const RED: u32 = 0xF8_0000;
pub const GREEN: u32 = 0x00_F800;
pub const BLUE: u32 = 0x00_00F8;
pub const WHITE: u32 = 0xF8_F8F8;

/// A colour of 0 is clear.
pub fn image(width: i32, height: i32, pixel: impl Fn(i32, i32) -> u32) -> Image {
    let rgba = |colour: u32| if colour == 0 { [0; 4] } else { (colour << 8 | 255).to_be_bytes() };
    let pixels = (0..width * height).map(|it| rgba(pixel(it % width, it / width))).collect();
    Image { width: width as u32, height: height as u32, pixels }
}

/// With its origin at the top left.
pub fn sheet(name: &str, frames: impl IntoIterator<Item = Image>) -> Sheet {
    Sheet {
        name: name.into(),
        frames: frames.into_iter().collect(),
        origin: [0, 0],
        animations: vec![],
    }
}

pub fn plain(name: &str, side: i32, colour: u32) -> Sheet {
    sheet(name, [image(side, side, |_, _| colour)])
}

/// Fifteen colours that no other `seed` below 500 has, and some clear pixels, in no order.
pub fn noise(seed: u32) -> impl Fn(i32, i32) -> u32 {
    move |x, y| match Rng::new(seed ^ (x as u32) << 10 ^ (y as u32) << 20).bits() % 16 {
        0 => 0,
        index => index << 19 | (seed & 31) << 11 | (seed >> 5 & 31) << 3,
    }
}

pub fn named(name: &str) -> Sprite {
    Sprite::new(SpriteId::named(name))
}

pub fn records(sheets: &[Sheet], effects: &[(&str, &str)]) -> Vec<Record> {
    let parse =
        |&(name, text): &(&str, &str)| Effect::parse(name, &format!("format = 1\n{text}")).unwrap();
    let mut warnings = Vec::new();
    let records =
        sprite::compile(sheets, &effects.iter().map(parse).collect::<Vec<_>>(), &mut warnings);
    assert_eq!(warnings, []);
    records.unwrap()
}

pub fn pack(records: Vec<Record>) -> Pack {
    let mut pack = PackWriter::default();
    records
        .iter()
        .for_each(|it| pack.add_by_key(it.key(), it.name(), it.bytes().to_vec()).unwrap());
    pack.open()
}

pub static FOUNDRY: LazyLock<Pack> = LazyLock::new(|| {
    let project = Project::open(checkout("games/foundry")).unwrap();
    let build = Compiler::new().build(&project, &Start::PowerOn).unwrap();
    build.open().unwrap()
});
