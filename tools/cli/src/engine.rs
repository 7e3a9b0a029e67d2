//! The engine that this tool came from, and where the tool keeps what it can make again.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

/// Foundry's folder, within the engine's.
pub const FOUNDRY: &str = "games/foundry";

/// The engine's source.
pub fn root() -> Result<PathBuf> {
    Ok(Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(".")).into())
}

/// A folder for things that may be deleted at any time.
pub fn cache() -> PathBuf {
    dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("destructure")
}

/// Whether a game is the Foundry that is linked into this tool, unchanged since.
pub fn is_built_in(game: &Path) -> bool {
    let check = || {
        let root = root().ok()?;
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
