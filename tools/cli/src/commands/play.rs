use anyhow::{Result, bail};
use clap::{Args, Parser};
use destructure_desktop::Replay;
use destructure_desktop::platform::{self, PlayOptions, ProgramOptions};
use foundry::Foundry;

use crate::target::{TargetArgs, spare_inputs};

/// Play on the desktop
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure play\n  \
    destructure play cave.tmx --watch\n  \
    destructure play caves.world --level lake\n  \
    destructure play --record run.replay\n  \
    destructure play --headless --replay run.replay --screenshot end.png")]
pub struct Play {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    options: PlayOptions,
    /// Open the workbench: reload what is saved, edit while it runs, and rewind
    #[arg(long, conflicts_with_all = ["headless", "trace", "screenshot", "save", "debug"])]
    watch: bool,
}

impl Play {
    pub fn run(mut self) -> Result<()> {
        let replay = self.options.replay.as_ref().map(Replay::open).transpose()?;
        let built = self.target.build(replay.as_ref())?;
        let PlayOptions { record, trace, screenshot, save, .. } = &self.options;
        for output in [record, trace, screenshot, save].into_iter().flatten() {
            spare_inputs(&built.build, output)?;
        }
        if self.watch {
            return super::watch::open(built, replay.unwrap_or_default(), &self.options);
        }
        if replay.is_none() {
            let name = built.file_name(".sav");
            self.options.save.get_or_insert_with(|| platform::saves_folder().join(name));
        }
        let (pack_file, arguments) = built.runner_arguments()?;
        let arguments = arguments.into_iter().chain(self.options.arguments());

        if built.is_built_in() {
            let options =
                ProgramOptions::parse_from(["foundry".into()].into_iter().chain(arguments));
            return platform::run_with::<Foundry>(&options, None);
        }
        let status = built.runner()?.args(arguments).status()?;
        drop(pack_file);
        match status.code() {
            Some(0) => Ok(()),
            // The runner has said why.
            Some(1) => std::process::exit(1),
            _ => bail!("{}: the game stopped ({status})", built.target.given.display()),
        }
    }
}
