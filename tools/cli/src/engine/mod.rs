//! The engine that this tool came from, and where the tool keeps what it can make again.

pub mod link;
pub mod source;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
pub use destructure_pack::platform::cache;

/// Foundry's folder, within the engine's.
pub const FOUNDRY: &str = "games/foundry";

/// The engine's source: the checkout while the tool is in it, and otherwise the tool's own copy.
pub fn root() -> Result<PathBuf> {
    checkout().map_or_else(source::unpacked, Ok).or_else(|error| {
        // A home that cannot be written need not stop a bare level.
        let folder = tempfile::tempdir().map(|folder| folder.keep().join("engine")).ok();
        folder.filter(|folder| source::unpack(folder).is_ok()).ok_or(error)
    })
}

fn checkout() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?;
    let tool = std::env::current_exe().ok()?.canonicalize().ok()?;
    tool.starts_with(root.canonicalize().ok()?).then(|| root.into())
}

/// A folder for things that last.
pub fn data() -> PathBuf {
    dirs::data_local_dir().map_or_else(cache, |folder| folder.join("destructure"))
}

/// Where Foundry is compiled for a bare level, if Cargo is not to choose.
pub fn build_folder() -> Option<PathBuf> {
    checkout().is_none().then(|| cache().join("builds").join(source::id()))
}

/// Whether a game is the checkout's Foundry, unchanged since it was linked into this tool.
pub fn is_built_in(game: &Path) -> bool {
    let check = || {
        let root = checkout()?;
        let built = std::env::current_exe().and_then(|tool| tool.metadata()?.modified()).ok()?;
        let is_foundry = game.canonicalize().ok()? == root.join(FOUNDRY).canonicalize().ok()?;
        let sources = ["core", "desktop", FOUNDRY].map(|folder| root.join(folder).join("src"));
        Some(is_foundry && !sources.iter().any(|folder| has_changed(folder, built)))
    };
    check().unwrap_or(false)
}

fn has_changed(path: &Path, since: SystemTime) -> bool {
    match path.read_dir() {
        Ok(entries) => entries.flatten().any(|entry| has_changed(&entry.path(), since)),
        Err(_) => path.metadata().and_then(|file| file.modified()).is_ok_and(|time| time > since),
    }
}
