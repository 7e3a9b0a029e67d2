//! Joins a console to the page's canvas, sound and storage.

use destructure_console::{Console, Outputs};
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::platform::cartridge::play_back;
use destructure_engine::platform::{SaveMemoryAccess, SimulationAccess};
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::SaveMemory;
use destructure_engine::state::Checksum;
use destructure_engine::video::{HEIGHT, WIDTH};
use destructure_save::image;

use crate::imports::{self, File, Speaker};
use crate::save::StoredSave;

/// A running game.
pub struct Shell {
    pub is_multiplayer: bool,
    console: Box<dyn AnyConsole>,
    save: StoredSave,
    replay: Box<dyn Iterator<Item = Input>>,
    pixels: Vec<u32>,
}

impl Shell {
    /// The game at power-on, with the page's files.
    pub fn new<G: Game + 'static>() -> Self {
        let read = |file: File| file.read().unwrap_or_default();
        let pack = Pack::new(read(File::Pack)).unwrap_or_else(|error| panic!("{error}"));
        let save = read(File::Save);
        let memory =
            File::ReplaySave.read().map_or_else(|| image::read_all(save), SaveMemory::from_bytes);
        Self {
            is_multiplayer: G::MULTIPLAYER.is_on(),
            console: Box::new(Console::new(Simulation::<G>::with_save_memory(pack, &memory))),
            save: StoredSave::new(save),
            replay: Box::new(play_back(read(File::Replay))),
            pixels: vec![0; (WIDTH * HEIGHT) as usize],
        }
    }

    pub fn run_frame(&mut self, input: Input) {
        let outputs =
            Outputs { sound: Some(&mut Speaker), save: Some(&mut self.save), video: true };
        self.console.run_frame(input, outputs);
    }

    /// Runs up to this many frames of the replay, silently and saving nothing, and counts them.
    pub fn run_replay(&mut self, frames: usize) -> usize {
        let mut count = 0;
        for input in self.replay.by_ref().take(frames) {
            self.console.run_frame(input, Outputs { video: true, ..Outputs::default() });
            count += 1;
        }
        count
    }

    pub fn draw(&mut self) {
        self.console.draw(&mut self.pixels);
        for pixel in &mut self.pixels {
            *pixel = (*pixel << 8 | 0xFF).to_be();
        }
        imports::show(&self.pixels);
    }

    pub fn wants_lobby(&self) -> bool {
        self.console.wants_lobby()
    }

    pub fn checksum(&self) -> Checksum {
        self.console.checksum()
    }
}

/// A [`Console`] of any game, as an exported function cannot be generic.
trait AnyConsole {
    fn run_frame(&mut self, input: Input, outputs: Outputs<'_>);
    fn draw(&mut self, pixels: &mut [u32]);
    fn wants_lobby(&self) -> bool;
    fn checksum(&self) -> Checksum;
}

impl<G: Game> AnyConsole for Console<G> {
    fn run_frame(&mut self, input: Input, outputs: Outputs<'_>) {
        self.run_frame(input, outputs);
    }

    fn draw(&mut self, pixels: &mut [u32]) {
        self.draw(pixels);
    }

    fn wants_lobby(&self) -> bool {
        self.simulation().wants_lobby()
    }

    fn checksum(&self) -> Checksum {
        self.simulation().checksum()
    }
}
