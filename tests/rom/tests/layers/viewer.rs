use destructure_desktop::Picture;
use destructure_desktop::platform::Display;
use destructure_engine::assets::Pack;
use destructure_engine::input::Buttons;
use destructure_engine::platform::{Renderer, SimulationAccess};
use destructure_engine::runtime::Simulation;
use destructure_rom_tests::tour::Tour;

/// A tour on the desktop, with its renderer in the open.
pub struct Viewer {
    pub simulation: Simulation<Tour>,
    pub renderer: Box<Renderer>,
    /// The cycles that the renderer is told it has to spare on each tick.
    pub spare: u32,
    display: Display,
}

impl Viewer {
    pub fn new(pack: Pack) -> Self {
        Self::of(Simulation::new(pack))
    }

    fn of(simulation: Simulation<Tour>) -> Self {
        Self { simulation, renderer: Box::default(), spare: 100_000, display: Display::default() }
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.simulation.tick(Buttons::NONE);
            self.render();
        }
        self
    }

    pub fn render(&mut self) {
        self.simulation.render(&mut self.renderer);
        self.renderer.stream(|| self.spare);
        self.display.commit(self.renderer.frame(), self.renderer.staging());
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        self.display.draw(picture.pixels_mut());
        picture
    }

    /// What a new renderer on empty hardware makes of the same state.
    pub fn redrawn(&self) -> Picture {
        let mut fresh = Self::of(self.simulation.clone());
        fresh.render();
        fresh.picture()
    }

    /// The screen's top-left pixel, as `0xRRGGBB`.
    pub fn corner_pixel(&self) -> u32 {
        self.picture().pixels()[0]
    }

    /// Runs until the picture is no longer hidden, and gives for how many ticks it was.
    pub fn hidden_ticks(&mut self) -> u32 {
        (0..100).find(|_| !self.run(1).renderer.is_hidden()).expect("it appears")
    }

    /// Halfwords that the last frame put into video memory.
    pub fn uploaded(&self) -> usize {
        self.renderer.frame().uploads.iter().map(|upload| usize::from(upload.length)).sum()
    }
}
