//! Replays: the input of every tick, as text that a person can write.

mod parse;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use destructure_engine::assets::{DataId, LevelId, Pack};
use destructure_engine::input::{Buttons, Input, Player};
use destructure_engine::runtime::cartridge::Run;
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::Save;
use destructure_engine::state::{Checksum, Reader};

pub use parse::ReplayError;

/// The input of a game from power-on, and for a recording, what came of it.
///
/// ```
/// use destructure_desktop::Replay;
///
/// let replay: Replay = "30 -\n45 Right\n20 right+a  # jump".parse()?;
/// assert_eq!(replay.ticks(), 95);
/// # Ok::<(), destructure_desktop::ReplayError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    engine: Option<String>,
    assets: Option<Checksum>,
    level: Option<String>,
    save: Vec<u8>,
    runs: Vec<Run>,
    /// By the tick that each ends on.
    checks: BTreeMap<u32, Check>,
}

/// The state after a tick, and a trace of the ticks that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Check {
    checksum: Checksum,
    /// A byte of each earlier tick's checksum, oldest first: enough to tell where a game parts.
    earlier: Vec<u8>,
}

impl Replay {
    /// The format that this release writes. It reads every earlier one too.
    pub const VERSION: u32 = 1;
    /// The longest replay: 46 hours.
    pub const MAX_TICKS: u32 = 10_000_000;
    const ENGINE: &str = env!("CARGO_PKG_VERSION");
    const TICKS_A_CHECK: usize = 40;

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        parse::file(path.as_ref())
    }

    /// An empty recording of a game with these assets.
    pub fn recording(pack: &Pack) -> Self {
        let start = pack
            .record(DataId::named("start"))
            .and_then(|it| Reader::new(it).read::<LevelId>().ok());
        Self {
            engine: Some(Self::ENGINE.to_owned()),
            assets: Some(Checksum::EMPTY.with(pack.bytes())),
            level: start.and_then(|level| pack.name(level)).map(str::to_owned),
            ..Self::default()
        }
    }

    /// The same, of a game that starts with this save.
    pub fn with_save(self, save: &Save) -> Self {
        Self { save: save.bytes().to_vec(), ..self }
    }

    /// The save that it starts from. A replay that a person has written has nothing saved.
    pub fn save(&self) -> Save {
        Save::from_bytes(&self.save)
    }

    /// Adds the tick that the simulation has just run with this input.
    pub fn record<G: Game>(&mut self, input: Input, simulation: &Simulation<G>) {
        self.push(input);
        self.push_check(simulation.ticks(), simulation.checksum());
    }

    pub(crate) fn push(&mut self, input: Input) {
        match self.runs.last_mut() {
            Some(run) if run.input == input => run.ticks += 1,
            _ => self.runs.push(Run { ticks: 1, input }),
        }
    }

    fn push_check(&mut self, tick: u32, checksum: Checksum) {
        let mut earlier = Vec::new();
        if let Some(last) = self.checks.last_entry()
            && last.key() + 1 == tick
            && last.get().earlier.len() + 1 < Self::TICKS_A_CHECK
        {
            let last = last.remove();
            earlier = last.earlier;
            earlier.push(digest(last.checksum));
        }
        self.checks.insert(tick, Check { checksum, earlier });
    }

    /// How long it is.
    pub fn ticks(&self) -> u32 {
        self.runs.iter().map(|run| run.ticks).sum()
    }

    /// The input of each tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<> {
        self.runs.clone().into_iter().flat_map(Run::inputs)
    }

    /// The level that it starts in, if not at power-on.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// As a ROM holds it.
    #[doc(hidden)]
    pub fn to_rom_bytes(&self) -> Vec<u8> {
        self.runs.iter().flat_map(destructure_format::to_bytes).collect()
    }

    /// The simulation's tick, if its state is not the one that was recorded.
    pub(crate) fn parts_from<G: Game>(&self, simulation: &Simulation<G>) -> Option<u32> {
        let tick = simulation.ticks();
        self.differs(tick, || simulation.checksum()).then_some(tick)
    }

    fn differs(&self, tick: u32, checksum: impl FnOnce() -> Checksum) -> bool {
        match self.checks.range(tick..).next() {
            Some((&end, check)) if end == tick => check.checksum != checksum(),
            Some((&end, check)) => {
                let recorded = check.earlier.iter().nth_back((end - tick - 1) as usize);
                recorded.is_some_and(|&recorded| recorded != digest(checksum()))
            }
            None => false,
        }
    }

    /// The likeliest reason for parting.
    pub(crate) fn what_changed(&self, pack: &Pack) -> String {
        let now = Self::recording(pack);
        match &self.engine {
            Some(engine) if self.engine != now.engine => {
                format!("it was made with engine {engine}")
            }
            _ if self.assets.is_some() && self.assets != now.assets => {
                "the assets have changed".into()
            }
            _ => "the game's code, or the recording, has changed".into(),
        }
    }
}

/// The top byte, which every byte of the state has stirred.
fn digest(checksum: Checksum) -> u8 {
    checksum.to_bits().to_be_bytes()[0]
}

impl<T: Into<Input>> FromIterator<T> for Replay {
    /// A replay with this input on each tick.
    fn from_iter<I: IntoIterator<Item = T>>(inputs: I) -> Self {
        let mut replay = Self::default();
        inputs.into_iter().for_each(|input| replay.push(input.into()));
        replay
    }
}

impl fmt::Display for Replay {
    /// The text of its file.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "format {}", Self::VERSION)?;
        self.engine.iter().try_for_each(|engine| writeln!(f, "engine {engine}"))?;
        self.assets.iter().try_for_each(|assets| writeln!(f, "assets {assets}"))?;
        self.level.iter().try_for_each(|level| writeln!(f, "level \"{level}\""))?;
        if !self.save.is_empty() {
            writeln!(f, "save {}", hex::encode(&self.save))?;
        }
        writeln!(f)?;
        for run in &self.runs {
            let pads = Player::ALL.map(|player| run.input.of(player));
            let last = pads.iter().rposition(|&pad| pad != Buttons::NONE).unwrap_or(0);
            write!(f, "{} {}", run.ticks, pads[0])?;
            pads[1..=last].iter().try_for_each(|pad| write!(f, " | {pad}"))?;
            run.input.pointer().iter().try_for_each(|it| write!(f, " @{},{}", it.x, it.y))?;
            writeln!(f)?;
        }
        if !self.checks.is_empty() {
            writeln!(f)?;
        }
        for (tick, Check { checksum, earlier }) in &self.checks {
            let earlier = format!(" {}", hex::encode(earlier));
            writeln!(f, "check {tick} {checksum}{}", earlier.trim_end())?;
        }
        Ok(())
    }
}
