//! Runs a game frame by frame. Every shell goes through [`Console::run_frame`].

use alloc::boxed::Box;

use destructure_engine::input::{Input, Player};
use destructure_engine::platform::{Panel, Renderer, finish_frame, run_frame, show_panel};
use destructure_engine::runtime::{Game, Simulation};

use crate::display::Display;
use crate::hardware::{Hardware, Outputs};

/// A running game, with its display and its mixer.
pub struct Console<G: Game> {
    simulation: Box<Simulation<G>>,
    renderer: Box<Renderer>,
    hardware: Hardware,
    /// The screens of players other than the viewer, once they have been drawn.
    others: [Option<Box<Screen>>; 4],
}

#[derive(Default)]
struct Screen {
    renderer: Renderer,
    hardware: Hardware,
}

impl<G: Game> Console<G> {
    /// A console that runs this game on from its present state.
    pub fn new(simulation: Simulation<G>) -> Self {
        Self {
            simulation: Box::new(simulation),
            renderer: Box::new(Renderer::new()),
            hardware: Hardware::default(),
            others: Default::default(),
        }
    }

    /// Does one frame's work.
    pub fn run_frame(&mut self, input: Input, outputs: Outputs<'_>) {
        if outputs.video {
            self.expect_after(self.simulation.ticks());
        }
        let renderer = outputs.video.then_some(&mut *self.renderer);
        run_frame(&mut self.simulation, input, renderer, &mut self.hardware.with(outputs));
    }

    /// Draws the screen after the latest tick, as [`Display::draw`] does. If that frame skipped its
    /// video, it is done now.
    pub fn draw(&mut self, pixels: &mut [u32]) {
        let ticks = self.simulation.ticks();
        if self.hardware.shown != Some(ticks) {
            self.expect_after(ticks.wrapping_sub(1));
            let platform = &mut self.hardware.with(Outputs::default());
            finish_frame(&mut self.simulation, &mut self.renderer, platform);
        }
        self.hardware.display.draw(pixels);
    }

    /// The same for any player, as a split screen needs. Each has a renderer of its own.
    pub fn draw_as(&mut self, player: Player, pixels: &mut [u32]) {
        if player == self.hardware.viewer {
            return self.draw(pixels);
        }
        let Screen { renderer, hardware } =
            &mut **self.others[player.index()].get_or_insert_default();
        if hardware.shown != Some(self.simulation.ticks()) {
            (hardware.viewer, hardware.has_debug_view) = (player, self.hardware.has_debug_view);
            finish_frame(&mut self.simulation, renderer, &mut hardware.with(Outputs::default()));
        }
        hardware.display.draw(pixels);
    }

    /// Draws the screen with a lobby or a notice over the game, where it stays until the next tick.
    /// New text may take a few calls to appear.
    pub fn show_panel(&mut self, panel: &Panel<'_>, pixels: &mut [u32]) {
        self.expect_after(self.simulation.ticks());
        let Self { simulation, renderer, hardware, .. } = self;
        show_panel(simulation, renderer, &mut hardware.with(Outputs::default()), panel);
        self.hardware.display.draw(pixels);
    }

    /// A frame holds only what changed since the one before, so after a gap this starts afresh.
    fn expect_after(&mut self, tick: u32) {
        if self.hardware.shown != Some(tick) {
            (*self.renderer, self.hardware.display) = (Renderer::new(), Display::default());
        }
    }

    /// The state.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// The state, to be changed or replaced. Video memory is then rebuilt, and the sound plays on.
    pub fn simulation_mut(&mut self) -> &mut Simulation<G> {
        (self.hardware.shown, self.others) = (None, Default::default());
        &mut self.simulation
    }

    /// Goes back to an earlier state of the same run, and keeps video memory. Run the ticks again with
    /// no video, up to the one that was shown at most, and then call [`show_again`](Self::show_again).
    pub fn roll_back(&mut self, earlier: Simulation<G>) {
        (*self.simulation, self.others) = (earlier, Default::default());
    }

    /// Brings the display up to date after a rollback.
    ///
    /// The renderer trusts the state's revisions only from one tick to the next. This tick is no later
    /// than the last that it saw, so it compares everything, and repaints what differs.
    pub fn show_again(&mut self) {
        if self.hardware.shown.is_some_and(|shown| shown >= self.simulation.ticks()) {
            let platform = &mut self.hardware.with(Outputs::default());
            finish_frame(&mut self.simulation, &mut self.renderer, platform);
        } else {
            self.hardware.shown = None;
        }
    }

    /// The state, for a caller that changes nothing but needs `&mut` to reach the world.
    pub fn inspect<T>(&mut self, read: impl FnOnce(&mut Simulation<G>) -> T) -> T {
        read(&mut self.simulation)
    }

    /// The renderer, as the last frame with video left it.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The display, as the last frame with video left it.
    pub const fn display(&self) -> &Display {
        &self.hardware.display
    }

    /// Chooses whose picture and sound it gives.
    pub fn set_viewer(&mut self, viewer: Player) {
        if core::mem::replace(&mut self.hardware.viewer, viewer) != viewer {
            self.hardware.shown = None;
        }
    }

    /// Whether the solver's [debug view](destructure_engine::debug::draw) is drawn over the game.
    pub const fn has_debug_view(&self) -> bool {
        self.hardware.has_debug_view
    }

    /// Turns the debug view on or off.
    pub const fn set_debug_view(&mut self, on: bool) {
        (self.hardware.has_debug_view, self.hardware.shown) = (on, None);
    }
}
