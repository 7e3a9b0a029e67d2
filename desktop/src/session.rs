use destructure_engine::assets::Pack;
use destructure_engine::debug;
use destructure_engine::input::Input;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::Save;
use destructure_engine::video::{Dropped, Renderer};

use crate::display::Display;
use crate::{Picture, Replay};

/// A running game and its screen, with no window: what a game's tests drive.
pub struct Session<G: Game> {
    simulation: Box<Simulation<G>>,
    renderer: Box<Renderer>,
    display: Display,
    picture: Picture,
    /// The tick that the display shows, if the state has since done nothing but tick.
    shown: Option<u32>,
    has_debug_view: bool,
}

impl<G: Game> Session<G> {
    /// The game at power-on, with nothing saved.
    pub fn new(pack: Pack) -> Self {
        Simulation::new(pack).into()
    }

    /// The game at power-on with a save, such as [`Replay::save`].
    pub fn with_save(pack: Pack, save: Save) -> Self {
        Simulation::with_save(pack, save).into()
    }

    /// Advances by one tick.
    pub fn tick(&mut self, input: impl Into<Input>) {
        self.simulation.tick(input);
    }

    /// Plays a whole replay. If it is a recording that no longer matches, gives the first tick that
    /// differs.
    pub fn play(&mut self, replay: &Replay) -> Option<u32> {
        let mut parted = None;
        for input in replay.inputs() {
            self.tick(input);
            parted = parted.or_else(|| replay.parts_from(&self.simulation));
        }
        parted
    }

    /// The state.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// The state, to be changed or replaced. The next picture is drawn from scratch.
    pub fn simulation_mut(&mut self) -> &mut Simulation<G> {
        self.shown = None;
        &mut self.simulation
    }

    /// For what needs the state mutably only to look at its world.
    pub(crate) fn inspect<T>(&mut self, look: impl FnOnce(&mut Simulation<G>) -> T) -> T {
        look(&mut self.simulation)
    }

    /// What made the last picture.
    pub(crate) fn hardware(&mut self) -> (&mut Renderer, &Display) {
        (&mut self.renderer, &self.display)
    }

    /// Whether pictures have the solver's [debug view](debug::draw) over them.
    pub const fn has_debug_view(&self) -> bool {
        self.has_debug_view
    }

    /// Turns that on or off. The game does not notice.
    pub const fn set_debug_view(&mut self, on: bool) {
        (self.has_debug_view, self.shown) = (on, None);
    }

    /// The sprites that the latest picture had to leave out.
    pub(crate) fn dropped(&self) -> Dropped {
        self.renderer.dropped()
    }

    /// What the screen shows after the latest tick.
    pub fn picture(&mut self) -> &Picture {
        let ticks = self.simulation.ticks();
        if self.shown != Some(ticks) {
            // Frames hold only changes, so after a gap the video memory is built afresh.
            if self.shown != Some(ticks.wrapping_sub(1)) {
                (*self.renderer, self.display) = (Renderer::new(), Display::default());
            }
            self.simulation.render_under(&mut self.renderer, |world, canvas| {
                if self.has_debug_view {
                    debug::draw(world, canvas);
                }
            });
            self.display.commit(self.renderer.frame(), self.renderer.staging());
            self.display.draw(&mut self.picture);
            self.shown = Some(ticks);
        }
        &self.picture
    }
}

impl<G: Game> From<Simulation<G>> for Session<G> {
    fn from(simulation: Simulation<G>) -> Self {
        Self {
            simulation: Box::new(simulation),
            renderer: Box::new(Renderer::new()),
            display: Display::default(),
            picture: Picture::default(),
            shown: None,
            has_debug_view: false,
        }
    }
}
