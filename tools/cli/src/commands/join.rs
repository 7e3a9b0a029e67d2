use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use destructure_workbench::Join as Setup;

use crate::engine;

/// Join a team-mate's workbench, with a copy of the assets; needs no Rust
#[derive(Args)]
#[command(
    after_help = "The host runs `destructure play --watch --share ADDRESS:PORT`, which prints the invitation."
)]
pub struct Join {
    /// The word that the host's workbench printed
    invitation: String,
    /// The folder for your copy of the assets: a new one, or the one from last time
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What the others see you as [default: your user name]
    #[arg(long)]
    name: Option<String>,
    /// Read key bindings from this file [default: destructure/controls.toml in your config folder]
    #[arg(long, value_name = "FILE.toml")]
    controls: Option<PathBuf>,
}

impl Join {
    pub fn run(self) -> Result<()> {
        let user = || ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        destructure_workbench::join(Setup {
            invitation: self.invitation.parse()?,
            name: self.name.or_else(user).unwrap_or_default(),
            folder: self.folder,
            // Among the assets they would be sent to the host.
            captures: engine::data().join("captures"),
            controls: self.controls,
        })
    }
}
