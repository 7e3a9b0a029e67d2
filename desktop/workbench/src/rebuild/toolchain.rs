//! The build steps that the workbench needs of the command that opens it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use destructure_desktop::Replay;
use destructure_desktop::platform::remote::Program;
use destructure_pack::Build;

/// Builds one game. Each method may be slow, and is called on a thread of its own.
pub trait Toolchain: Send + Sync {
    /// Compiles the assets, with these files as an editor holds them.
    fn compile_assets(&self, unsaved: HashMap<PathBuf, Arc<[u8]>>) -> Result<Build>;

    /// The crates of the project's own importers, whether or not they compile. This one is quick.
    fn importer_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Builds the game's code. An error holds what the compiler said.
    fn build_code(&self) -> Result<Program>;

    /// Plays a replay in the emulator, and gives the cycles of each tick but the first, which is
    /// part of starting up.
    fn measure(&self, pack: &[u8], replay: &Replay) -> Result<Vec<u32>>;
}
