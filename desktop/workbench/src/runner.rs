//! The game as it runs on this machine: its timeline and its builds. It knows no window, and serves any number.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::platform::remote::{Client, Failure, InspectOptions, Inspection};
use destructure_desktop::platform::remote::{Program, Sequence};
use destructure_desktop::{Picture, Replay};
use destructure_engine::input::Input;
use destructure_engine::platform::SaveMemoryAccess;
use destructure_engine::save::SaveMemory;
use destructure_format::report;
use destructure_pack::Build;

use crate::captures::{self, GIF_TICKS, TICKS_PER_GIF_FRAME};
use crate::command::{Command, Watch};
use crate::guesses::Guesses;
use crate::names::Names;
use crate::notices::{Fault, Notices};
use crate::rebuild::{Built, Rebuilder};
use crate::store::Store;
use crate::task::Task;
use crate::time::{self, Author, FieldEdit, Timeline, Trails};
use crate::view::{Builds, Status, View, Wanted};

/// How many lines of the log are shown before the present tick, and after it.
const LOG_LINES: [usize; 2] = [1000, 100];
const HELD_CRASH: &str = "\n  F9 saves the input that led to it";

pub struct Runner {
    pub timeline: Timeline,
    pub notices: Notices,
    pub builds: Builds,
    /// Where replays, screenshots and GIFs go.
    pub captures: PathBuf,
    /// Whether a crash's replay is saved only on request, as a guest must not make the host write files.
    pub holds_crashes: bool,
    rebuilder: Rebuilder,
    is_paused: bool,
    /// The game runs this many times slower than real time.
    slowdown: u32,
    watch: Option<Watch>,
    names: Names,
    measuring: Task<Vec<u32>>,
    /// What is left of `--replay`.
    replay_inputs: Box<dyn Iterator<Item = Input>>,
    ticks_due: u32,
    /// The buttons that are down.
    held: Input,
    /// What has been played and not yet heard.
    sound: Vec<[i8; 2]>,
    /// Counts the changes to what a view shows.
    generation: u64,
    /// `None` once the game has changed.
    trails: Option<Trails>,
    lobby_tick: Option<u32>,
    /// When the file was saved whose change is about to be shown.
    saved_at: Option<Instant>,
}

/// What a window's last view was made from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Viewed(u64, Wanted);

impl Runner {
    /// Also gives the game at power-on.
    pub fn start(
        program: Program,
        build: &Build,
        rebuilder: Rebuilder,
        replay: Replay,
        captures: PathBuf,
    ) -> Result<(Self, Inspection)> {
        let mut timeline = Timeline::new(program.into(), &build.pack, time::BUDGET);
        timeline.save = replay.save_memory().bytes().to_vec();
        let inspection = timeline.inspect(InspectOptions::default());
        timeline.observations.lines_of(0..=0).for_each(|line| report!("{line}"));
        let mut notices = Notices::default();
        notices.warnings = build.warnings.iter().map(ToString::to_string).collect();
        let runner = Self {
            timeline,
            notices,
            builds: Builds {
                guesses: Guesses::of(build),
                inputs: build.inputs.clone(),
                assets_folder: rebuilder.assets_folder.clone(),
                ..Builds::default()
            },
            captures,
            holds_crashes: false,
            rebuilder,
            is_paused: false,
            slowdown: 1,
            watch: None,
            names: Names::of(build),
            measuring: Task::default(),
            replay_inputs: Box::new(replay.inputs()),
            ticks_due: 0,
            held: Input::default(),
            sound: Vec::new(),
            generation: 0,
            trails: None,
            lobby_tick: inspection.as_ref().ok().and_then(|it| it.lobby_tick),
            saved_at: None,
        };
        Ok((runner, inspection?))
    }

    /// Takes in whatever has ended in the background. `check` may refuse a build of the assets.
    pub fn poll(&mut self, store: &mut Store, check: impl FnOnce(&Build) -> Result<()>) {
        match self.rebuilder.poll(store) {
            Some(Built::Assets(build, saved_at)) => {
                let build = build.and_then(|build| check(&build).map(|()| build));
                let Some(build) = self.notices.check(Fault::Assets, build) else { return };
                self.notices.set_warnings(&build.warnings);
                (self.builds.guesses, self.names) = (Guesses::of(&build), Names::of(&build));
                self.builds.inputs = build.inputs;
                self.builds.generation += 1;
                self.generation += 1;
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
            self.builds.cycles = self.notices.check(Fault::Command, cycles).unwrap_or_default();
            self.builds.generation += 1;
        }
    }

    fn switch_code(&mut self, client: Client) {
        if let Some(how) = self.change(|timeline| timeline.set_client(client)) {
            self.notices.say(format!("Rebuilt, and back at tick {} {how}", self.timeline.tick()));
        }
    }

    /// Lets this many ticks of real time pass. `buttons` gives those of each tick that is played.
    ///
    /// Gives the sound.
    pub fn advance(&mut self, ticks: u32, mut buttons: impl FnMut() -> Input) -> Vec<[i8; 2]> {
        if self.is_paused {
            self.held = buttons();
            return Vec::new();
        }
        self.ticks_due += ticks;
        let due = self.ticks_due / self.slowdown;
        self.ticks_due %= self.slowdown;
        // A pause must fall on the very tick of a change, so then ticks are played singly.
        let may_pause = self.watch.as_ref().is_some_and(|watch| watch.pauses);
        let at_once = if may_pause { 1 } else { due.max(1) };
        for _ in 0..due / at_once {
            let mut next = || {
                self.held = buttons();
                self.replay_inputs.next().unwrap_or(self.held)
            };
            let inputs: Vec<_> = (0..at_once).map(|_| next()).collect();
            self.play(&inputs, self.slowdown == 1);
            if self.is_paused {
                break;
            }
        }
        std::mem::take(&mut self.sound)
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
            self.sound.extend(played.sound);
        }
        if let (Some(Watch { path, pauses: true }), Some(values)) = (&self.watch, played.change) {
            let [from, to] = values.map(|value| self.names.show(value));
            self.notices.say(format!("Paused, as `{path}` went from {from} to {to}"));
            self.is_paused = true;
        }
    }

    /// What a window wants to see, unless it has seen that already.
    pub fn view(&mut self, wanted: Wanted, viewed: &mut Option<Viewed>) -> Option<View> {
        let is_running = !self.notices.faults.contains_key(&Fault::Crash);
        let wanted = Wanted { trails: wanted.trails && self.is_paused, ..wanted };
        if viewed.replace(Viewed(self.generation, wanted)) == *viewed {
            return None;
        }
        if wanted.trails && is_running && self.trails.is_none() {
            self.trails = Some(self.attempt(Timeline::trails).unwrap_or_default());
        }
        let options = wanted.inspect;
        let plots = options.state && self.watch.is_some();
        if (plots || options.log) && is_running {
            self.attempt(Timeline::observe);
        }
        let inspection = self.inspect(options);
        self.timeline.warnings.drain(..).for_each(|warning| self.notices.warn(warning));
        let (seen, tick) = (&self.timeline.observations, self.timeline.tick());
        Some(View {
            inspection,
            trails: self.trails.clone().filter(|_| wanted.trails).unwrap_or_default(),
            samples: if plots { seen.samples(self.timeline.observed()) } else { Vec::new() },
            log: if options.log { seen.lines_around(tick, LOG_LINES) } else { Vec::new() },
        })
    }

    fn inspect(&mut self, options: InspectOptions) -> Option<Inspection> {
        let mut inspection = self.attempt(|timeline| timeline.inspect(options))?;
        let before = std::mem::replace(&mut self.lobby_tick, inspection.lobby_tick);
        if self.lobby_tick.is_some() && self.lobby_tick != before {
            self.notices.say("The workbench has no lobby: use `play` without --watch".into());
        }
        inspection.state.iter_mut().for_each(|state| self.names.put_in(state));
        Some(inspection)
    }

    /// For a window whose user is `author`, and whose times count from `start`.
    pub fn status(&self, author: Author<'_>, start: Instant) -> Status {
        let timeline = &self.timeline;
        let since_start = |at: Instant| at.duration_since(start).as_micros() as u64;
        let edits = [timeline.next_undo(author), timeline.next_redo(author)];
        Status {
            tick: timeline.tick(),
            span: timeline.span().into_inner().into(),
            marks: Sequence(timeline.marks().collect()),
            trail_start: timeline.trail_start(),
            timeline_bytes: timeline.bytes() as u64,
            is_paused: self.is_paused,
            slowdown: self.slowdown,
            watch: self.watch.clone(),
            is_building_code: self.rebuilder.is_building_code(),
            is_measuring: self.measuring.is_running(),
            next_edits: edits.map(|edit| edit.map(|it| (it.path.clone(), since_start(it.at)))),
        }
    }

    /// Call it once the last view is on the screen.
    pub fn shown(&mut self) {
        if let Some(saved_at) = self.saved_at.take() {
            self.notices.say(format!("Reloaded in {} ms", saved_at.elapsed().as_millis()));
        }
    }

    fn changed(&mut self) {
        (self.generation, self.trails) = (self.generation + 1, None);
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
        let has_crashed = matches!(failure, Failure::Crashed(_));
        if has_crashed && self.holds_crashes {
            message += HELD_CRASH;
        } else if has_crashed {
            message += &match self.save_crash() {
                Ok(path) => format!("\n  the input that led to it is in {}", path.display()),
                Err(error) => format!("\n  its replay could not be saved: {error:#}"),
            };
        }
        self.notices.fail(Fault::Crash, message);
        None
    }

    /// Carries out a command that acts on the run. Undo and redo are of this author's edits of the state.
    pub fn run(&mut self, command: Command, author: Author<'_>) {
        let tick = self.timeline.tick();
        match command {
            Command::PauseOrResume => self.is_paused = !self.is_paused,
            Command::SetPaused(is_paused) => self.is_paused = is_paused,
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
                let (first, last) = self.timeline.span().into_inner();
                self.timeline.replay_from(tick.clamp(first, last));
                self.changed();
            }
            Command::Move(body, centre) => _ = self.change(|it| it.move_body(body, centre)),
            Command::Edit(field) => self.edit(field, author),
            Command::Watch(watch) => {
                self.timeline.observations.watch(watch.as_ref().map(|it| it.path.clone()));
                (self.watch, self.generation) = (watch, self.generation + 1);
            }
            Command::Undo => self.rewrite(|timeline| timeline.undo(author)),
            Command::Redo => self.rewrite(|timeline| timeline.redo(author)),
            // These write files or close a window, and so are for whoever has the window.
            Command::SaveReplay
            | Command::SaveScreenshot
            | Command::SaveGif
            | Command::Measure
            | Command::Save
            | Command::Close => {}
        }
    }

    fn edit(&mut self, field: FieldEdit, author: Author<'_>) {
        self.is_paused = true;
        self.notices.faults.remove(&Fault::Crash);
        let refusal = self.change(|timeline| match timeline.edit(field, author) {
            Err(Failure::Refused(why)) => Ok(Some(why)),
            other => other.map(|()| None),
        });
        refusal.flatten().inspect(|why| self.notices.fail(Fault::Command, why));
    }

    fn rewrite(&mut self, change: impl FnOnce(&mut Timeline)) {
        change(&mut self.timeline);
        self.notices.faults.remove(&Fault::Crash);
        self.changed();
    }

    fn go_to(&mut self, tick: u32) {
        (self.is_paused, self.replay_inputs) = (true, Box::new(std::iter::empty()));
        self.timeline.seek(tick);
        self.changed();
    }

    /// The text of a replay up to this tick or to a held crash, and whether it ends as the run did.
    pub fn record(&mut self) -> Option<(String, bool)> {
        if self.notices.faults.get(&Fault::Crash).is_some_and(|it| it.ends_with(HELD_CRASH)) {
            return self.attempt(Timeline::record_crash).map(|text| (text, true));
        }
        self.attempt(Timeline::record)
    }

    /// The frames of a GIF that ends at this tick.
    pub fn last_pictures(&mut self) -> Option<Vec<Picture>> {
        let from = self.timeline.tick().saturating_sub(GIF_TICKS);
        self.attempt(|timeline| timeline.pictures_since(from, TICKS_PER_GIF_FRAME))
    }

    fn save_crash(&mut self) -> Result<PathBuf> {
        captures::save(&self.captures, "crash", "replay", self.timeline.record_crash()?.as_bytes())
    }

    pub fn measure(&mut self) {
        let (toolchain, pack) = (self.rebuilder.toolchain.clone(), self.timeline.pack());
        let save = SaveMemory::from_bytes(&self.timeline.save);
        let replay = Replay::from_iter(self.timeline.inputs()).with_save_memory(&save);
        if !self.measuring.is_running() {
            self.measuring.start(move || toolchain.measure(&pack, &replay));
        }
    }
}
