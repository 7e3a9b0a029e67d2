//! The workbench without its window: the running game, the builds and the documents.

mod commands;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::remote::{Lens, Sight};
use destructure_desktop::{Replay, files};
use destructure_engine::input::Input;

pub use commands::Command;

use crate::Setup;
use crate::builds::{Builds, Built};
use crate::notices::{Fault, Notices};
use crate::runner::{Failure, Runner};
use crate::store::Store;
use crate::task::Task;
use crate::time::{self, Return, Timeline, Trails};

pub struct Workbench {
    pub timeline: Timeline,
    pub store: Store,
    pub builds: Builds,
    pub notices: Notices,
    pub is_paused: bool,
    /// A tick is played for every so many that are due.
    pub slowdown: u32,
    /// What the panels want to see of the game, and what they were last given.
    pub lens: Lens,
    pub sight: Sight,
    /// Differs whenever `sight` does.
    pub sightings: u64,
    pub trails: Trails,
    /// The console's cycles for each tick, from the last measurement.
    pub cycles: Vec<u32>,
    pub measuring: Task<Vec<u32>>,
    pub closing: Closing,
    filming: Task<PathBuf>,
    captures: PathBuf,
    record: Option<PathBuf>,
    /// What is left of `--replay`.
    script: Box<dyn Iterator<Item = Input>>,
    ticks_due: u32,
    /// The buttons that are down.
    held: Input,
    /// What `sight` was taken through. `None` once the game has changed.
    seen_through: Option<Lens>,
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
        let mut timeline =
            Timeline::new(Runner::new(setup.program), &setup.build.pack, time::BUDGET);
        timeline.save = setup.replay.save().bytes().to_vec();
        let warnings = setup.build.warnings.iter().map(ToString::to_string).collect();
        Ok(Self {
            sight: timeline.look(Lens::default())?,
            timeline,
            store: Store::default(),
            builds: Builds::new(setup.toolchain, setup.build.inputs, setup.assets, setup.package)?,
            notices: Notices { warnings, ..Notices::default() },
            is_paused: false,
            slowdown: 1,
            lens: Lens::default(),
            sightings: 0,
            trails: Trails::default(),
            cycles: Vec::new(),
            measuring: Task::default(),
            closing: Closing::No,
            filming: Task::default(),
            captures: setup.captures,
            record: setup.record,
            script: Box::new(setup.replay.inputs()),
            ticks_due: 0,
            held: Input::default(),
            seen_through: None,
            are_trails_stale: true,
            saved_at: None,
        })
    }

    /// Takes in whatever has ended in the background.
    pub fn poll(&mut self) {
        match self.builds.poll(&mut self.store) {
            Some(Built::Assets(build, saved_at)) => {
                let Some(build) = self.notices.check(Fault::Assets, build) else { return };
                self.notices.set_warnings(&build.warnings);
                if self.timeline.set_pack(&build.pack) {
                    self.saved_at = saved_at;
                    self.changed();
                }
            }
            Some(Built::Code(program)) => {
                let Some(program) = self.notices.check(Fault::Code, program) else { return };
                self.notices.faults.remove(&Fault::Crash);
                self.take_code(Runner::new(program));
            }
            None => {}
        }
        if let Some(cycles) = self.measuring.poll() {
            self.cycles = self.notices.check(Fault::Command, cycles).unwrap_or_default();
        }
        if let Some(film) = self.filming.poll() {
            self.report_saved(film);
        }
    }

    fn take_code(&mut self, runner: Runner) {
        let how = match self.change(|timeline| timeline.set_runner(runner)) {
            Some(Return::ByReplay) => "by replaying the input",
            Some(Return::BySnapshot) => "from a snapshot, as the input no longer leads there",
            Some(Return::Elsewhere) => "by replaying the input, which now leads elsewhere",
            None => return,
        };
        self.notices.say(format!("Rebuilt, and back at tick {} {how}", self.timeline.tick()));
    }

    /// Lets this many ticks of real time pass. `buttons` gives those of each tick that is played.
    pub fn pass(&mut self, ticks: u32, mut buttons: impl FnMut() -> Input) {
        if self.is_paused || self.closing != Closing::No {
            self.held = buttons();
            return;
        }
        self.ticks_due += ticks;
        let mut next = || {
            self.held = buttons();
            self.script.next().unwrap_or(self.held)
        };
        let inputs: Vec<_> = (0..self.ticks_due / self.slowdown).map(|_| next()).collect();
        self.ticks_due %= self.slowdown;
        self.play(&inputs, self.slowdown == 1);
    }

    fn play(&mut self, inputs: &[Input], aloud: bool) {
        if self.timeline.tick() + inputs.len() as u32 > Replay::MAX_TICKS {
            self.is_paused = true;
            self.notices.fail(Fault::Command, "this run is as long as a replay can be: restart it");
        } else if !inputs.is_empty() && self.change(|it| it.play(inputs, aloud)).is_some() {
            self.notices.faults.remove(&Fault::Crash);
        }
    }

    /// Brings `sight` and `trails` up to date, and says whether they were not.
    pub fn look(&mut self, wants_trails: bool) -> bool {
        let redraws = wants_trails && self.is_paused && std::mem::take(&mut self.are_trails_stale);
        if redraws && !self.notices.faults.contains_key(&Fault::Crash) {
            self.trails = self.attempt(Timeline::trails).unwrap_or_default();
        } else if self.are_trails_stale {
            self.trails = Trails::default();
        }
        let lens = self.lens;
        let is_stale = self.seen_through.replace(lens) != Some(lens);
        if is_stale && let Some(sight) = self.attempt(|timeline| timeline.look(lens)) {
            (self.sight, self.sightings) = (sight, self.sightings + 1);
        }
        is_stale || redraws
    }

    /// Call it once what [`look`](Self::look) saw is on the screen.
    pub fn shown(&mut self) {
        if let Some(saved_at) = self.saved_at.take() {
            self.notices.say(format!("Reloaded in {} ms", saved_at.elapsed().as_millis()));
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.filming.wait().transpose()?;
        if let Some(path) = &self.record {
            files::write(path, self.timeline.record()?.0.as_bytes())?;
        }
        Ok(())
    }

    fn changed(&mut self) {
        (self.seen_through, self.are_trails_stale) = (None, true);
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
        (self.is_paused, self.script) = (true, Box::new(std::iter::empty()));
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
}
