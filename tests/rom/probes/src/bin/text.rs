//! Times pages of text, and the same page drawn with agb.
//!
//! A reading is all the work of a frame: building it, and copying it to the hardware.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::boxed::Box;
use alloc::vec::Vec;

use agb::display::Priority;
use agb::display::font::{Font, FontLetter, Layout, LayoutSettings, RegularBackgroundTextRenderer};
use agb::display::tiled::{RegularBackground, RegularBackgroundSize, TileFormat};
use destructure_engine::platform::records::FIRST_INKED_GLYPH;
use destructure_engine::platform::{Renderer, SimulationAccess};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_gba::clock;
use destructure_gba::display::Display;
use destructure_probes::{cycles, probe, report};

probe!(measure);

const FONT: FontId = FontId::named("text");
const SCREEN: Rect = Rect::px(0, 0, 240, 160);
/// It fills all thirteen lines.
const WORDS: &str = "The furnace had been cold for a week when the crates began to move by \
    themselves. Nobody on the night shift would say who had seen it first, and nobody on the day \
    shift would believe it. They stacked them in threes, and by morning they stood in fours. They \
    chained them to the pistons, and found the chains folded neatly on the floor. In the end the \
    foreman wrote to the owners, who sent a small robot with a spanner and no instructions at all. \
    It looked at the crates for a long time, and the crates looked back.";
const FRAMES: u32 = 24;

#[derive(Clone, Copy, State)]
enum Scene {
    Empty,
    Page,
    Panel,
    Art,
    Typing,
    RichLabel,
}

#[derive(State)]
struct Bench {
    scene: Scene,
    dialogue: Dialogue,
}

impl Game for Bench {
    type Bodies = Bodies<1>;

    fn start(_: &mut Context<'_>) -> Self {
        Self { scene: Scene::Empty, dialogue: Dialogue::new(FONT, SCREEN) }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        if let Scene::Typing = self.scene {
            self.dialogue.tick(cx.pad(), &cx.assets, WORDS);
        }
    }

    fn draw(&self, _: &World<'_>, canvas: &mut Canvas<'_>) {
        const ART: Theme = Theme::DEFAULT.panel_art(SpriteId::named("crate"));
        const LINE: &str = "Found [highlight]three[/] [icon crate] crates";
        match self.scene {
            Scene::Empty => {}
            Scene::Page => canvas.ui(FONT).page(SCREEN, WORDS),
            Scene::Panel => canvas.ui(FONT).panel_page(SCREEN, WORDS),
            Scene::Art => canvas.ui(FONT).themed(ART).panel_page(SCREEN, WORDS),
            Scene::Typing => canvas.ui(FONT).dialogue_page(&self.dialogue, WORDS),
            Scene::RichLabel => canvas.ui(FONT).rich().label(Vec2::px(8, 8), LINE),
        }
    }
}

struct Stage {
    simulation: &'static mut Simulation<Bench>,
    renderer: &'static mut Renderer,
    display: Display,
}

impl Stage {
    /// The cycles of building a frame, and of copying it to the hardware.
    fn frame(&mut self, scene: Scene) -> [u32; 2] {
        self.simulation.parts().0.scene = scene;
        self.simulation.tick(Buttons::NONE);
        let build = cycles(|| self.simulation.render(self.renderer));
        clock::wait_for_vblank();
        [build, cycles(|| self.display.commit(self.renderer.frame(), self.renderer.staging()))]
    }

    /// Reports the frames up to the one that first uploads anything, and then the mean of `FRAMES`.
    fn time(&mut self, name: &str, scene: Scene) {
        self.frame(Scene::Empty);
        let (mut frames, mut all, mut worst) = (0, 0, 0);
        let copy = loop {
            let [build, copy] = self.frame(scene);
            (frames, all, worst) = (frames + 1, all + build + copy, worst.max(build + copy));
            if matches!(scene, Scene::Empty) || !self.renderer.frame().uploads.is_empty() {
                break copy;
            }
        };
        for (part, value) in [("frames", frames), ("all", all), ("worst", worst), ("copy", copy)] {
            report(format_args!("{name}, {part}"), value);
        }
        self.frame(scene);
        report(name, (0..FRAMES).flat_map(|_| self.frame(scene)).sum::<u32>() / FRAMES);
    }
}

fn measure(mut gba: agb::Gba, pack: Pack) {
    with_agb(&mut gba, &pack);

    let (simulation, renderer) =
        destructure_probes::beside_renderer(|| Simulation::<Bench>::new(pack));
    let mut stage = Stage { simulation, renderer, display: Display::take() };
    for (name, scene) in [
        ("empty", Scene::Empty),
        ("page", Scene::Page),
        ("panel", Scene::Panel),
        ("art", Scene::Art),
        ("typing", Scene::Typing),
        ("rich label", Scene::RichLabel),
    ] {
        stage.time(name, scene);
    }
}

#[inline(never)]
fn with_agb(gba: &mut agb::Gba, pack: &Pack) {
    let (graphics, font) = (&mut gba.graphics.get(), Box::leak(Box::new(agb_font(pack))));
    let size = RegularBackgroundSize::Background32x32;
    let mut layer = RegularBackground::new(Priority::P0, size, TileFormat::FourBpp);
    let mut painter = RegularBackgroundTextRenderer::new((0, 0), 0);
    let settings = LayoutSettings::new().with_max_line_length(240);
    let painting = cycles(|| {
        Layout::new(WORDS, font, &settings).for_each(|group| painter.show(&mut layer, &group));
    });
    let mut frame = |shows: bool| {
        // agb's commit waits for a vblank unless it is a frame behind.
        (0..2).for_each(|_| clock::wait_for_vblank());
        cycles(|| {
            let mut frame = graphics.frame();
            if shows {
                layer.show(&mut frame);
            }
            frame.commit();
        })
    };
    report("agb page, all", painting + frame(true));
    for (name, shows) in [("agb page", true), ("agb empty", false)] {
        report(name, (0..FRAMES).map(|_| frame(shows)).sum::<u32>() / FRAMES);
    }
}

/// The engine's font, which is one strip wide, with a bit for each pixel of any colour.
fn agb_font(pack: &Pack) -> Font {
    const LATIN: usize = 44;
    let record = pack.record(FONT).expect("Foundry has this font");
    let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| record[at + byte]));
    let (height, rows) = (record[0], LATIN + 1024 + 8 * word(4) as usize);
    let letter = |code: u8| {
        let glyph = word(LATIN + 4 * usize::from(code));
        let row = |place: usize, y: usize| {
            let pixels = word(rows + 4 * (place * usize::from(height) + y));
            (0..8).map(|x| u8::from(pixels >> (4 * x) & 15 != 0) << x).sum::<u8>()
        };
        let place = (glyph as u16).checked_sub(FIRST_INKED_GLYPH).map(usize::from);
        let bits: Vec<_> = (0..height.into()).map(|y| place.map_or(0, |it| row(it, y))).collect();
        FontLetter::new(code.into(), 8, height, bits.leak(), 0, 0, (glyph >> 16) as u8, &[])
    };
    let letters = (b' '..=b'~').map(letter).collect::<Vec<_>>().leak();
    let (space, ascii) = letters.split_at(1);
    Font::new(ascii.try_into().expect("they are 94"), space, record[1].into(), height.into())
}
