//! Gives a game importers. All are built against the checkout, so that they share its one build.

use std::fs;
use std::path::{Path, PathBuf};

const PAGE: &str = include_str!("../../../../docs/importers.md");

/// More than the slowest machine needs.
pub const PATIENT: &str = "timeout = 600";

pub fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

pub fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

pub fn append(file: &Path, text: &str) {
    write(file, &(fs::read_to_string(file).unwrap_or_default() + text));
}

/// Does what the manual's first section says. A block is for the last file that is named before it.
pub fn follow_the_manual(game: &Path) {
    let parts = Vec::from_iter(PAGE.split("\n## ").nth(1).unwrap().split("```"));
    for [words, block] in parts.as_chunks().0 {
        let Some(file) = words.split('`').skip(1).step_by(2).last() else { continue };
        let text = block.split_once('\n').unwrap().1;
        append(&game.join(file), &text.replace("../../.engine", &engine()));
    }
    append(&game.join("Destructure.toml"), &format!("{PATIENT}\n"));
}

fn engine() -> String {
    checkout().display().to_string().replace('\\', "/")
}

/// Writes the crate of `probe.rs`, which takes `destructure-pack` as `library` says.
pub fn write_probe(folder: &Path, library: &str) {
    let package = "[package]\nname = 'the-probe'\nversion = '1.0.0'\nedition = '2024'";
    let manifest = format!("{package}\n[dependencies]\ndestructure-pack = {library}\n");
    write(&folder.join("Cargo.toml"), &manifest);
    write(&folder.join("src/lib.rs"), include_str!("probe.rs"));
}

pub fn add_probe(game: &Path) {
    let library = format!("{{ path = \"{}/tools/pack\" }}", engine());
    write_probe(&game.join("importers/probe"), &library);
    list_probe(game, "path = 'importers/probe'");
}

pub fn list_probe(game: &Path, source: &str) {
    let entry = format!("[importers.probe]\n{source}\nimporter = 'Probe::new()'\n{PATIENT}\n");
    append(&game.join("Destructure.toml"), &entry);
}
