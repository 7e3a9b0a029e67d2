//! `--link`, which several commands take.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;
use destructure_desktop::Replay;
use destructure_desktop::platform::replay_for_cable;
use destructure_rom::Program;

use crate::target::Built;

#[derive(Args, Clone, Copy)]
pub struct LinkArgs {
    /// Have 2 to 4 consoles on a link cable; each plays its own column of a replay
    #[arg(long = "link", value_name = "N", value_parser = clap::value_parser!(u8).range(2..=4))]
    consoles: Option<u8>,
}

impl LinkArgs {
    pub fn consoles(self) -> Option<usize> {
        self.consoles.map(usize::from)
    }

    /// Reads a replay as these consoles are to play it.
    pub fn open_replay(self, path: &Path) -> Result<Replay> {
        let replay = Replay::open(path)?;
        let Some(consoles) = self.consoles() else { return Ok(replay) };
        replay_for_cable(&replay, consoles).with_context(|| path.display().to_string())
    }

    /// Refuses the game's code if it is for fewer players.
    pub fn check(self, built: &Built, program: Program) -> Result<Program> {
        let game = built.target.given.display();
        match (program.most_players(), self.consoles().unwrap_or(1)) {
            (1, wanted @ 2..) => bail!(
                "{game}: the game is for one player\n  help: add to its `impl Game` \
                 `const MULTIPLAYER: Multiplayer = Multiplayer::up_to({wanted}, fonts::TEXT);`"
            ),
            (most, wanted) if most < wanted => bail!(
                "{game}: the game is for up to {most} players\n  \
                 help: use `--link {most}`, or raise its `MULTIPLAYER`"
            ),
            _ => Ok(program),
        }
    }
}
