use std::io::Write;

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

/// Print a shell's completions for this command
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    destructure completions bash > ~/.local/share/bash-completion/completions/destructure\n  \
    destructure completions fish > ~/.config/fish/completions/destructure.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        // A closed pipe is no error.
        std::io::stdout().write_all(&script(self.shell)).ok();
        Ok(())
    }
}

pub fn script(shell: Shell) -> Vec<u8> {
    // The generator would offer the hidden commands too.
    let all = crate::Command::command();
    let shown = all.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command =
        clap::Command::new("destructure").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "destructure", &mut script);
    script
}
