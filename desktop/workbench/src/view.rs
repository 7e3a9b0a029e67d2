//! What a window knows of the game, as plain data that can come from another machine.

use std::path::PathBuf;

use destructure_desktop::platform::remote::{InspectOptions, Inspection, Line, Path, Sequence};
use destructure_engine::state::{ReadError, Reader, Sink, State};

use crate::command::Watch;
use crate::guesses::Guesses;
use crate::time::Trails;

/// Where the run is, and what is going on.
#[derive(Clone, Debug, PartialEq, Eq, State)]
pub struct Status {
    pub tick: u32,
    /// The first and the last tick that can be gone to.
    pub span: [u32; 2],
    /// The ticks after which the game was changed.
    pub marks: Sequence<u32>,
    pub trail_start: u32,
    pub timeline_bytes: u64,
    pub is_paused: bool,
    /// The game runs this many times slower than real time.
    pub slowdown: u32,
    pub watch: Option<Watch>,
    pub is_building_code: bool,
    pub is_measuring: bool,
    /// This user's next edit of the state to undo, and to redo: its field, and when it was made, in
    /// microseconds since the window began to follow the game.
    pub next_edits: [Option<(Path, u64)>; 2],
}

/// What a window's panels want to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Wanted {
    pub inspect: InspectOptions,
    pub trails: bool,
}

/// What they are given.
pub struct View {
    /// `None` if the game has crashed.
    pub inspection: Option<Inspection>,
    pub trails: Trails,
    pub samples: Vec<Option<f64>>,
    pub log: Vec<Line>,
}

/// What is known from builds, and changes seldom.
#[derive(Default)]
pub struct Builds {
    /// How the levels were read in the last good build.
    pub guesses: Guesses,
    /// The files that it read.
    pub inputs: Vec<PathBuf>,
    pub assets_folder: Option<PathBuf>,
    /// The console's cycles for each tick, from the last measurement.
    pub cycles: Vec<u32>,
    /// Counts the changes to these.
    pub generation: u64,
}

impl State for View {
    fn write(&self, out: &mut impl Sink) {
        let Trails { played, redrawn } = &self.trails;
        self.inspection.write(out);
        [played, redrawn].map(|path| Sequence(path.clone())).write(out);
        Sequence(self.samples.iter().map(|it| it.map(f64::to_bits)).collect()).write(out);
        Sequence(self.log.clone()).write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let (inspection, [Sequence(played), Sequence(redrawn)]) = input.read()?;
        let (Sequence::<Option<u64>>(samples), Sequence(log)) = input.read()?;
        let samples = samples.into_iter().map(|it| it.map(f64::from_bits)).collect();
        Ok(Self { inspection, trails: Trails { played, redrawn }, samples, log })
    }
}
