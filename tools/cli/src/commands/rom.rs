use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use destructure_desktop::Replay;
use destructure_desktop::platform::files::Draft;
use destructure_desktop::platform::replay_for_rom;
use destructure_rom::Memory;
use destructure_rom::cargo::WITH_LOG;

use super::say;
use crate::fit::{self, Capacity};
use crate::link::LinkArgs;
use crate::target::{Built, TargetArgs, spare_inputs};

/// Build a ROM, ready for a flash cart
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure rom\n  \
    destructure rom --fit 4MB\n  \
    destructure rom world.ldtk --level Cave -o cave.gba")]
pub struct Rom {
    #[command(flatten)]
    source: RomArgs,
    /// Where to write it [default: the target's name, with .gba]
    #[arg(short, long, value_name = "FILE.gba")]
    output: Option<PathBuf>,
}

#[derive(Args)]
pub struct RomArgs {
    #[command(flatten)]
    target: TargetArgs,
    /// Make the ROM play this input, and then show its last picture and, in turn, whether it matched the desktop
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Take the best tier of assets that fits a cartridge of this size, as in 4MB, 512KB or 32Mbit
    #[arg(long, value_name = "SIZE", conflicts_with = "tier")]
    fit: Option<Capacity>,
    /// Keep the game's `log!` lines, for mGBA's log
    #[arg(long)]
    log: bool,
    #[command(flatten)]
    pub link: LinkArgs,
}

impl Rom {
    pub fn run(self) -> Result<()> {
        let place = |built: &Built| self.output.clone().unwrap_or_else(|| built.file_name(".gba"));
        self.source.write(place, |_| false).map(drop)
    }
}

impl RomArgs {
    /// Builds the ROM, writes it where `place` says, and gives that place. `wants_log` stands for `--log`.
    pub fn write(
        &self,
        place: impl FnOnce(&Built) -> PathBuf,
        wants_log: fn(&Built) -> bool,
    ) -> Result<PathBuf> {
        let replay = self.replay.as_deref().map(|it| self.link.open_replay(it)).transpose()?;
        let mut built = match self.fit {
            Some(_) => fit::build(&self.target, replay.as_ref())?,
            None => self.target.build(replay.as_ref())?,
        };
        let path = place(&built);
        spare_inputs(&built.build, &[("--replay", &self.replay)], &path)?;
        let mut file = Draft::new(&path)?;

        let program = match self.log || wants_log(&built) {
            true => built.program_with([WITH_LOG])?,
            false => built.program()?,
        };
        let program = self.link.check(&built, program)?;
        let runs = replay.as_ref().map(replay_for_rom);
        let save = replay.as_ref().map(Replay::save_memory).unwrap_or_default();
        let fill = |built: &Built| {
            let mut cartridge = built.cartridge(runs.as_deref(), &save);
            cartridge.linked = self.link.consoles();
            cartridge.final_checksum =
                replay.as_ref().and_then(|it| built.checksum_for_verdict(it));
            cartridge.fill(&program)
        };
        let rom = match self.fit {
            Some(capacity) => fit::best_rom(&mut built, capacity, fill),
            None => fill(&built),
        };
        let rom = rom.with_context(|| built.target.given.display().to_string())?;
        file.write_all(&rom.bytes)?;
        file.keep()?;
        say!(
            "{}: {} KB, of which {} KB are assets",
            path.display(),
            rom.bytes.len() / 1024,
            built.build.pack.len() / 1024
        );
        if let Some(capacity) = self.fit {
            say!("the {} tier fits {capacity}", built.target.tier);
        }
        say!("{}", Memory::of(&program)?);
        Ok(path)
    }
}
