//! A game's desktop program. `destructure play` builds it and starts it with these options.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::{Args, Parser};
use destructure_engine::assets::Pack;
use destructure_engine::input::Input;
use destructure_engine::runtime::Game;

use crate::controls::Bindings;
use crate::files::Draft;
use crate::save_file::{self, SaveFile};
use crate::{Picture, Replay, Session, headless, window};

/// How a game is played: what `destructure play` passes on.
#[derive(Args, Clone, Debug, Default)]
pub struct PlayOptions {
    /// Play this replay; in a window, the keyboard takes over when it ends
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Write what is played to this replay file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Run the replay with no window, and print the final checksum
    #[arg(long, requires = "replay")]
    pub headless: bool,
    /// Write every body's rectangle on every tick
    #[arg(long, value_name = "FILE.csv")]
    pub trace: Option<PathBuf>,
    /// Write the last picture
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Keep the game's save in this file, which mGBA reads too [default: the one that `emu` uses]
    #[arg(long, value_name = "FILE.sav", conflicts_with = "replay")]
    pub save: Option<PathBuf>,
    /// Read key bindings from this file [default: destructure/controls.toml in your config folder]
    #[arg(long, value_name = "FILE.toml")]
    pub controls: Option<PathBuf>,
    /// Draw bodies' outlines, overlaps and contacts over the game; in a window, F1 turns it on and off
    #[arg(long)]
    pub debug: bool,
}

impl PlayOptions {
    /// The arguments that give these options.
    pub fn arguments(&self) -> Vec<OsString> {
        let files = [
            ("--replay=", &self.replay),
            ("--record=", &self.record),
            ("--trace=", &self.trace),
            ("--screenshot=", &self.screenshot),
            ("--save=", &self.save),
            ("--controls=", &self.controls),
        ];
        let given = files.into_iter().filter_map(|(flag, path)| {
            Some(OsString::from_iter([flag.as_ref(), path.as_ref()?.as_os_str()]))
        });
        let switches = [("--headless", self.headless), ("--debug", self.debug)];
        given
            .chain(switches.into_iter().filter(|&(_, on)| on).map(|(flag, _)| flag.into()))
            .collect()
    }
}

/// A game made with Destructure.
#[derive(Debug, Parser)]
pub struct Options {
    /// The game's compiled assets
    #[arg(long, hide = true)]
    pack: Option<PathBuf>,
    /// The window's title
    #[arg(long, hide = true)]
    title: Option<String>,
    /// Print each tick's checksum and pixels, in binary, for `destructure verify`
    #[arg(long, hide = true, requires = "replay")]
    stream: bool,
    #[command(flatten)]
    play: PlayOptions,
}

/// What `destructure export` compiles into a program.
pub struct BuiltIn {
    /// For the window.
    pub title: &'static str,
    /// The assets.
    pub pack: &'static [u8],
}

/// Runs a game as its command line asks, and gives the exit status.
pub fn run<G: Game>(built_in: Option<BuiltIn>) -> ExitCode {
    exit_status(run_with::<G>(&Options::parse(), built_in))
}

/// Prints an error, as every command does.
pub fn exit_status(result: Result<()>) -> ExitCode {
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Runs a game with options that were parsed elsewhere.
pub fn run_with<G: Game>(options: &Options, built_in: Option<BuiltIn>) -> Result<()> {
    let pack = match (&options.pack, &built_in) {
        (Some(path), _) => read_pack(path)?,
        (None, Some(built_in)) => Pack::new(destructure_format::leak(built_in.pack))?,
        (None, None) => bail!(
            "this program has no assets in it\n  \
             help: start the game with `destructure play`, or build it with `destructure export`"
        ),
    };
    let title = options.title.as_deref().or(built_in.map(|it| it.title)).unwrap_or("Destructure");
    let mut run = Run::<G>::new(pack, &options.play, title)?;
    run.session.set_debug_view(options.play.debug);
    if options.stream {
        return headless::stream(run);
    }
    let controls = options.play.controls.as_deref();
    let played = catch_unwind(AssertUnwindSafe(|| {
        if options.play.headless {
            // Unused here, but a file that was asked for is checked.
            controls.map(|path| Bindings::open(Some(path))).transpose()?;
            headless::play(&mut run)
        } else {
            window::play(&mut run, title, &Bindings::open(controls)?)
        }
    }));
    match played {
        Ok(result) => result.and_then(|()| run.finish()),
        Err(panic) => {
            // The recording is now the way to meet the panic again.
            run.keep_recording()?;
            resume_unwind(panic)
        }
    }
}

fn read_pack(path: &Path) -> Result<Pack> {
    let open = || anyhow::Ok(Pack::new(destructure_format::leak(&fs::read(path)?))?);
    open().with_context(|| path.display().to_string())
}

/// A session, with the replay that drives it and the files that it writes.
pub(crate) struct Run<'a, G: Game> {
    pub session: Session<G>,
    options: &'a PlayOptions,
    replay: Replay,
    /// The input of a tick that has begun and not ended.
    unfinished: Option<Input>,
    parted: bool,
    has_dropped_sprites: bool,
    recording: Option<(Replay, Draft)>,
    trace: Option<Draft>,
    save_file: Option<SaveFile>,
}

impl<'a, G: Game> Run<'a, G> {
    /// Opens every file first, so that a bad path is refused before anyone has played.
    fn new(pack: Pack, options: &'a PlayOptions, title: &str) -> Result<Self> {
        let replay = options.replay.as_ref().map(Replay::open).transpose()?.unwrap_or_default();
        if let Some(path) = options.replay.as_ref().filter(|_| replay.ticks() == 0) {
            eprintln!(
                "warning: {}: it holds no input\n  help: add a line such as `20 Right+A`",
                path.display()
            );
        }
        // A replay brings its own save, and leaves the player's alone.
        let (save_file, save) = if options.replay.is_some() {
            (None, replay.save())
        } else {
            let path = options.save.clone().unwrap_or_else(|| save_file::for_title(title));
            let (file, save) = SaveFile::open(&path)?;
            (Some(file), save)
        };
        let draft = |path: &Option<PathBuf>| path.as_deref().map(Draft::new).transpose();
        let recording =
            draft(&options.record)?.map(|file| (Replay::recording(&pack).with_save(&save), file));
        let mut trace = draft(&options.trace)?;
        trace.as_mut().map(crate::trace::write_header).transpose()?;
        draft(&options.screenshot)?;
        let session = Session::with_save(pack, save);
        Ok(Self {
            session,
            options,
            replay,
            unfinished: None,
            parted: false,
            has_dropped_sprites: false,
            recording,
            trace,
            save_file,
        })
    }

    /// The replay's input, tick by tick.
    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<G> {
        self.replay.inputs()
    }

    pub fn tick(&mut self, input: Input) -> Result<()> {
        self.unfinished = Some(input);
        self.session.tick(input);
        self.unfinished = None;
        if let Some(file) = &mut self.save_file {
            file.keep(self.session.simulation().save());
        }
        if !self.parted {
            self.warn_if_parted();
        }
        if let Some((recording, _)) = &mut self.recording {
            recording.record(input, self.session.simulation());
        }
        if let Some(trace) = &mut self.trace {
            self.session.inspect(|simulation| crate::trace::write_rows(trace, simulation))?;
        }
        Ok(())
    }

    /// The picture. The first time that it leaves sprites out, it says so.
    pub fn picture(&mut self) -> &Picture {
        self.session.picture();
        let dropped = self.session.dropped();
        if dropped.any() && !std::mem::replace(&mut self.has_dropped_sprites, true) {
            eprintln!(
                "warning: at tick {}, {dropped}\n  \
                 help: the console does the same; draw fewer, or mark what matters as `essential`",
                self.session.simulation().ticks()
            );
        }
        self.session.picture()
    }

    fn warn_if_parted(&mut self) {
        let simulation = self.session.simulation();
        let (Some(tick), Some(path)) = (self.replay.parts_from(simulation), &self.options.replay)
        else {
            return;
        };
        self.parted = true;
        eprintln!(
            "warning: {}: the game parts from this recording at tick {tick}: {}\n  \
             help: if that is intended, record it again with --replay and --record",
            path.display(),
            self.replay.what_changed(&simulation.pack()),
        );
    }

    fn keep_recording(&mut self) -> Result<()> {
        let Some((mut recording, mut file)) = self.recording.take() else { return Ok(()) };
        if let Some(input) = self.unfinished {
            recording.push(input);
        }
        write!(file, "{recording}")?;
        Ok(file.keep()?)
    }

    fn finish(mut self) -> Result<()> {
        let options = self.options;
        let screenshot = options.screenshot.as_ref().map(|path| self.picture().save(path));
        self.keep_recording()?;
        self.trace.map(Draft::keep).transpose()?;
        Ok(screenshot.unwrap_or(Ok(()))?)
    }
}
