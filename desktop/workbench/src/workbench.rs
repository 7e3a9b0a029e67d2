//! All that the panels see and change, with no window. The game runs here, or on a team-mate's machine.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use destructure_desktop::Replay;
use destructure_desktop::platform::files;
use destructure_desktop::platform::remote::{self, InspectOptions, Inspection, Line, Program};
use destructure_engine::input::Input;
use destructure_pack::Build;
use destructure_pack::platform::survey::Subject;
use destructure_system::Speaker;

use crate::captures::next_path;
use crate::command::Command;
use crate::local::Local;
use crate::notices::{Fault, Notices};
use crate::rebuild::{Rebuilder, Toolchain};
use crate::runner::Runner;
use crate::share::{Join, Remote, Share, Sharing, Team};
use crate::store::Store;
use crate::time::Trails;
use crate::view::{Builds, Status, View, Wanted};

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
    /// Where team-mates can join, if they can.
    pub share: Option<Share>,
}

pub struct Workbench {
    pub status: Status,
    pub store: Store,
    /// What the panels want to see of the game, and what they were last given.
    pub inspect_options: InspectOptions,
    pub inspection: Inspection,
    /// Counts inspections, so that a panel knows when to remake a texture.
    pub inspection_count: u64,
    pub trails: Trails,
    /// The watched field after each of the last ticks, up to this one, while the state is inspected.
    pub samples: Vec<Option<f64>>,
    /// The lines around this tick, while the log is inspected.
    pub log: Vec<Line>,
    pub closing: Closing,
    game: Game,
    /// Opened when there is first something to hear.
    speaker: Option<Speaker>,
    captures: PathBuf,
}

enum Game {
    Local(Box<Local>),
    Remote(Box<Remote>),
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
        let Setup { toolchain, build, program, assets, package, captures, replay, record, .. } =
            setup;
        // So that a bad path is refused before anyone has played.
        record.as_deref().map(files::Draft::new).transpose()?;
        let rebuilder = Rebuilder::new(toolchain, build.inputs.clone(), assets, package)?;
        let (runner, inspection) =
            Runner::start(program, &build, rebuilder, replay, captures.clone())?;
        let local = Local::new(runner, setup.share.map(Sharing::new), record);
        let status = local.status();
        Ok(Self::on(Game::Local(local.into()), status, inspection, Store::default(), captures))
    }

    /// Also gives the game's name.
    pub fn join(join: Join) -> Result<(Self, String)> {
        let (mut store, captures) = (Store::default(), join.captures.clone());
        let mut remote = Remote::join(join, &mut store)?;
        let first = remote.status.take().zip(remote.view.take().and_then(|it| it.inspection));
        let ((status, inspection), name) =
            (first.context("no picture came")?, remote.game().to_owned());
        Ok((Self::on(Game::Remote(remote.into()), status, inspection, store, captures), name))
    }

    fn on(
        game: Game,
        status: Status,
        inspection: Inspection,
        store: Store,
        captures: PathBuf,
    ) -> Self {
        Self {
            status,
            store,
            inspect_options: InspectOptions::default(),
            inspection,
            inspection_count: 0,
            trails: Trails::default(),
            samples: Vec::new(),
            log: Vec::new(),
            closing: Closing::No,
            game,
            speaker: None,
            captures,
        }
    }

    pub fn notices(&mut self) -> &mut Notices {
        match &mut self.game {
            Game::Local(local) => &mut local.runner.notices,
            Game::Remote(remote) => &mut remote.notices,
        }
    }

    pub fn builds(&self) -> &Builds {
        self.game.builds()
    }

    /// Who else is there, if it is shared.
    pub fn team(&self) -> Option<Team> {
        match &self.game {
            Game::Local(local) => local.sharing.as_ref().map(Sharing::team),
            Game::Remote(remote) => Some(remote.team()),
        }
    }

    /// Takes in whatever has ended in the background, or has come from another machine.
    pub fn poll(&mut self) {
        match &mut self.game {
            Game::Local(local) => local.poll(&mut self.store),
            Game::Remote(remote) => remote.poll(&mut self.store),
        }
    }

    /// Lets this many ticks of real time pass. `buttons` gives those of each tick that is played.
    pub fn advance(&mut self, ticks: u32, mut buttons: impl FnMut() -> Input) {
        let sound = match &mut self.game {
            Game::Local(_) if self.closing != Closing::No => return,
            Game::Local(local) => local.advance(ticks, buttons),
            Game::Remote(remote) => {
                remote.hold(buttons());
                std::mem::take(&mut remote.sound)
            }
        };
        if !sound.is_empty() {
            self.speaker.get_or_insert_with(Speaker::open).play(&sound);
        }
    }

    /// Brings what the panels read up to date, and says whether it was not.
    pub fn refresh(&mut self, wants_trails: bool) -> bool {
        let wanted = Wanted { inspect: self.inspect_options, trails: wants_trails };
        let (view, status) = match &mut self.game {
            Game::Local(local) => (local.view(wanted, &self.store), Some(local.status())),
            Game::Remote(remote) => {
                remote.want(wanted);
                (remote.view.take(), remote.status.take())
            }
        };
        let has_new_status =
            status.is_some_and(|it| std::mem::replace(&mut self.status, it) != self.status);
        let Some(View { inspection, trails, samples, log }) = view else { return has_new_status };
        (self.trails, self.samples, self.log) = (trails, samples, log);
        if let Some(inspection) = inspection {
            (self.inspection, self.inspection_count) = (inspection, self.inspection_count + 1);
        }
        true
    }

    /// Call it once what [`refresh`](Self::refresh) fetched is on the screen.
    pub fn shown(&mut self) {
        if let Game::Local(local) = &mut self.game {
            local.runner.shown();
        }
    }

    pub fn finish(mut self) -> Result<()> {
        match self.game {
            Game::Local(local) => local.finish(),
            Game::Remote(remote) => remote.finish(&mut self.store),
        }
    }

    /// Carries out a command.
    pub fn run(&mut self, command: Command) {
        // A guest's edits are in the host's store, which also saves them.
        let has_host = matches!(&self.game, Game::Remote(remote) if remote.is_connected());
        match command {
            Command::Undo if self.edits_next()[0].is_none() => self.store.undo(),
            Command::Redo if self.edits_next()[1].is_none() => self.store.redo(),
            Command::Save if !has_host => self.save(),
            Command::SaveScreenshot => {
                let path = next_path(&self.captures, "screenshot", "png");
                let saved =
                    path.and_then(|it| Ok(self.inspection.picture().save(&it).map(|()| it)?));
                self.notices().report_saved(saved);
            }
            Command::Close if has_host || self.store.unsaved().is_empty() => {
                self.closing = Closing::Now
            }
            Command::Close => self.closing = Closing::Asking,
            _ => match &mut self.game {
                Game::Local(local) => {
                    local.run(command);
                    self.status = local.status();
                }
                Game::Remote(remote) => remote.run(&command),
            },
        }
    }

    /// The field that undo would change, and that redo would, unless a file's edit is later.
    fn edits_next(&self) -> [Option<&remote::Path>; 2] {
        let start = match &self.game {
            Game::Local(local) => local.started,
            Game::Remote(remote) if remote.is_connected() => remote.connected_at,
            Game::Remote(_) => return [None; 2],
        };
        let files = self.store.step_times();
        [0, 1].map(|way| {
            let (path, micros) = self.status.next_edits[way].as_ref()?;
            (start.checked_add(Duration::from_micros(*micros)) > files[way]).then_some(path)
        })
    }

    /// What undo would take back, and what redo would do again.
    pub fn next_steps(&self) -> [Option<String>; 2] {
        let (edits, files) = (self.edits_next(), [self.store.next_undo(), self.store.next_redo()]);
        [0, 1].map(|way| edits[way].map(|path| format!("`{path}`")).or(files[way].map(Into::into)))
    }

    /// Says in the project file what something in the levels is or, given `None`, leaves it to be guessed.
    pub fn correct(&mut self, subject: Subject, key: &str, meaning: Option<&str>) {
        let written = self.game.builds().guesses.correct(&mut self.store, subject, key, meaning);
        self.notices().report_saved(written);
    }

    fn save(&mut self) {
        match self.store.save() {
            Ok(paths) => paths.into_iter().for_each(|path| self.notices().report_saved(Ok(path))),
            Err(error) => self.notices().fail(Fault::Command, error),
        }
    }
}

impl Game {
    fn builds(&self) -> &Builds {
        match self {
            Self::Local(local) => &local.runner.builds,
            Self::Remote(remote) => &remote.builds,
        }
    }
}
