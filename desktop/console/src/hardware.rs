//! The display and the mixer as a [`Platform`], and the shell's outputs that they feed.

use alloc::vec::Vec;
use core::borrow::BorrowMut;

use destructure_engine::assets::Pack;
use destructure_engine::audio::Audio;
use destructure_engine::debug;
use destructure_engine::input::Player;
use destructure_engine::physics::World;
use destructure_engine::platform::{Hot, Mixer, Platform, Renderer, Samples};
use destructure_engine::runtime::{FRAME_CYCLES, Game, Simulation};
use destructure_engine::save::{AnySlots, Save};
use destructure_engine::video::Canvas;

use crate::display::Display;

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
    /// Queues one frame's samples, each left and right.
    fn play(&mut self, samples: &[[i8; 2]]);
}

impl SoundOutput for Vec<[i8; 2]> {
    fn play(&mut self, samples: &[[i8; 2]]) {
        self.extend(samples);
    }
}

/// Where a shell keeps the save.
pub trait SaveOutput {
    /// Called on every frame. `has_changed` says whether there is anything to write.
    fn keep(&mut self, save: &Save);

    /// Called on every frame of a game that has slots. `changes` says which there are to write.
    fn keep_slots(&mut self, slots: &dyn AnySlots);
}

/// What lasts from frame to frame.
#[derive(Default)]
pub struct Hardware {
    pub viewer: Player,
    mixer: Mixer,
    pub display: Display,
    /// The tick that the display shows. `None` once the state has been changed from outside.
    pub shown: Option<u32>,
    pub has_debug_view: bool,
}

impl Hardware {
    /// The platform for one frame.
    pub fn with(&mut self, outputs: Outputs<'_>) -> impl Platform {
        // There is no clock here, so the streamer is told of a quarter of a frame that runs out in
        // five steps. That is about what the console has to spare.
        OneFrame { hardware: self, outputs, spare_cycles: 5 * STREAM_STEP }
    }
}

const STREAM_STEP: u32 = FRAME_CYCLES / 20;

struct OneFrame<'a, 'b> {
    hardware: &'a mut Hardware,
    outputs: Outputs<'b>,
    spare_cycles: u32,
}

impl Platform for OneFrame<'_, '_> {
    fn viewer(&self) -> Player {
        self.hardware.viewer
    }

    fn play_sound(&mut self, audio: &Audio, pack: &Pack) {
        if let Some(sound) = &mut self.outputs.sound {
            let mut samples = Samples::SILENCE;
            self.hardware.mixer.mix(audio, pack, &mut samples);
            sound.play(&samples.frames());
        }
    }

    fn draw_over(&mut self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        if self.hardware.has_debug_view {
            debug::draw(world, canvas);
        }
    }

    fn keep_save(&mut self, save: &Save) {
        if let Some(output) = &mut self.outputs.save {
            output.keep(save);
        }
    }

    fn keep_slots(&mut self, slots: &dyn AnySlots) {
        if let Some(output) = &mut self.outputs.save {
            output.keep_slots(slots);
        }
    }

    fn spare_cycles(&mut self) -> u32 {
        let spare = self.spare_cycles;
        self.spare_cycles = spare.saturating_sub(STREAM_STEP);
        spare
    }

    fn show<G: Game, H: BorrowMut<Hot<G>>>(
        &mut self,
        shown: &Simulation<G, H>,
        renderer: &Renderer,
    ) {
        self.hardware.display.commit(renderer.frame(), renderer.staging());
        self.hardware.shown = Some(shown.ticks());
    }
}
