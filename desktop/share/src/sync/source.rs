//! The host's side: lists its files, and answers requests.

use std::collections::BTreeMap;

use anyhow::Result;

use super::message::{Answer, FromHost, Request};
use crate::files::{AssetPath, Digest, Folder, Kinds, Listing};
use crate::notice::Notice;

pub struct Source {
    pub folder: Folder,
    /// What guests have written. Any other version is the host's own work, and is backed up before it
    /// is replaced: the guest may have saved from an editor that never loaded it.
    received: BTreeMap<AssetPath, Digest>,
}

/// What one guest has been told.
#[derive(Default)]
pub struct Listed {
    generation: Option<u64>,
    kinds: Kinds,
    files: Listing,
}

impl Source {
    pub fn new(folder: Folder) -> Self {
        Self { folder, received: BTreeMap::new() }
    }

    /// What a guest has not been told yet.
    pub fn changes(&self, listed: &mut Listed) -> Option<FromHost> {
        let Folder { generation, kinds, .. } = &self.folder;
        if listed.generation == Some(*generation) && listed.kinds == *kinds {
            return None;
        }
        let files = self.folder.listing();
        let removed = listed.files.keys().filter(|path| !files.contains_key(path));
        let changed = files.iter().filter(|(path, entry)| listed.files.get(path) != Some(entry));
        let changes =
            removed.chain(changed.map(|it| it.0)).map(|it| (it.clone(), files.get(it).copied()));
        let message = FromHost::Changes(kinds.clone(), changes.collect());
        *listed = Listed { generation: Some(*generation), kinds: kinds.clone(), files };
        Some(message)
    }

    pub fn answer(
        &mut self,
        guest: &str,
        path: &AssetPath,
        request: Request,
    ) -> (Answer, Option<Notice>) {
        self.carry_out(guest, path, request).unwrap_or_else(|error| {
            let warning = format!("{path} is not shared with {guest}: {error:#}");
            (Answer::Refused(format!("{error:#}")), Some(Notice::Warning(warning)))
        })
    }

    fn carry_out(
        &mut self,
        guest: &str,
        path: &AssetPath,
        request: Request,
    ) -> Result<(Answer, Option<Notice>)> {
        Ok(match request {
            Request::Fetch => {
                (self.folder.read(path)?.map_or(Answer::Outdated, Answer::Content), None)
            }
            Request::Replace { expected: None, new: None } => (Answer::Outdated, None),
            Request::Replace { expected, new } => {
                let is_own = self.received.get(path) != expected.as_ref();
                if !self.folder.replace(path, expected, new.as_deref(), is_own)? {
                    return Ok((Answer::Outdated, None));
                }
                let status = if let Some(new) = new {
                    self.received.insert(path.clone(), Digest::of(&new));
                    format!("{guest} saved {path}")
                } else {
                    self.received.remove(path);
                    format!("{guest} removed {path}. A copy is in backups")
                };
                (Answer::Done, Some(Notice::Status(status)))
            }
            Request::BackUp(bytes) => {
                let backup = self.folder.back_up(path, &bytes)?;
                let warning = format!(
                    "You and {guest} both changed {path}. {guest}'s version is kept as {backup}"
                );
                (Answer::Done, Some(Notice::Warning(warning)))
            }
        })
    }
}
