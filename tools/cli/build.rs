//! Packs the engine's source into the command, so that it works wherever it is copied to.

use std::env;
use std::fs::{self, File};
use std::io::Result;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

/// What games are compiled from.
const CODE: [&str; 11] = [
    "Cargo.lock",
    "Cargo.toml",
    "core",
    "desktop",
    "games",
    "gba",
    "kit",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "tools/format",
    "tools/pack",
];

/// The manual, Foundry's art, and the workspace's other members, without which Cargo would not
/// keep to the lock file. Only a release watches these, so that editing a level rebuilds nothing.
const REST: [&str; 10] = [
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "README.md",
    "docs",
    "examples",
    "levels",
    "tests",
    "tools/cli",
    "tools/emulator",
    "tools/rom",
];

/// What running a game leaves in its folder.
const LEFT_OUT: [&str; 3] = [".engine", "captures", "target"];

fn main() -> Result<()> {
    let root = Path::new("../..");
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    for path in CODE.iter().chain(REST.iter().filter(|_| is_release)) {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    let file = File::create(out.join("engine.tar.gz"))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);
    let mut pending = Vec::from_iter(CODE.into_iter().chain(REST).map(PathBuf::from));
    while let Some(path) = pending.pop() {
        let place = root.join(&path);
        if place.is_file() {
            archive.append_path_with_name(place, path)?;
        } else if !LEFT_OUT.iter().any(|name| path.ends_with(name)) {
            let mut inside = fs::read_dir(place)?
                .map(|entry| Ok(path.join(entry?.file_name())))
                .collect::<Result<Vec<_>>>()?;
            inside.sort();
            pending.extend(inside);
        }
    }
    archive.into_inner()?.finish().map(drop)
}
