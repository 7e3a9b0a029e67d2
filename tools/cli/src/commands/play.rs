use anyhow::Result;
use clap::Args;
use destructure_desktop::platform::files::Taken;
use destructure_desktop::{Replay, platform};
use destructure_system::{PlayOptions, saves_folder};

use crate::target::TargetArgs;

/// Play on the desktop
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure play\n  \
    destructure play cave.tmx --watch\n  \
    destructure play --watch --share 192.168.1.20:7421\n  \
    destructure play caves.world --level lake\n  \
    destructure play --host 192.168.1.20:7420 --players 3\n  \
    destructure play --join 192.168.1.20:7420\n  \
    destructure play --record run.replay\n  \
    destructure play --headless --replay run.replay --screenshot end.png")]
pub struct Play {
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    options: PlayOptions,
    /// Open the workbench: reload what is saved, edit while it runs, and rewind
    #[arg(long, conflicts_with_all = ["headless", "trace", "screenshot", "state", "save", "debug", "host", "join", "players"])]
    watch: bool,
    /// Let a team-mate join the workbench, and print the invitation [default: this machine only]
    #[arg(long, value_name = "ADDRESS:PORT", requires = "watch", num_args = 0..=1, default_missing_value = super::share::THIS_MACHINE)]
    share: Option<String>,
}

impl Play {
    pub fn run(mut self) -> Result<()> {
        let replay = self.options.replay.as_ref().map(Replay::open).transpose()?;
        let built = self.target.build(replay.as_ref())?;
        platform::check_files(&self.options, &built.build.inputs)?;
        if self.watch {
            // The workbench records only up to the tick that it is at, so it cannot renew a replay.
            let mut taken = Taken::default();
            taken.read("--replay", self.options.replay.as_deref());
            taken.write("--record", self.options.record.as_deref())?;
            let (replay, share) = (replay.unwrap_or_default(), self.share.as_deref());
            return super::watch::open(built, replay, &self.options, share);
        }
        if replay.is_none() {
            self.options.save.get_or_insert_with(|| saves_folder().join(built.file_name(".sav")));
        }
        platform::play(built.game()?, built.build.open()?, &built.title, &self.options)
    }
}
