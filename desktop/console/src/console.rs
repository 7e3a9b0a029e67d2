//! Runs a game frame by frame. Every shell goes through [`Console::run_frame`].

use alloc::boxed::Box;

use destructure_engine::debug;
use destructure_engine::input::Input;
use destructure_engine::runtime::{FRAME_CYCLES, Game, Simulation};
use destructure_engine::save::Save;
use destructure_engine::video::Renderer;

use crate::display::Display;
use crate::synth::{Samples, Synth};

/// A running game, with its display and its mixer.
pub struct Console<G: Game> {
    simulation: Box<Simulation<G>>,
    synth: Synth,
    renderer: Box<Renderer>,
    display: Display,
    /// The tick that the display shows. `None` once the state has been changed from outside.
    shown: Option<u32>,
    has_debug_view: bool,
}

/// What a shell wants of one frame. The work for anything that it leaves out is skipped, and the
/// game cannot tell.
#[derive(Default)]
pub struct Outputs<'a> {
    /// Takes the frame's samples.
    pub sound: Option<&'a mut dyn SoundOutput>,
    /// Takes the game's save.
    pub save: Option<&'a mut dyn SaveOutput>,
    /// Whether to update the display.
    pub video: bool,
}

/// Where a shell plays sound.
pub trait SoundOutput {
    /// Queues one frame's samples.
    fn play(&mut self, samples: &Samples);
}

/// Where a shell keeps the save.
pub trait SaveOutput {
    /// Called on every frame. [`Save::has_changed`] says whether there is anything to write.
    fn keep(&mut self, save: &Save);
}

impl<G: Game> Console<G> {
    /// A console that runs this game on from its present state.
    pub fn new(simulation: Simulation<G>) -> Self {
        Self {
            simulation: Box::new(simulation),
            synth: Synth::default(),
            renderer: Box::new(Renderer::new()),
            display: Display::default(),
            shown: None,
            has_debug_view: false,
        }
    }

    /// Does one frame's work, in the hardware's order: tick, sound, render, save, stream, show.
    pub fn run_frame(&mut self, input: Input, outputs: Outputs<'_>) {
        self.simulation.tick(input);
        if let Some(sound) = outputs.sound {
            sound.play(&self.synth.mix(self.simulation.audio(), &self.simulation.pack()));
        }
        if outputs.video {
            self.render();
        }
        if let Some(save) = outputs.save {
            save.keep(self.simulation.save());
        }
        if outputs.video {
            self.stream();
            self.show();
        }
    }

    /// Draws the screen after the latest tick, as [`Display::draw`] does. If that frame skipped its
    /// video, it is done now.
    pub fn draw(&mut self, pixels: &mut [u32]) {
        if self.shown != Some(self.simulation.ticks()) {
            self.render();
            self.stream();
            self.show();
        }
        self.display.draw(pixels);
    }

    fn render(&mut self) {
        // A frame holds only what changed since the one before, so after a gap start afresh.
        if self.shown != Some(self.simulation.ticks().wrapping_sub(1)) {
            (*self.renderer, self.display) = (Renderer::new(), Display::default());
        }
        self.simulation.render_under(&mut self.renderer, |world, canvas| {
            if self.has_debug_view {
                debug::draw(world, canvas);
            }
        });
    }

    /// There is no clock here, so the streamer is told of a quarter of a frame that runs out in
    /// five steps. That is about what the hardware has to spare.
    fn stream(&mut self) {
        let mut spare = (1..=5).rev().map(|steps| steps * FRAME_CYCLES / 20);
        self.renderer.stream(|| spare.next().unwrap_or(0));
    }

    fn show(&mut self) {
        self.display.commit(self.renderer.frame(), self.renderer.staging());
        self.shown = Some(self.simulation.ticks());
    }

    /// The state.
    pub fn simulation(&self) -> &Simulation<G> {
        &self.simulation
    }

    /// The state, to be changed or replaced. Video memory is then rebuilt, and the sound plays on.
    pub fn simulation_mut(&mut self) -> &mut Simulation<G> {
        self.shown = None;
        &mut self.simulation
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
        &self.display
    }

    /// Whether the solver's [debug view](debug::draw) is drawn over the game.
    pub const fn has_debug_view(&self) -> bool {
        self.has_debug_view
    }

    /// Turns the debug view on or off.
    pub const fn set_debug_view(&mut self, on: bool) {
        (self.has_debug_view, self.shown) = (on, None);
    }
}
