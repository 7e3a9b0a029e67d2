//! The host's documents, as guests may see and change them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use destructure_share::{AssetPath, is_code_or_project};

use super::message::{Change, DOCUMENT_BYTES};
use crate::store::{DocumentId, MERGER, Store, merge};

/// The files in the shared folder that an editor can open, with the paths that the build has for them.
#[derive(Default)]
pub struct Documents(BTreeMap<AssetPath, PathBuf>);

/// What became of a guest's change.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Taken,
    /// Some or all of it has given way to the host's version.
    Clashed,
}

impl Documents {
    /// A file stays when the build stops reading it, as it may have unsaved edits.
    pub fn add(&mut self, path: AssetPath, file: &Path) {
        let is_small = file.metadata().is_ok_and(|it| it.len() <= DOCUMENT_BYTES as u64 / 2);
        if is_small
            && MERGER.extensions.contains(&path.extension())
            && !is_code_or_project(path.as_str().as_ref())
        {
            self.0.entry(path).or_insert_with(|| file.to_owned());
        }
    }

    pub fn file(&self, path: &AssetPath) -> Option<&Path> {
        self.0.get(path).map(PathBuf::as_path)
    }

    /// Those that are open.
    pub fn open(&self, store: &Store) -> Vec<(AssetPath, DocumentId)> {
        let path_of = |id| self.0.iter().find(|(_, file)| *file == store.path(id));
        store.documents().filter_map(|id| Some((path_of(id)?.0.clone(), id))).collect()
    }
}

/// Of two edits to one key the later stands, as it would if one person had made both. But one that was
/// made with no connection was made unseen, and gives way.
pub fn apply(store: &mut Store, id: DocumentId, change: &Change) -> Outcome {
    if change.before.0.len().max(change.after.0.len()) > DOCUMENT_BYTES {
        return Outcome::Clashed;
    }
    let (present, after) = (store.version(id), &change.after.0[..]);
    let [winner, other] = if change.is_late { [&present, after] } else { [after, &present] };
    let merged = merge(store.path(id), &change.before.0, winner, other);
    let Some(merged) = merged.filter(|it| it.bytes.len() <= DOCUMENT_BYTES) else {
        return Outcome::Clashed;
    };
    store.receive(id, merged.bytes.into());
    if merged.is_complete || !change.is_late { Outcome::Taken } else { Outcome::Clashed }
}
