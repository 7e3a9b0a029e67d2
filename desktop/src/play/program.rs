//! Plays a game as a command line asks.

use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Error, Result, bail};
use destructure_engine::assets::Pack;
use destructure_engine::runtime::Game;
use destructure_net::Desync;
use destructure_system::{Bindings, PlayOptions, show_error};

use super::lobby::{Lobby, Role};
use super::playthrough::Playthrough;
use super::{headless, window};
use crate::files;
use crate::remote::{Client, Failure, STACK_BYTES, Server};

/// What `destructure export` compiles into a program.
pub struct BuiltIn {
    /// For the window.
    pub title: &'static str,
    /// The assets.
    pub pack: &'static [u8],
}

/// Is an exported program, and gives its exit status.
pub fn run<G: Game + 'static>(BuiltIn { title, pack }: BuiltIn) -> ExitCode {
    let options = PlayOptions::of_program();
    let run = move || {
        check_files(&options, &[std::env::current_exe()?])?;
        let pack = Pack::new(destructure_format::leak(pack))?;
        play(Client::here(Server::<G>::for_players), pack, title, &options)
    };
    // Only macOS needs its window on the main thread, and only Windows has too little stack there.
    let played = if cfg!(windows) { on_large_stack(run) } else { run() };
    played
        .inspect_err(|error| show_error(title, &format!("{error:#}")))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn on_large_stack(work: impl FnOnce() -> Result<()> + Send + 'static) -> Result<()> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Refuses an output that would replace another, a file that is read, or one of the game's sources.
pub fn check_files(options: &PlayOptions, sources: &[impl AsRef<Path>]) -> io::Result<()> {
    let PlayOptions { replay, record, trace, screenshot, state, audio, save, controls, .. } =
        options;
    let mut taken = files::Taken::by_sources(sources);
    taken.read("--controls", controls.as_deref());
    // A replay may be recorded afresh in its place.
    let is_afresh =
        replay.as_ref().zip(record.as_ref()).is_some_and(|(a, b)| files::are_same(a, b));
    taken.read("--replay", replay.as_deref().filter(|_| !is_afresh));
    let outputs = [
        ("--record", record),
        ("--save", save),
        ("--trace", trace),
        ("--screenshot", screenshot),
        ("--state", state),
        ("--audio", audio),
    ];
    outputs.into_iter().try_for_each(|(flag, path)| taken.write(flag, path.as_deref()))
}

/// Plays a game with these assets, in a window or with none.
pub fn play(game: Client, pack: Pack, title: &str, options: &PlayOptions) -> Result<()> {
    // With no window they are unused, but a file that was asked for is checked.
    let controls = options.controls.as_deref();
    let has_bindings = !options.headless || controls.is_some();
    let bindings = has_bindings.then(|| Bindings::open(controls)).transpose()?;

    let mut game = Playthrough::new(game, pack, options, title)?;
    let lobby = direct_lobby(&mut game, options)?;
    let played = match bindings.filter(|_| !options.headless) {
        Some(bindings) => window::play(&mut game, title, bindings, lobby),
        None => headless::play(&mut game, lobby),
    };
    match played.map_err(Error::downcast::<Desync>) {
        Ok(()) => game.finish(),
        Err(Ok(desync)) => {
            let replay = game.finish_after_desync(desync.tick())?;
            bail!(
                "{desync}\n  help: check that everybody has the same build; this machine's game is \
                 in {}, and another build that plays it says where they part",
                replay.display()
            )
        }
        // The recording is now the way to reproduce the crash.
        Err(Err(error)) if error.is::<Failure>() || game.is_online() => {
            game.keep_recording().and(Err(error))
        }
        Err(Err(error)) => Err(error),
    }
}

/// The lobby that `--host` or `--join` asks for.
fn direct_lobby(game: &mut Playthrough<'_>, options: &PlayOptions) -> Result<Option<Lobby>> {
    let (role, address) = match (&options.host, &options.join) {
        (Some(address), _) => (Role::Host, address),
        (_, Some(address)) => (Role::Guest, address),
        _ => return Ok(None),
    };
    let terms = game.terms(Some(options.players.map_or(2, usize::from)))?;
    Lobby::direct(terms, role, address, Instant::now()).map(Some)
}
