//! Starts a game as its command line asks: loads the pack, and picks the window or headless play.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use destructure_engine::assets::Pack;
use destructure_engine::runtime::Game;

use super::options::ProgramOptions;
use super::playthrough::Playthrough;
use super::{headless, window};
use crate::controls::Bindings;
use crate::fit::warn_if_too_large;
use crate::unspawned::warn_of_unspawned;

/// What `destructure export` compiles into a program.
pub struct BuiltIn {
    /// For the window.
    pub title: &'static str,
    /// The assets.
    pub pack: &'static [u8],
}

/// Runs a game as its command line asks, and gives the exit status.
pub fn run<G: Game>(built_in: Option<BuiltIn>) -> ExitCode {
    exit_status(run_with::<G>(&ProgramOptions::parse(), built_in))
}

/// Prints an error, as every command does.
pub fn exit_status(result: Result<()>) -> ExitCode {
    result
        .inspect_err(|error| eprintln!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Runs a game with options that were parsed elsewhere.
pub fn run_with<G: Game>(options: &ProgramOptions, built_in: Option<BuiltIn>) -> Result<()> {
    let pack = match (&options.pack, &built_in) {
        (Some(path), _) => read_pack(path)?,
        (None, Some(built_in)) => Pack::new(destructure_format::leak(built_in.pack))?,
        (None, None) => bail!(
            "this program has no assets in it\n  \
             help: start the game with `destructure play`, or build it with `destructure export`"
        ),
    };
    if built_in.is_none() {
        warn_if_too_large::<G>();
        warn_of_unspawned::<G>(&pack);
    }
    let title = options.title.as_deref().or(built_in.map(|it| it.title)).unwrap_or("Destructure");
    let mut game = Playthrough::<G>::new(pack, &options.play, title)?;
    game.session.set_debug_view(options.play.debug);
    if options.stream {
        return headless::stream(game);
    }
    let controls = options.play.controls.as_deref();
    let played = catch_unwind(AssertUnwindSafe(|| {
        if options.play.headless {
            // Unused here, but a file that was asked for is checked.
            controls.map(|path| Bindings::open(Some(path))).transpose()?;
            headless::play(&mut game)
        } else {
            window::play(&mut game, title, &Bindings::open(controls)?)
        }
    }));
    match played {
        Ok(result) => result.and_then(|()| game.finish()),
        Err(panic) => {
            // The recording is now the way to reproduce the panic.
            game.keep_recording()?;
            resume_unwind(panic)
        }
    }
}

fn read_pack(path: &Path) -> Result<Pack> {
    let open = || anyhow::Ok(Pack::new(destructure_format::leak(&fs::read(path)?))?);
    open().with_context(|| path.display().to_string())
}
