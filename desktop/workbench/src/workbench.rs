//! The workbench's state and commands, with no window: the running game, its builds and the edits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_desktop::platform::files;
use destructure_desktop::platform::remote::{self, Client, Failure, InspectOptions, Inspection};
use destructure_desktop::platform::remote::{Line, Program, Value};
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::save::SaveMemory;
use destructure_format::report;
use destructure_pack::Build;
use destructure_pack::platform::survey::Subject;
use destructure_system::Speaker;

use crate::captures::{self, GIF_TICKS, TICKS_PER_GIF_FRAME, next_path};
use crate::guesses::Guesses;
use crate::names::Names;
use crate::notices::{Fault, Notices};
use crate::rebuild::{Built, Rebuilder, Toolchain};
use crate::store::Store;
use crate::task::Task;
use crate::time::{self, Timeline, Trails};

/// How many lines of the log are shown before the present tick, and after it.
const LOG_LINES: [usize; 2] = [1000, 100];

/// A game that has been built once, and where its files are.
pub struct Setup {
    /// How to build it again.
    pub toolchain: Arc<dyn Toolchain>,
    /// The first build of its assets.
    pub build: Build,
    /// The first build of its code.
    pub program: Program,
    /// Its name.
    pub title: String,
    /// Its assets folder, if it has one.
    pub assets: Option<PathBuf>,
    /// The folder of its `Cargo.toml`, if its code is the user's to change.
    pub package: Option<PathBuf>,
    /// Where replays, screenshots and GIFs go.
    pub captures: PathBuf,
    /// What is played before the keyboard takes over.
    pub replay: Replay,
    /// Where the run is written at the end.
    pub record: Option<PathBuf>,
    /// The file of key bindings, if not the usual one.
    pub controls: Option<PathBuf>,
}

/// What a key or a button asks of the workbench.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    PauseOrResume,
    /// Goes this many ticks along the timeline. At its end, one forward plays a new tick.
    Step(i32),
    GoTo(u32),
    SlowDown,
    Restart,
    /// Replays the same input from this tick on with the newest assets, and keeps that as history.
    ReplayFrom(u32),
    Move(BodyId, Vec2),
    /// Pauses, and gives a field of the game's state a value at this tick.
    Edit(remote::Path, Value),
    Watch(Option<Watch>),
    SaveReplay,
    SaveScreenshot,
    SaveGif,
    Measure,
    Undo,
    Redo,
    Save,
    Close,
}

/// The field of the game's state that is plotted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watch {
    pub path: remote::Path,
    /// Whether the game stops on a tick that changes it.
    pub pauses: bool,
}

pub struct Workbench {
    pub timeline: Timeline,
    pub store: Store,
    pub rebuilder: Rebuilder,
    pub notices: Notices,
    pub is_paused: bool,
    /// The game runs this many times slower than real time.
    pub slowdown: u32,
    /// What the panels want to see of the game, and what they were last given.
    pub inspect_options: InspectOptions,
    pub inspection: Inspection,
    /// Counts inspections, so that a panel knows when to remake a texture.
    pub inspection_count: u64,
    pub trails: Trails,
    pub watch: Option<Watch>,
    /// The watched field after each of the last ticks, up to this one, while the state is inspected.
    pub samples: Vec<Option<f64>>,
    /// The lines around this tick, while the log is inspected.
    pub log: Vec<Line>,
    names: Names,
    /// How the levels were read in the last good build.
    pub guesses: Guesses,
    /// The console's cycles for each tick, from the last measurement.
    pub cycles: Vec<u32>,
    pub measuring: Task<Vec<u32>>,
    pub closing: Closing,
    /// Opened when there is first something to hear.
    speaker: Option<Speaker>,
    gif_writer: Task<PathBuf>,
    captures: PathBuf,
    record: Option<PathBuf>,
    /// What is left of `--replay`.
    replay_inputs: Box<dyn Iterator<Item = Input>>,
    ticks_due: u32,
    /// The buttons that are down.
    held: Input,
    /// The options that `inspection` was made with. `None` once the game has changed.
    inspected_with: Option<InspectOptions>,
    are_trails_stale: bool,
    /// When the file was saved whose change is about to be shown.
    saved_at: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    No,
    /// There are unsaved edits, and the user is being asked about them.
    Asking,
    Now,
}

impl Workbench {
    pub fn new(setup: Setup) -> Result<Self> {
        // So that a bad path is refused before anyone has played.
        setup.record.as_deref().map(files::Draft::new).transpose()?;
        let mut timeline = Timeline::new(setup.program.into(), &setup.build.pack, time::BUDGET);
        timeline.save = setup.replay.save_memory().bytes().to_vec();
        let warnings = setup.build.warnings.iter().map(ToString::to_string).collect();
        let inspection = timeline.inspect(InspectOptions::default());
        timeline.observations.lines_of(0..=0).for_each(|line| report!("{line}"));
        Ok(Self {
            inspection: inspection?,
            timeline,
            store: Store::default(),
            guesses: Guesses::of(&setup.build),
            names: Names::of(&setup.build),
            rebuilder: Rebuilder::new(
                setup.toolchain,
                setup.build.inputs,
                setup.assets,
                setup.package,
            )?,
            notices: Notices { warnings, ..Notices::default() },
            is_paused: false,
            slowdown: 1,
            inspect_options: InspectOptions::default(),
            inspection_count: 0,
            trails: Trails::default(),
            watch: None,
            samples: Vec::new(),
            log: Vec::new(),
            cycles: Vec::new(),
            measuring: Task::default(),
            closing: Closing::No,
            speaker: None,
            gif_writer: Task::default(),
            captures: setup.captures,
            record: setup.record,
            replay_inputs: Box::new(setup.replay.inputs()),
            ticks_due: 0,
            held: Input::default(),
            inspected_with: None,
            are_trails_stale: true,
            saved_at: None,
        })
    }

    /// Takes in whatever has ended in the background.
    pub fn poll(&mut self) {
        match self.rebuilder.poll(&mut self.store) {
            Some(Built::Assets(build, saved_at)) => {
                let Some(build) = self.notices.check(Fault::Assets, build) else { return };
                self.notices.set_warnings(&build.warnings);
                (self.guesses, self.names) = (Guesses::of(&build), Names::of(&build));
                self.inspected_with = None;
                if self.timeline.set_pack(&build.pack) {
                    self.saved_at = saved_at;
                    self.changed();
                }
            }
            Some(Built::Code(program)) => {
                let Some(program) = self.notices.check(Fault::Code, program) else { return };
                self.notices.faults.remove(&Fault::Crash);
                self.switch_code(program.into());
            }
            None => {}
        }
        if let Some(cycles) = self.measuring.poll() {
            self.cycles = self.notices.check(Fault::Command, cycles).unwrap_or_default();
        }
        if let Some(gif) = self.gif_writer.poll() {
            self.report_saved(gif);
        }
    }

    fn switch_code(&mut self, client: Client) {
        if let Some(how) = self.change(|timeline| timeline.set_client(client)) {
            self.notices.say(format!("Rebuilt, and back at tick {} {how}", self.timeline.tick()));
        }
    }

    /// Lets this many ticks of real time pass. `buttons` gives those of each tick that is played.
    pub fn advance(&mut self, ticks: u32, mut buttons: impl FnMut() -> Input) {
        if self.is_paused || self.closing != Closing::No {
            self.held = buttons();
            return;
        }
        self.ticks_due += ticks;
        let due = self.ticks_due / self.slowdown;
        self.ticks_due %= self.slowdown;
        // A pause must fall on the very tick of a change.
        let batches =
            if self.watch.as_ref().is_some_and(|it| it.pauses) { due } else { due.min(1) };
        for _ in 0..batches {
            let mut next = || {
                self.held = buttons();
                self.replay_inputs.next().unwrap_or(self.held)
            };
            let inputs: Vec<_> = (0..due / batches).map(|_| next()).collect();
            self.play(&inputs, self.slowdown == 1);
            if self.is_paused {
                break;
            }
        }
    }

    fn play(&mut self, inputs: &[Input], with_sound: bool) {
        if self.timeline.tick() + inputs.len() as u32 > Replay::MAX_TICKS {
            self.is_paused = true;
            self.notices.fail(Fault::Command, "this run is as long as a replay can be: restart it");
            return;
        }
        let played = self.change(|timeline| {
            let ticks = timeline.tick() + 1..=timeline.tick() + inputs.len() as u32;
            let played = timeline.play(inputs, with_sound);
            timeline.observations.lines_of(ticks).for_each(|line| report!("{line}"));
            played
        });
        let Some(played) = played else { return };
        self.notices.faults.remove(&Fault::Crash);
        if with_sound {
            self.speaker.get_or_insert_with(Speaker::open).play(&played.sound);
        }
        if let (Some(Watch { path, pauses: true }), Some(values)) = (&self.watch, played.change) {
            let [from, to] = values.map(|value| self.names.show(value));
            self.notices.say(format!("Paused, as `{path}` went from {from} to {to}"));
            self.is_paused = true;
        }
    }

    /// Brings `inspection` and `trails` up to date, and says whether they were not.
    pub fn refresh(&mut self, wants_trails: bool) -> bool {
        let redraws = wants_trails && self.is_paused && std::mem::take(&mut self.are_trails_stale);
        if redraws && !self.notices.faults.contains_key(&Fault::Crash) {
            self.trails = self.attempt(Timeline::trails).unwrap_or_default();
        } else if self.are_trails_stale {
            self.trails = Trails::default();
        }
        let inspect_options = self.inspect_options;
        let is_stale = self.inspected_with.replace(inspect_options) != Some(inspect_options);
        if is_stale {
            self.inspect(inspect_options);
        }
        is_stale || redraws
    }

    fn inspect(&mut self, options: InspectOptions) {
        let plots = options.state && self.watch.is_some();
        if (plots || options.log) && !self.notices.faults.contains_key(&Fault::Crash) {
            self.attempt(Timeline::observe);
        }
        if let Some(mut inspection) = self.attempt(|timeline| timeline.inspect(options)) {
            if inspection.lobby_tick.is_some()
                && inspection.lobby_tick != self.inspection.lobby_tick
            {
                self.notices.say("The workbench has no lobby: use `play` without --watch".into());
            }
            inspection.state.iter_mut().for_each(|state| self.names.put_in(state));
            (self.inspection, self.inspection_count) = (inspection, self.inspection_count + 1);
        }
        let (seen, tick) = (&self.timeline.observations, self.timeline.tick());
        self.samples = if plots { seen.samples(self.timeline.observed()) } else { Vec::new() };
        self.log = if options.log { seen.lines_around(tick, LOG_LINES) } else { Vec::new() };
        self.timeline.warnings.drain(..).for_each(|warning| self.notices.warn(warning));
    }

    /// Call it once what [`refresh`](Self::refresh) fetched is on the screen.
    pub fn shown(&mut self) {
        if let Some(saved_at) = self.saved_at.take() {
            self.notices.say(format!("Reloaded in {} ms", saved_at.elapsed().as_millis()));
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.gif_writer.wait().transpose()?;
        if let Some(path) = &self.record {
            files::write(path, self.timeline.record()?.0.as_bytes())?;
        }
        Ok(())
    }

    fn changed(&mut self) {
        (self.inspected_with, self.are_trails_stale) = (None, true);
    }

    fn change<T>(&mut self, work: impl FnOnce(&mut Timeline) -> Result<T, Failure>) -> Option<T> {
        self.changed();
        self.attempt(work)
    }

    /// If the game fails, pauses, says so, and leaves the replay that led there.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Timeline) -> Result<T, Failure>) -> Option<T> {
        let failure = match work(&mut self.timeline) {
            Ok(value) => return Some(value),
            Err(failure) => failure,
        };
        (self.is_paused, self.replay_inputs) = (true, Box::new(std::iter::empty()));
        let mut message = failure.to_string();
        let is_known =
            self.notices.faults.get(&Fault::Crash).is_some_and(|it| it.starts_with(&message));
        if is_known {
            return None;
        }
        if let Failure::Crashed(_) = failure {
            message += &match self.save_crash() {
                Ok(path) => format!("\n  the input that led to it is in {}", path.display()),
                Err(error) => format!("\n  its replay could not be saved: {error:#}"),
            };
        }
        self.notices.fail(Fault::Crash, message);
        None
    }

    /// Carries out a command.
    pub fn run(&mut self, command: Command) {
        let tick = self.timeline.tick();
        match command {
            Command::PauseOrResume => self.is_paused = !self.is_paused,
            Command::Step(1) if tick == *self.timeline.span().end() => {
                self.is_paused = true;
                let input = self.replay_inputs.next().unwrap_or(self.held);
                self.play(&[input], false);
            }
            Command::Step(ticks) => self.go_to(tick.saturating_add_signed(ticks)),
            Command::GoTo(tick) => self.go_to(tick),
            Command::SlowDown => {
                self.slowdown = if self.slowdown < 8 { 2 * self.slowdown } else { 1 }
            }
            Command::Restart => {
                self.timeline.replay_from(0);
                self.go_to(0);
                self.is_paused = false;
            }
            Command::ReplayFrom(tick) => {
                self.timeline.replay_from(tick);
                self.changed();
            }
            Command::Move(body, centre) => _ = self.change(|it| it.move_body(body, centre)),
            Command::Edit(path, value) => self.edit(path, value),
            Command::Watch(watch) => {
                self.timeline.observations.watch(watch.as_ref().map(|it| it.path.clone()));
                (self.watch, self.inspected_with) = (watch, None);
            }
            Command::SaveReplay => self.save_replay(),
            Command::SaveScreenshot => {
                let path = next_path(&self.captures, "screenshot", "png");
                self.report_saved(
                    path.and_then(|it| Ok(self.inspection.picture().save(&it).map(|()| it)?)),
                );
            }
            Command::SaveGif => self.save_gif(),
            Command::Measure => self.measure(),
            Command::Undo if self.edits_next()[0].is_some() => self.rewrite(Timeline::undo),
            Command::Redo if self.edits_next()[1].is_some() => self.rewrite(Timeline::redo),
            Command::Undo => self.store.undo(),
            Command::Redo => self.store.redo(),
            Command::Save => self.save(),
            Command::Close if self.store.unsaved().is_empty() => self.closing = Closing::Now,
            Command::Close => self.closing = Closing::Asking,
        }
    }

    fn edit(&mut self, path: remote::Path, value: Value) {
        self.is_paused = true;
        self.notices.faults.remove(&Fault::Crash);
        let refusal = self.change(|timeline| match timeline.edit(path, value) {
            Err(Failure::Refused(why)) => Ok(Some(why)),
            other => other.map(|()| None),
        });
        refusal.flatten().inspect(|why| self.notices.fail(Fault::Command, why));
    }

    fn rewrite(&mut self, change: fn(&mut Timeline)) {
        change(&mut self.timeline);
        self.notices.faults.remove(&Fault::Crash);
        self.changed();
    }

    /// The field that undo would change, and that redo would, unless a file's edit is later.
    fn edits_next(&self) -> [Option<&remote::Path>; 2] {
        let (edits, files) =
            ([self.timeline.next_undo(), self.timeline.next_redo()], self.store.step_times());
        [0, 1].map(|way| edits[way].filter(|it| Some(it.at) > files[way]).map(|it| &it.path))
    }

    /// What undo would take back, and what redo would do again.
    pub fn next_steps(&self) -> [Option<String>; 2] {
        let (edits, files) = (self.edits_next(), [self.store.next_undo(), self.store.next_redo()]);
        [0, 1].map(|way| edits[way].map(|path| format!("`{path}`")).or(files[way].map(Into::into)))
    }

    fn go_to(&mut self, tick: u32) {
        (self.is_paused, self.replay_inputs) = (true, Box::new(std::iter::empty()));
        self.timeline.seek(tick);
        self.changed();
    }

    /// Says in the project file what something in the levels is or, given `None`, leaves it to be guessed.
    pub fn correct(&mut self, subject: Subject, key: &str, meaning: Option<&str>) {
        let written = self.guesses.correct(&mut self.store, subject, key, meaning);
        self.report_saved(written);
    }

    fn save(&mut self) {
        match self.store.save() {
            Ok(paths) => paths.into_iter().for_each(|path| self.report_saved(Ok(path))),
            Err(error) => self.notices.fail(Fault::Command, error),
        }
    }

    fn save_replay(&mut self) {
        let Some((text, is_faithful)) = self.attempt(|timeline| timeline.record()) else { return };
        let saved = self.write_replay("run", &text);
        match saved {
            Ok(path) if !is_faithful => self.notices.say(format!(
                "Saved {}. It holds buttons, not reloads, drags or edits, so it ends in another state",
                path.display()
            )),
            _ => self.report_saved(saved),
        }
    }

    fn save_crash(&mut self) -> Result<PathBuf> {
        let text = self.timeline.record_crash()?;
        self.write_replay("crash", &text)
    }

    fn write_replay(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = next_path(&self.captures, name, "replay")?;
        files::write(&path, text.as_bytes())?;
        Ok(path)
    }

    fn save_gif(&mut self) {
        let from = self.timeline.tick().saturating_sub(GIF_TICKS);
        if self.gif_writer.is_running() {
            return;
        }
        let Some(pictures) = self.attempt(|it| it.pictures_since(from, TICKS_PER_GIF_FRAME)) else {
            return;
        };
        let folder = self.captures.clone();
        self.gif_writer.start(move || {
            let path = next_path(&folder, "clip", "gif")?;
            captures::write_gif(&path, &pictures)?;
            Ok(path)
        });
    }

    fn measure(&mut self) {
        let (toolchain, pack) = (self.rebuilder.toolchain.clone(), self.timeline.pack());
        let save = SaveMemory::from_bytes(&self.timeline.save);
        let replay = Replay::from_iter(self.timeline.inputs()).with_save_memory(&save);
        if !self.measuring.is_running() {
            self.measuring.start(move || toolchain.measure(&pack, &replay));
        }
    }

    fn report_saved(&mut self, path: Result<PathBuf>) {
        if let Some(path) = self.notices.check(Fault::Command, path) {
            self.notices.say(format!("Saved {}", path.display()));
        }
    }
}
