//! The software console as a game's tests see it: tick, play a replay, take a picture.

use destructure_console::{Console, Outputs};
use destructure_engine::assets::Pack;
use destructure_engine::input::{Input, Player};
use destructure_engine::platform::{Panel, SimulationAccess};
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::{Save, SaveMemory};

use crate::picture::Picture;
use crate::replay::Replay;

/// A running game and its screen, with no window: what a game's tests drive.
pub struct Session<G: Game> {
    console: Console<G>,
    picture: Picture,
    is_picture_stale: bool,
    /// The latest tick that has asked for the lobby.
    pub(crate) lobby_tick: Option<u32>,
}

impl<G: Game> Session<G> {
    /// The game at power-on, with nothing saved.
    pub fn new(pack: Pack) -> Self {
        Simulation::new(pack).into()
    }

    /// The game at power-on with a small save, such as [`Replay::save`], and empty slots.
    pub fn with_save(pack: Pack, save: Save) -> Self {
        Simulation::with_save(pack, save).into()
    }

    /// The game at power-on with a save and slots: [`Simulation::save_memory`], or
    /// [`Replay::save_memory`].
    pub fn with_save_memory(pack: Pack, memory: &SaveMemory) -> Self {
        Simulation::with_save_memory(pack, memory).into()
    }

    /// Advances by one tick.
    pub fn tick(&mut self, input: impl Into<Input>) {
        self.run_frame(input.into(), Outputs::default());
    }

    /// Advances by one tick, and gives what the console plays in it: 304 samples, each left and right.
    pub fn tick_with_sound(&mut self, input: impl Into<Input>) -> Vec<[i8; 2]> {
        let mut sound = Vec::new();
        self.run_frame(input.into(), Outputs { sound: Some(&mut sound), ..Outputs::default() });
        sound
    }

    /// Plays a whole replay. If it is a recording that no longer matches, gives the first tick that
    /// differs.
    pub fn play(&mut self, replay: &Replay) -> Option<u32> {
        let mut diverged = None;
        for input in replay.inputs() {
            self.tick(input);
            diverged = diverged.or_else(|| replay.divergence(self.simulation()));
        }
        diverged
    }

    /// The state.
    pub fn simulation(&self) -> &Simulation<G> {
        self.console.simulation()
    }

    /// The state, to be changed or replaced. The next picture is drawn from scratch.
    pub fn simulation_mut(&mut self) -> &mut Simulation<G> {
        self.is_picture_stale = true;
        self.console.simulation_mut()
    }

    /// Chooses whose picture and sound it gives: the first player's, until this is called.
    pub fn set_viewer(&mut self, viewer: Player) {
        self.is_picture_stale = true;
        self.console.set_viewer(viewer);
    }

    /// Whether pictures have the solver's [debug view](destructure_engine::debug::draw) over them.
    pub const fn has_debug_view(&self) -> bool {
        self.console.has_debug_view()
    }

    /// Turns that on or off. The game does not notice.
    pub const fn set_debug_view(&mut self, on: bool) {
        self.is_picture_stale = true;
        self.console.set_debug_view(on);
    }

    /// What the screen shows after the latest tick.
    pub fn picture(&mut self) -> &Picture {
        if self.is_picture_stale {
            self.console.draw(self.picture.pixels_mut());
            self.is_picture_stale = false;
        }
        &self.picture
    }

    pub(crate) fn run_frame(&mut self, input: Input, outputs: Outputs<'_>) {
        self.is_picture_stale = true;
        self.console.run_frame(input, outputs);
        if self.simulation().wants_lobby() {
            self.lobby_tick = Some(self.simulation().ticks());
        }
    }

    /// A picture for each player if any has a camera of their own, or else the one that they share.
    pub(crate) fn pictures(&mut self) -> Vec<Picture> {
        let (players, cameras) = (self.simulation().players(), self.simulation().cameras());
        if players.iter().all(|player| cameras.get(player).is_none()) {
            return vec![self.picture().clone()];
        }
        let pictures = players.iter().map(|player| {
            let mut picture = Picture::default();
            self.console.draw_as(player, picture.pixels_mut());
            picture
        });
        pictures.collect()
    }

    pub(crate) fn picture_of_panel(&mut self, panel: &Panel<'_>) -> Picture {
        let mut picture = Picture::default();
        self.console.show_panel(panel, picture.pixels_mut());
        picture
    }

    pub(crate) fn roll_back(&mut self, earlier: Simulation<G>) {
        self.is_picture_stale = true;
        self.console.roll_back(earlier);
    }

    pub(crate) fn show_again(&mut self) {
        self.console.show_again();
    }

    pub(crate) fn inspect<T>(&mut self, read: impl FnOnce(&mut Simulation<G>) -> T) -> T {
        self.console.inspect(read)
    }

    pub(crate) fn console(&self) -> &Console<G> {
        &self.console
    }
}

impl<G: Game> From<Simulation<G>> for Session<G> {
    fn from(simulation: Simulation<G>) -> Self {
        Self {
            console: Console::new(simulation),
            picture: Picture::default(),
            is_picture_stale: true,
            lobby_tick: None,
        }
    }
}
