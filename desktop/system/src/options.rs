//! The options of `destructure play`, which an exported program has too.

use std::path::PathBuf;

use clap::{Args, Parser, value_parser};

use crate::os;

/// How a game is played.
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
    /// Write the last tick's state by field name; the game's own is under "game"
    #[arg(long, value_name = "FILE.json")]
    pub state: Option<PathBuf>,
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
    /// Host a game over the network, and listen on this address only
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub host: Option<String>,
    /// How many play the hosted game, the host included [default: 2]
    #[arg(long, value_name = "N", requires = "host", conflicts_with = "join", value_parser = value_parser!(u8).range(2..=4))]
    pub players: Option<u8>,
    /// Join the game that is hosted at this address
    #[arg(long, value_name = "ADDRESS:PORT", conflicts_with = "host")]
    pub join: Option<String>,
}

/// A game made with Destructure.
#[derive(Parser)]
struct Program {
    #[command(flatten)]
    play: PlayOptions,
}

impl PlayOptions {
    /// Reads an exported program's command line. A wrong one, or `--help`, ends the program.
    pub fn of_program() -> Self {
        os::use_callers_terminal();
        Program::parse().play
    }
}
