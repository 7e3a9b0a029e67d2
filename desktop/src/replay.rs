//! Replays: the input of every tick, and how it is read from and written as text.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use destructure_engine::assets::{DataId, LevelId, Pack};
use destructure_engine::input::{Button, Buttons, Input, Player, Players};
use destructure_engine::platform::cartridge::Run;
use destructure_engine::platform::{SaveAccess, SaveBytes, SaveMemoryAccess};
use destructure_engine::runtime::{Game, Simulation};
use destructure_engine::save::{Save, SaveMemory};
use destructure_engine::state::{Checksum, Reader};
use destructure_format::{NotText, decode_text};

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

/// The checksum after a tick, and a digest of each tick since the check before.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Check {
    checksum: Checksum,
    /// A byte of each earlier tick's checksum, oldest first: enough to tell where a game diverges.
    earlier: Vec<u8>,
}

impl Replay {
    /// The newest format that this release writes. It reads every earlier one too, and writes format 1
    /// unless a player joins or leaves.
    pub const VERSION: u32 = 2;
    /// The longest replay: 46 hours.
    pub const MAX_TICKS: u32 = 10_000_000;
    const ENGINE: &str = env!("CARGO_PKG_VERSION");
    const TICKS_PER_CHECK: usize = 40;

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        std::fs::read(path)
            .map_err(|cause| {
                error(
                    format!("cannot read it: {cause}"),
                    "check the path, or make one with --record",
                )
            })
            .and_then(|bytes| {
                decode_text(&bytes).map_err(|NotText| error(NotText::PROBLEM, NotText::REMEDY))
            })
            .and_then(|decoded| decoded.text.parse())
            .map_err(|error| ReplayError { file: Some(path.into()), ..error })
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

    /// The same, of a game that starts with this save and these slots.
    pub fn with_save_memory(self, memory: &SaveMemory) -> Self {
        Self { save: memory.bytes().to_vec(), ..self }
    }

    /// The small save that it starts from. A replay that a person has written has nothing saved.
    pub fn save(&self) -> Save {
        SaveBytes(&self.save).save()
    }

    /// That, and the slots that it starts from.
    pub fn save_memory(&self) -> SaveMemory {
        SaveMemory::from_bytes(&self.save)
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

    pub(crate) fn push_check(&mut self, tick: u32, checksum: Checksum) {
        let mut earlier = Vec::new();
        if let Some(last) = self.checks.last_entry()
            && last.key() + 1 == tick
            && last.get().earlier.len() + 1 < Self::TICKS_PER_CHECK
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

    /// Has these players there from the first tick on. Nothing is added for one who already is.
    fn join_at_first(&mut self, players: Players) {
        let Some(Run { input, .. }) = self.runs.iter_mut().find(|run| run.ticks > 0) else {
            return;
        };
        for player in players.without(Player::One) {
            if input.of(player) == Buttons::NONE {
                *input = input.joining(player);
            }
        }
    }

    /// The level that it starts in, if not at power-on.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// The simulation's tick, if its state is not the one that was recorded.
    pub(crate) fn divergence<G: Game>(&self, simulation: &Simulation<G>) -> Option<u32> {
        let tick = simulation.ticks();
        self.differs(tick, || simulation.checksum()).then_some(tick)
    }

    #[cfg(feature = "player")]
    pub(crate) fn has_checks(&self) -> bool {
        !self.checks.is_empty()
    }

    pub(crate) fn differs(&self, tick: u32, checksum: impl FnOnce() -> Checksum) -> bool {
        match self.checks.range(tick..).next() {
            Some((&end, check)) if end == tick => check.checksum != checksum(),
            Some((&end, check)) => {
                let recorded = check.earlier.iter().nth_back((end - tick - 1) as usize);
                recorded.is_some_and(|&recorded| recorded != digest(checksum()))
            }
            None => false,
        }
    }

    /// The likeliest reason why a game diverges from this recording.
    #[cfg(feature = "player")]
    pub(crate) fn what_changed(&self, pack: &Pack) -> String {
        let now = Self::recording(pack);
        match &self.engine {
            Some(engine) if self.engine != now.engine => {
                format!("it was made with engine {engine}")
            }
            _ if self.assets.is_some() && self.assets != now.assets => {
                "the assets, or the engine that compiles them, have changed".into()
            }
            _ => "the game's code, the engine or the recording has changed".into(),
        }
    }
}

/// A replay's input in the form that a ROM plays back.
pub fn replay_for_rom(replay: &Replay) -> Vec<u8> {
    replay.runs.iter().flat_map(destructure_format::to_bytes).collect()
}

/// A replay as so many linked consoles play it, who are all there from the first tick.
pub fn replay_for_cable(replay: &Replay, consoles: usize) -> Result<Replay> {
    let (players, mut tick) = (Players::first(consoles), 1);
    for &Run { ticks, input } in &replay.runs {
        let is_stranger =
            |&it: &Player| !players.has(it) && Column::of(input, it) != Column::default();
        if let Some(player) = Player::ALL.into_iter().find(is_stranger) {
            let number = player.number();
            return Err(error(
                format!("player {number} plays at tick {tick}, and there are {consoles} consoles"),
                format!("use `--link {number}`, or take that column out"),
            ));
        }
        if input.pointer().is_some() || players.iter().any(|player| input.leaves(player)) {
            return Err(error(
                format!(
                    "tick {tick} has the mouse or a `Leave`, which linked consoles cannot replay"
                ),
                "take it out, or play the replay on one console, with no `--link`",
            ));
        }
        tick += ticks;
    }
    let mut linked = replay.clone();
    linked.join_at_first(players);
    Ok(linked)
}

/// A checksum's top byte, which depends on every byte of the state.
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
        let columns = |run: &Run| Player::ALL.map(|player| Column::of(run.input, player));
        let is_format_1 = self.runs.iter().flat_map(columns).all(|it| !it.joins && !it.leaves);
        writeln!(f, "format {}", if is_format_1 { 1 } else { Self::VERSION })?;
        self.engine.iter().try_for_each(|engine| writeln!(f, "engine {engine}"))?;
        self.assets.iter().try_for_each(|assets| writeln!(f, "assets {assets}"))?;
        self.level.iter().try_for_each(|level| writeln!(f, "level \"{level}\""))?;
        if !self.save.is_empty() {
            writeln!(f, "save {}", hex::encode(&self.save))?;
        }
        writeln!(f)?;
        for run in &self.runs {
            let pads = columns(run);
            let last = pads.iter().rposition(|&pad| pad != Column::default()).unwrap_or(0);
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

/// What one player does on a line.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Column {
    buttons: Buttons,
    joins: bool,
    leaves: bool,
}

impl Column {
    const JOIN: &str = "Join";
    const LEAVE: &str = "Leave";

    const fn of(input: Input, player: Player) -> Self {
        Self { buttons: input.of(player), joins: input.joins(player), leaves: input.leaves(player) }
    }

    const fn add_to(self, mut input: Input, player: Player) -> Input {
        if self.joins {
            input = input.joining(player);
        }
        if self.leaves {
            input = input.leaving(player);
        }
        input.with(player, self.buttons)
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let buttons = self.buttons.to_string();
        let has_buttons = self.buttons != Buttons::NONE || !self.joins && !self.leaves;
        let words = [(self.joins, Self::JOIN), (self.leaves, Self::LEAVE), (has_buttons, &buttons)];
        let said = words.into_iter().filter_map(|(is_said, word)| is_said.then_some(word));
        f.write_str(&Vec::from_iter(said).join("+"))
    }
}

/// What is wrong with a replay, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError {
    file: Option<PathBuf>,
    line: Option<usize>,
    problem: String,
    remedy: String,
}

type Result<T, E = ReplayError> = std::result::Result<T, E>;

const LINE_FORM: &str =
    "a line is a number of ticks and then buttons, such as `20 Right+A`, or `30 -` for none";

fn error(problem: impl Into<String>, remedy: impl Into<String>) -> ReplayError {
    ReplayError { file: None, line: None, problem: problem.into(), remedy: remedy.into() }
}

impl FromStr for Replay {
    type Err = ReplayError;

    fn from_str(text: &str) -> Result<Self> {
        let (mut replay, mut so_far) = (Self::default(), SoFar::default());
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        for (line, number) in text.split(['\n', '\r']).zip(1..) {
            replay
                .read_line(without_comment(line).trim(), &mut so_far)
                .map_err(|error| ReplayError { line: Some(number), ..error })?;
        }
        // Whoever types a column for a player means them to play, even if they stand still at first.
        if !so_far.has_format {
            let waits_to_join = |player| replay.runs.iter().any(|run| run.input.joins(player));
            let columns = Players::first(so_far.columns).into_iter();
            replay.join_at_first(columns.filter(|&player| !waits_to_join(player)).collect());
        }
        Ok(replay)
    }
}

/// What the lines before have held.
#[derive(Default)]
struct SoFar {
    ticks: u32,
    columns: usize,
    has_format: bool,
}

fn without_comment(line: &str) -> &str {
    let mut quoted = false;
    let starts_comment = |letter| {
        quoted ^= letter == '"';
        letter == '#' && !quoted
    };
    line.split(starts_comment).next().unwrap_or(line)
}

impl Replay {
    fn read_line(&mut self, line: &str, so_far: &mut SoFar) -> Result<()> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        match first.to_ascii_lowercase().as_str() {
            "" => {}
            "format" => {
                check_version(rest)?;
                so_far.has_format = true;
            }
            "engine" => self.engine = Some(rest.to_owned()),
            "assets" => self.assets = Some(checksum(rest).ok_or_else(damaged)?),
            "level" => self.level = Some(rest.trim_matches('"').to_owned()),
            "save" => self.save = hex::decode(rest).map_err(|_| damaged())?,
            "check" => self.checks.extend([check(rest).ok_or_else(damaged)?]),
            _ => {
                let run = Run { ticks: tick_count(first, so_far.ticks)?, input: input(rest)? };
                so_far.ticks += run.ticks;
                so_far.columns = so_far.columns.max(rest.split('|').count());
                self.runs.push(run);
            }
        }
        Ok(())
    }
}

fn check_version(text: &str) -> Result<()> {
    match text.parse() {
        Ok(1..=Replay::VERSION) => Ok(()),
        _ => Err(error(
            format!(
                "its format is {}, and this release reads up to {}",
                quote(text),
                Replay::VERSION
            ),
            "open it with the newer Destructure that wrote it",
        )),
    }
}

fn damaged() -> ReplayError {
    error("this line of the recording is damaged", "delete the line; the input will still play")
}

fn checksum(text: &str) -> Option<Checksum> {
    u32::from_str_radix(text, 16).ok().map(Checksum::from_bits)
}

fn check(text: &str) -> Option<(u32, Check)> {
    let mut words = text.split_whitespace();
    let (tick, checksum) = (words.next()?.parse().ok()?, checksum(words.next()?)?);
    let earlier = hex::decode(words.next().unwrap_or_default()).ok()?;
    words.next().is_none().then_some((tick, Check { checksum, earlier }))
}

fn tick_count(text: &str, so_far: u32) -> Result<u32> {
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(error(format!("{} is not a whole number of ticks", quote(text)), LINE_FORM));
    }
    text.parse().ok().filter(|&ticks| ticks <= Replay::MAX_TICKS - so_far).ok_or_else(|| {
        error(
            format!("the replay is longer than {} ticks", Replay::MAX_TICKS),
            "shorten it; a second is 60 ticks",
        )
    })
}

fn input(text: &str) -> Result<Input> {
    let Some((pads, pointer)) = text.split_once('@') else { return pads(text) };
    let pixel = |part: &str, screen: u8| part.trim().parse().ok().filter(|&it| it < screen);
    let place = pointer.split_once(',').and_then(|(x, y)| pixel(x, 240).zip(pixel(y, 160)));
    let (x, y) = place.ok_or_else(|| {
        error(
            format!("{} is not a pixel of the screen", quote(pointer)),
            "the mouse is held down from `@0,0` to `@239,159`, as in `20 - @120,80`",
        )
    })?;
    Ok(self::pads(pads)?.pointing_at(x, y))
}

fn pads(text: &str) -> Result<Input> {
    if text.split('|').count() > Player::ALL.len() {
        return Err(error(
            "there are buttons for more than four players",
            "`|` stands between players' buttons",
        ));
    }
    let mut pads = text.split('|').zip(Player::ALL);
    pads.try_fold(Input::default(), |input, (pad, player)| {
        Ok(column(pad.trim())?.add_to(input, player))
    })
}

fn column(text: &str) -> Result<Column> {
    if matches!(text, "-" | "–" | "—" | "−") {
        return Ok(Column::default());
    }
    text.split('+').map(str::trim).try_fold(Column::default(), |column, word| {
        Ok(match word {
            _ if word.eq_ignore_ascii_case(Column::JOIN) => Column { joins: true, ..column },
            _ if word.eq_ignore_ascii_case(Column::LEAVE) => Column { leaves: true, ..column },
            _ => Column { buttons: column.buttons.with(button(word)?), ..column },
        })
    })
}

fn button(name: &str) -> Result<Button> {
    let spelling = |button: &Button| format!("{button:?}");
    if let Some(button) = Button::ALL.into_iter().find(|it| spelling(it).eq_ignore_ascii_case(name))
    {
        return Ok(button);
    }
    if name.is_empty() {
        return Err(error("a button is missing", LINE_FORM));
    }
    let spellings = Button::ALL.each_ref().map(spelling);
    let is_near = |it: &&String| {
        it.len() > 1 && strsim::osa_distance(&it.to_lowercase(), &name.to_lowercase()) == 1
    };
    let remedy = match spellings.iter().find(is_near) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("the buttons are {}; join them with `+`", spellings.join(" ")),
    };
    Err(error(format!("{} is not a button", quote(name)), remedy))
}

/// Safe to print, even from a file that is not text.
fn quote(text: &str) -> String {
    format!("`{}`", text.chars().take(32).collect::<String>().escape_debug())
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "{}: ", file.display()))?;
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        write!(f, "{}\n  help: {}", self.problem, self.remedy)
    }
}

impl std::error::Error for ReplayError {}
