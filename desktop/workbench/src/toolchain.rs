//! What the workbench needs of the command that opens it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_pack::Build;

use crate::Program;

/// Builds one game. Each method may be slow, and is called on a thread of its own.
pub trait Toolchain: Send + Sync {
    /// Compiles the assets, with these files as an editor holds them.
    fn compile_assets(&self, unsaved: HashMap<PathBuf, Arc<[u8]>>) -> Result<Build>;

    /// Builds the game's code. An error holds what the compiler said.
    fn build_code(&self) -> Result<Program>;

    /// Plays a replay in the emulator, and gives the cycles of each tick but the first, which is
    /// part of starting up.
    fn measure(&self, pack: &[u8], replay: &Replay) -> Result<Vec<u32>>;
}

/// A game that has been built once, and where its files are.
pub struct Setup {
    /// How to build it again.
    pub toolchain: Arc<dyn Toolchain>,
    /// The first build of its assets.
    pub build: Build,
    /// The first build of its code.
    pub program: Program,
    /// Its name.
    pub title: String,
    /// Its assets folder, if it has one.
    pub assets: Option<PathBuf>,
    /// The folder of its `Cargo.toml`, if its code is the user's to change.
    pub package: Option<PathBuf>,
    /// Where replays, screenshots and GIFs go.
    pub captures: PathBuf,
    /// What is played before the keyboard takes over.
    pub replay: Replay,
    /// Where the run is written at the end.
    pub record: Option<PathBuf>,
    /// The file of key bindings, if not the usual one.
    pub controls: Option<PathBuf>,
}
