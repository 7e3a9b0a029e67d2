//! A game on this machine, as its own window drives it, and its guests if it is shared.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use destructure_desktop::platform::files;
use destructure_engine::input::Input;
use destructure_pack::platform::importers::assets_read;

use crate::captures;
use crate::command::Command;
use crate::runner::{Runner, Viewed};
use crate::share::Sharing;
use crate::store::Store;
use crate::task::Task;
use crate::view::{Status, View, Wanted};

pub struct Local {
    pub runner: Runner,
    pub sharing: Option<Sharing>,
    /// From when the times in its status count.
    pub started: Instant,
    viewed: Option<Viewed>,
    gif_writer: Task<PathBuf>,
    /// Where the run is written at the end.
    record: Option<PathBuf>,
}

impl Local {
    pub fn new(mut runner: Runner, sharing: Option<Sharing>, record: Option<PathBuf>) -> Self {
        runner.holds_crashes = sharing.is_some();
        Self {
            runner,
            sharing,
            started: Instant::now(),
            viewed: None,
            gif_writer: Task::default(),
            record,
        }
    }

    pub fn poll(&mut self, store: &mut Store) {
        if let Some(sharing) = &mut self.sharing {
            sharing.poll(&mut self.runner, store);
        }
        let boundary = self.sharing.as_ref().map(|sharing| &sharing.boundary);
        self.runner
            .poll(store, |build| boundary.map_or(Ok(()), |it| it.check(&assets_read(build))));
        if let Some(gif) = self.gif_writer.poll() {
            self.runner.notices.report_saved(gif);
        }
    }

    /// Gives the sound.
    pub fn advance(&mut self, ticks: u32, mut buttons: impl FnMut() -> Input) -> Vec<[i8; 2]> {
        let everybodys = || self.sharing.iter_mut().fold(buttons(), |own, it| it.add_buttons(own));
        let sound = self.runner.advance(ticks, everybodys);
        self.sharing.iter_mut().for_each(|sharing| sharing.hear(&sound));
        sound
    }

    /// Guests are given theirs too.
    pub fn view(&mut self, wanted: Wanted, store: &Store) -> Option<View> {
        let view = self.runner.view(wanted, &mut self.viewed);
        self.sharing.iter_mut().for_each(|sharing| sharing.publish(&mut self.runner, store));
        view
    }

    pub fn status(&self) -> Status {
        self.runner.status(None, self.started)
    }

    pub fn run(&mut self, command: Command) {
        let runner = &mut self.runner;
        match command {
            Command::SaveReplay => {
                if let Some((text, is_faithful)) = runner.record() {
                    runner.notices.say_or_fail(captures::save_replay(
                        &runner.captures,
                        &text,
                        is_faithful,
                    ));
                }
            }
            Command::SaveGif => {
                if !self.gif_writer.is_running()
                    && let Some(pictures) = runner.last_pictures()
                {
                    let folder = runner.captures.clone();
                    let write = move || {
                        captures::save(&folder, "clip", "gif", &captures::encode_gif(&pictures)?)
                    };
                    self.gif_writer.start(write);
                }
            }
            Command::Measure => runner.measure(),
            _ => runner.run(command, None),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.gif_writer.wait().transpose()?;
        if let Some(path) = &self.record {
            files::write(path, self.runner.timeline.record()?.0.as_bytes())?;
        }
        Ok(())
    }
}
