//! Short names of files, for labels.

use std::path::Path;

use crate::workbench::Workbench;

pub fn unsaved_names(workbench: &Workbench) -> Vec<String> {
    let mut names: Vec<_> = workbench.store.unsaved().keys().map(|path| short(path)).collect();
    names.sort();
    names
}

/// A file's name after its folder's: `tuning/hero.toml`.
pub fn short(path: &Path) -> String {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    match path.parent().map(name).filter(|folder| !folder.is_empty()) {
        Some(folder) => format!("{folder}/{}", name(path)),
        None => name(path),
    }
}
