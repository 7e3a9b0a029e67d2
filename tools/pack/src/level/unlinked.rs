//! What is left to do for a level once every other is known.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::start::Opening;
use crate::Diagnostic;

/// A level's objects, which the linker completes and appends to its record.
#[derive(Serialize, Deserialize)]
pub(crate) struct Unlinked {
    /// Its name in the pack.
    pub name: String,
    /// What its author calls it.
    pub title: String,
    /// Whether its file's name is enough to say which it is.
    pub is_whole_file: bool,
    pub stable_id: u32,
    /// Its top-left corner, from its map's origin.
    pub corner: [i64; 2],
    pub size: [u32; 2],
    pub opening: Opening,
    pub objects: Vec<UnlinkedObject>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct UnlinkedObject {
    pub id: u32,
    pub stable_id: u32,
    pub class: String,
    pub name: String,
    /// For messages.
    pub place: String,
    /// Its record, without what its links add.
    pub bytes: Vec<u8>,
    pub links: Vec<Link>,
}

/// A property that names something else in the pack.
#[derive(Serialize, Deserialize)]
pub(crate) struct Link {
    pub property: String,
    pub target: Target,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Target {
    /// An object, by its stable id.
    Id(u32),
    /// An object, as `MAP#NAME`, `MAP#ID` or, in the same level, `NAME` or `ID`.
    Written(String),
    /// Text with a `#`, which is a reference only if it begins with a level's name.
    Perhaps(String),
    /// An asset that the pack should have.
    Asset { kind: String, name: String },
}

impl Unlinked {
    /// Says that a warning is about this level, which came from `file`.
    pub fn blame(&self, warning: Diagnostic, file: &Path) -> Diagnostic {
        if self.is_whole_file { warning } else { warning.within_level(&self.title) }.in_file(file)
    }
}
