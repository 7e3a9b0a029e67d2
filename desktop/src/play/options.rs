//! The command line of a game's program. `destructure play` builds it and passes these on.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser};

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
    /// Write the run's sound
    #[arg(long, value_name = "FILE.wav", requires = "headless")]
    pub audio: Option<PathBuf>,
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
            ("--audio=", &self.audio),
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
pub struct ProgramOptions {
    /// The game's compiled assets
    #[arg(long, hide = true)]
    pub(super) pack: Option<PathBuf>,
    /// The window's title
    #[arg(long, hide = true)]
    pub(super) title: Option<String>,
    /// Print each tick's checksum, pixels and sound, in binary, for `destructure verify`
    #[arg(long, hide = true, requires = "replay")]
    pub(super) stream: bool,
    #[command(flatten)]
    pub(super) play: PlayOptions,
}
