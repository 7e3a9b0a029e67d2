//! `play --watch --share`: chooses the folder to share, and prints the invitation.

use std::path::Path;

use anyhow::{Context, Result};
use destructure_format::report;
use destructure_pack::platform::importers::assets_read;
use destructure_workbench::{Scope, Share};

use super::say;
use crate::target::Built;

/// Where it listens unless it is told: a free port, which only this machine can reach.
pub const THIS_MACHINE: &str = "127.0.0.1:0";

pub fn open(built: &Built, address: &str) -> Result<Share> {
    let target = &built.target;
    let (folder, scope) = if target.is_bare_level() {
        // It may lie in a folder of anything at all.
        (target.given.canonicalize()?.parent().map(Path::to_owned), Scope::Used)
    } else {
        (target.project.assets().map(Path::to_owned), Scope::Whole)
    };
    let folder = folder.with_context(|| {
        let game = target.given.display();
        format!("{game}: this game has no assets to share\n  help: make a folder `assets` in it")
    })?;
    Share::open(address, &built.title, folder, scope, &assets_read(&built.build))
}

pub fn invite(built: &Built, share: &Share) {
    report!("Shared. Whoever has this invitation can play, and change the assets:");
    say!("  destructure join {} {}", share.host().invitation(), folder_name(built));
    if share.host().address().ip().is_loopback() {
        report!(
            "note: only this machine can join; for another, give this one's address, or listen \
             on them all with `--share 0.0.0.0:7421`"
        );
    }
    // Foundry's own are no concern of a bare level's.
    let own = built.target.project.assets().and_then(|it| it.canonicalize().ok());
    let mut outside =
        share.files_outside().filter(|file| own.as_ref().is_none_or(|it| !file.starts_with(it)));
    if let Some(first) = outside.next() {
        let more = match outside.count() {
            0 => String::new(),
            count => format!(", nor {count} more"),
        };
        report!(
            "warning: {}: it is outside the shared folder, so a team-mate does not get it{more}\n  \
             help: move what their editors need into that folder",
            first.display()
        );
    }
}

/// A name that needs no quotes in a shell.
fn folder_name(built: &Built) -> String {
    let title = built.title.to_lowercase();
    let words = title.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    Vec::from_iter(words.chain(["assets"])).join("-")
}
