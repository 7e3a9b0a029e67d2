mod linked;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use walkdir::WalkDir;

use super::rom::RomArgs;
use crate::target::Built;

pub const MGBA_HELP: &str = cfg_select! {
    windows => "install mGBA from https://mgba.io, or set MGBA to the path of its program",
    target_os = "macos" => "run `brew install mgba`, or set MGBA to the path of its program",
    _ => "install mGBA (Debian and Ubuntu: `sudo apt install mgba-sdl`; elsewhere https://mgba.io), \
        or set MGBA to the path of its program",
};

/// Build the ROM and open it in mGBA, or on linked consoles in one window
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure emu\n  \
    destructure emu cave.tmx --replay run.replay\n  \
    destructure emu --link 2")]
pub struct Emu {
    #[command(flatten)]
    source: RomArgs,
}

impl Emu {
    pub fn run(self) -> Result<()> {
        if let Some(consoles) = self.source.link.consoles() {
            destructure_emulator::check()?;
            return linked::play(&self.write_rom()?, consoles);
        }
        let mgba =
            find_mgba().with_context(|| format!("mGBA was not found\n  help: {MGBA_HELP}"))?;
        let rom = self.write_rom()?;
        let status =
            Command::new(&mgba).arg(rom).status().with_context(|| mgba.display().to_string())?;
        ensure!(
            status.success(),
            "{}: it stopped ({status})\n  help: if the game panicked, its message is above; if there is no \
             display, use `destructure verify`",
            mgba.display()
        );
        Ok(())
    }

    /// Always to the same place, because mGBA keeps the game's save beside the ROM.
    fn write_rom(&self) -> Result<PathBuf> {
        let folder = destructure_system::saves_folder();
        std::fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        self.source.write(|built| folder.join(built.file_name(".gba")), calls_log)
    }
}

/// A game that does not is played as it ships, and is spared a second build.
fn calls_log(built: &Built) -> bool {
    let mut files = WalkDir::new(built.target.project.root().join("src")).into_iter().flatten();
    files.any(|file| std::fs::read_to_string(file.path()).is_ok_and(|it| it.contains("log!")))
}

pub fn find_mgba() -> Option<PathBuf> {
    const USUAL: [&str; 7] = [
        "mgba-qt",
        "mgba",
        "mGBA",
        "/usr/games/mgba-qt",
        "/usr/games/mgba",
        "/Applications/mGBA.app/Contents/MacOS/mGBA",
        r"C:\Program Files\mGBA\mGBA.exe",
    ];
    match std::env::var_os("MGBA") {
        Some(chosen) => which::which(chosen).ok(),
        None => USUAL.into_iter().find_map(|name| which::which(name).ok()),
    }
}
