//! The `destructure` command.

mod commands;
mod engine;
mod progress;
mod target;

use std::process::ExitCode;

use clap::Parser;

use commands::{check, doctor, emu, play, profile, render, rom, verify};

/// Play a level or a game on the desktop, and build it into a Game Boy Advance ROM.
#[derive(Parser)]
#[command(name = "destructure", version)]
enum Command {
    Play(play::Play),
    Rom(rom::Rom),
    Emu(emu::Emu),
    Verify(verify::Verify),
    Check(check::Check),
    Render(render::Render),
    Profile(profile::Profile),
    Doctor(doctor::Doctor),
    /// Be the built-in Foundry, for the workbench
    #[command(hide = true)]
    Serve,
}

fn main() -> ExitCode {
    destructure_desktop::runner::exit_status(match Command::parse() {
        Command::Play(command) => command.run(),
        Command::Rom(command) => command.run(),
        Command::Emu(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Profile(command) => command.run(),
        Command::Doctor(command) => command.run(),
        Command::Serve => return destructure_desktop::remote::serve::<foundry::Foundry>(),
    })
}
