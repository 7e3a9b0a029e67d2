//! What a key or a button asks of the workbench.

use std::path::PathBuf;

use anyhow::Result;
use destructure_desktop::{Replay, files};
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;
use destructure_engine::save::Save;

use super::{Closing, Workbench};
use crate::captures::{self, GIF_TICKS, TICKS_A_FRAME, next_path};
use crate::notices::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    PauseOrResume,
    /// Goes this many ticks along the timeline. At its end, one forward plays a new tick.
    Step(i32),
    GoTo(u32),
    SlowDown,
    Restart,
    /// Makes the history from this tick on what the same input does with the newest assets.
    ReplayFrom(u32),
    Move(BodyId, Vec2),
    SaveReplay,
    SaveScreenshot,
    SaveGif,
    Measure,
    Undo,
    Redo,
    Save,
    Close,
}

impl Workbench {
    pub fn run(&mut self, command: Command) {
        let tick = self.timeline.tick();
        match command {
            Command::PauseOrResume => self.is_paused = !self.is_paused,
            Command::Step(1) if tick == *self.timeline.span().end() => {
                self.is_paused = true;
                let input = self.script.next().unwrap_or(self.held);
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
            Command::SaveReplay => self.save_replay(),
            Command::SaveScreenshot => {
                let path = next_path(&self.captures, "screenshot", "png");
                self.report_saved(
                    path.and_then(|it| Ok(self.sight.picture().save(&it).map(|()| it)?)),
                );
            }
            Command::SaveGif => self.save_gif(),
            Command::Measure => self.measure(),
            Command::Undo => self.store.undo(),
            Command::Redo => self.store.redo(),
            Command::Save => self.save(),
            Command::Close if self.store.unsaved().is_empty() => self.closing = Closing::Now,
            Command::Close => self.closing = Closing::Asking,
        }
    }

    fn go_to(&mut self, tick: u32) {
        (self.is_paused, self.script) = (true, Box::new(std::iter::empty()));
        self.timeline.seek(tick);
        self.changed();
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
                "Saved {}. It holds buttons, not reloads or drags, so it ends in another state",
                path.display()
            )),
            _ => self.report_saved(saved),
        }
    }

    pub(super) fn save_crash(&mut self) -> Result<PathBuf> {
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
        if self.filming.is_running() {
            return;
        }
        let Some(pictures) = self.attempt(|it| it.film(from, TICKS_A_FRAME)) else { return };
        let folder = self.captures.clone();
        self.filming.start(move || {
            let path = next_path(&folder, "clip", "gif")?;
            captures::write_gif(&path, &pictures)?;
            Ok(path)
        });
    }

    fn measure(&mut self) {
        let (toolchain, pack) = (self.builds.toolchain.clone(), self.timeline.pack());
        let save = Save::from_bytes(&self.timeline.save);
        let replay = Replay::from_iter(self.timeline.inputs()).with_save(&save);
        if !self.measuring.is_running() {
            self.measuring.start(move || toolchain.measure(&pack, &replay));
        }
    }

    pub(super) fn report_saved(&mut self, path: Result<PathBuf>) {
        if let Some(path) = self.notices.check(Fault::Command, path) {
            self.notices.say(format!("Saved {}", path.display()));
        }
    }
}
