//! Compiles a game that has levels in a format of its own.
//!
//! `cargo run --example text_levels -- GAME_FOLDER game.pack`

mod importer;

use std::process::ExitCode;

use destructure_pack::{Compiler, Project, Start};

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let (game, output) =
        arguments.next().zip(arguments.next()).ok_or("give a game's folder and a file to write")?;
    let compiler = Compiler::new().with_importer(importer::TextLevels);
    let build = compiler.build(&Project::open(game)?, &Start::PowerOn)?;
    build.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    print!("{}", build.constants());
    Ok(std::fs::write(output, build.pack)?)
}
