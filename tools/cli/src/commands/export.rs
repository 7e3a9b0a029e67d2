use std::env::consts::{EXE_SUFFIX, OS};
use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use destructure_desktop::platform::files::Draft;

use super::say;
use crate::target::{TargetArgs, spare_inputs};

/// Build a desktop program with its assets inside, to hand to players
#[derive(Args)]
#[command(after_help = "Examples:\n  destructure export\n  destructure export cave.tmx -o cave")]
pub struct Export {
    #[command(flatten)]
    target: TargetArgs,
    /// Where to write it [default: the target's name and this system's, as in game-linux]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let built = self.target.build(None)?;
        let path = self.output.unwrap_or_else(|| built.file_name(&format!("-{OS}{EXE_SUFFIX}")));
        spare_inputs(&built.build, &path)?;
        let mut file = Draft::new(&path)?;

        let pack = built.pack_file()?;
        let program = built.target.package().build_for_players(pack.path(), &built.title)?;
        let bytes = std::io::copy(&mut File::open(&program)?, &mut file)?;
        file.keep()?;
        if path.is_file() {
            std::fs::set_permissions(&path, program.metadata()?.permissions())?;
        }
        say!("{}: {} KB, and needs no other file", path.display(), bytes / 1024);
        Ok(())
    }
}
