//! One run of a game: the replay that it reads, and the save, recording, trace and sound that it writes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use destructure_console::Outputs;
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::runtime::Game;

use super::options::PlayOptions;
use super::save_file::{self, SaveFile};
use super::trace;
use crate::files::Draft;
use crate::picture::Picture;
use crate::replay::Replay;
use crate::session::Session;
use crate::sound::WavFile;

/// A session, with the replay that drives it and the files that it writes.
pub struct Playthrough<'a, G: Game> {
    pub session: Session<G>,
    options: &'a PlayOptions,
    replay: Replay,
    /// The input of the frame that is running, so that a recording has the one that panicked.
    unfinished: Option<Input>,
    has_diverged: bool,
    has_dropped_sprites: bool,
    has_degraded_sprites: bool,
    recording: Option<(Replay, Draft)>,
    trace: Option<Draft>,
    audio: Option<WavFile>,
    save_file: Option<SaveFile>,
}

impl<'a, G: Game> Playthrough<'a, G> {
    /// Opens every file first, so that a bad path is refused before anyone has played.
    pub fn new(pack: Pack, options: &'a PlayOptions, title: &str) -> Result<Self> {
        let replay = options.replay.as_ref().map(Replay::open).transpose()?.unwrap_or_default();
        if let Some(path) = options.replay.as_ref().filter(|_| replay.ticks() == 0) {
            eprintln!(
                "warning: {}: it holds no input\n  help: add a line such as `20 Right+A`",
                path.display()
            );
        }
        // A replay brings its own save, and leaves the player's alone.
        let (save_file, save) = if options.replay.is_some() {
            (None, replay.save_memory())
        } else {
            let path = options.save.clone().unwrap_or_else(|| save_file::for_title(title));
            let (file, save) = SaveFile::open(&path)?;
            (Some(file), save)
        };
        let draft = |path: &Option<PathBuf>| path.as_deref().map(Draft::new).transpose();
        let recording = draft(&options.record)?
            .map(|file| (Replay::recording(&pack).with_save_memory(&save), file));
        let mut trace = draft(&options.trace)?;
        trace.as_mut().map(trace::write_header).transpose()?;
        let audio =
            options.audio.as_deref().map(|path| WavFile::new(path, replay.ticks())).transpose()?;
        draft(&options.screenshot)?;
        let session = Session::with_save_memory(pack, &save);
        Ok(Self {
            session,
            options,
            replay,
            unfinished: None,
            has_diverged: false,
            has_dropped_sprites: false,
            has_degraded_sprites: false,
            recording,
            trace,
            audio,
            save_file,
        })
    }

    /// The replay's input, tick by tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<G> {
        self.replay.inputs()
    }

    /// Runs one frame, and gives its sound, unless there is nobody to hear it.
    pub fn run_frame(&mut self, input: Input) -> Result<Vec<[i8; 2]>> {
        let (mut sound, save) = (Vec::new(), self.save_file.as_mut().map(|it| it as _));
        let is_heard = !self.options.headless || self.audio.is_some();
        let output = is_heard.then_some(&mut sound as _);
        self.unfinished = Some(input);
        self.session.run_frame(input, Outputs { sound: output, save, video: true });
        self.unfinished = None;
        if !self.has_diverged {
            self.warn_if_diverged();
        }
        if let Some((recording, _)) = &mut self.recording {
            recording.record(input, self.session.simulation());
        }
        if let Some(trace) = &mut self.trace {
            self.session.inspect(|simulation| trace::write_rows(trace, simulation))?;
        }
        if let Some(audio) = &mut self.audio {
            audio.write(&sound)?;
        }
        Ok(sound)
    }

    /// The picture.
    pub fn picture(&mut self) -> &Picture {
        self.session.picture();
        self.warn_of_sprites();
        self.session.picture()
    }

    /// Warns the first time that a frame has left sprites out, and the first that it has degraded any.
    pub fn warn_of_sprites(&mut self) {
        let dropped = self.session.console().renderer().dropped();
        let is_new = |is_so: bool, was_so: &mut bool| is_so && !std::mem::replace(was_so, true);
        if is_new(dropped.any(), &mut self.has_dropped_sprites)
            | is_new(dropped.degraded > 0, &mut self.has_degraded_sprites)
        {
            eprintln!(
                "warning: at tick {}, {dropped}\n  \
                 help: the console does the same; draw fewer or smaller, or mark what matters as \
                 `essential`",
                self.session.simulation().ticks()
            );
        }
    }

    fn warn_if_diverged(&mut self) {
        let simulation = self.session.simulation();
        let (Some(tick), Some(path)) = (self.replay.divergence(simulation), &self.options.replay)
        else {
            return;
        };
        self.has_diverged = true;
        let (path, reason) = (path.display(), self.replay.what_changed(&simulation.pack()));
        // A new layout of the state changes every checksum, even if the game plays as it did.
        if tick == 1 {
            eprintln!(
                "warning: {path}: its checksums differ from tick 1 on: {reason}\n  \
                 help: all of its input still plays, but they cannot show whether the game does \
                 what it did; to renew them, record it again with --replay and --record"
            );
        } else {
            eprintln!(
                "warning: {path}: the game parts from this recording at tick {tick}: {reason}\n  \
                 help: if that is intended, record it again with --replay and --record"
            );
        }
    }

    pub fn keep_recording(&mut self) -> Result<()> {
        let Some((mut recording, mut file)) = self.recording.take() else { return Ok(()) };
        if let Some(input) = self.unfinished {
            recording.push(input);
        }
        write!(file, "{recording}")?;
        Ok(file.keep()?)
    }

    /// Writes the screenshot, the recording, the trace and the sound.
    pub fn finish(mut self) -> Result<()> {
        let options = self.options;
        let screenshot = options.screenshot.as_ref().map(|path| self.picture().save(path));
        self.keep_recording()?;
        self.trace.map(Draft::keep).transpose()?;
        self.audio.map(WavFile::keep).transpose()?;
        Ok(screenshot.unwrap_or(Ok(()))?)
    }
}
