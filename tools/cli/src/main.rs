//! The `destructure` command.

#![deny(clippy::print_stderr, clippy::print_stdout)]

mod commands;
mod engine;
mod fit;
mod importers;
mod link;
mod progress;
mod target;
mod tiled;
mod tune;
mod twin;

use std::process::ExitCode;

use clap::Parser;
use destructure_desktop::platform;
use destructure_format::report;

use commands::{
    check, completions, dist, doctor, emu, export, join, new, play, profile, render, rom, verify,
};

const EXAMPLES: &str = "Examples:
  destructure play my-map.tmx    Play a map that you have, with no code
  destructure rom my-map.tmx     Build it into my-map.gba
  destructure new my-game        Start a game of your own";

/// Play a level or a game on the desktop, and build it into a Game Boy Advance ROM.
#[derive(Parser)]
#[command(name = "destructure", version, after_help = EXAMPLES)]
enum Command {
    New(new::New),
    Play(Box<play::Play>),
    Join(join::Join),
    Rom(rom::Rom),
    Emu(emu::Emu),
    Export(export::Export),
    Verify(verify::Verify),
    Check(check::Check),
    Render(render::Render),
    Profile(profile::Profile),
    Doctor(doctor::Doctor),
    Completions(completions::Completions),
    #[command(hide = true)]
    Dist(dist::Dist),
    /// Be the built-in Foundry, for the workbench
    #[command(hide = true)]
    Serve,
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::New(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Join(command) => command.run(),
        Command::Rom(command) => command.run(),
        Command::Emu(command) => command.run(),
        Command::Export(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Profile(command) => command.run(),
        Command::Doctor(command) => command.run(),
        Command::Completions(command) => command.run(),
        Command::Dist(command) => command.run(),
        Command::Serve => {
            return platform::remote::serve::<foundry::Foundry>();
        }
    };
    done.inspect_err(|error| report!("error: {error:#}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
