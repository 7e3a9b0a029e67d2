//! Paths that stay inside a folder, and mean the same on every system.

use std::cmp::Ordering;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::limits;

/// Where replaced versions go. The asset compiler reads no folder of this name.
pub const BACKUPS: &str = "backups";

/// A path within the assets, with `/` between its names.
///
/// Two that differ only in letter case, or in how accents are stored, are equal: they are one file
/// on Windows and macOS, and to the asset compiler.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AssetPath {
    text: String,
    folded: String,
}

impl AssetPath {
    /// Refuses a path that could lead out, that is hidden, or that some system cannot store.
    pub fn new(text: &str) -> Result<Self, &'static str> {
        if text.len() > limits::PATH_BYTES {
            return Err("the path is too long");
        }
        let folded = String::from_iter(text.nfc().flat_map(char::to_lowercase));
        folded.split('/').try_for_each(check_name)?;
        Ok(Self { text: text.to_owned(), folded })
    }

    /// The path of a file that lies in `root`, once every link is followed.
    pub fn within(root: &Path, file: &Path) -> Option<Self> {
        let (root, file) = (root.canonicalize().ok()?, file.canonicalize().ok()?);
        Self::relative(file.strip_prefix(root).ok()?)
    }

    /// From a path with this system's separators.
    pub fn relative(path: &Path) -> Option<Self> {
        let names = path.iter().map(|name| name.to_str());
        Self::new(&names.collect::<Option<Vec<_>>>()?.join("/")).ok()
    }

    /// As it is spelled.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Where it is in a folder.
    pub fn in_folder(&self, root: &Path) -> PathBuf {
        self.text.split('/').fold(root.to_owned(), |path, name| path.join(name))
    }

    /// In lower case.
    pub fn extension(&self) -> &str {
        self.name().rsplit_once('.').map_or("", |(_, extension)| extension)
    }

    /// The last name, in lower case.
    pub(crate) fn name(&self) -> &str {
        self.folded.rsplit('/').next().unwrap_or_default()
    }

    /// The folders that lead to it, from the top.
    pub(crate) fn folders(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.match_indices('/').map(|(at, _)| &self.text[..at])
    }
}

/// Whether it is the name of something that is nobody's asset, and is passed over in silence.
pub fn is_ignored(name: &str) -> bool {
    let is_known = [BACKUPS, "target", "thumbs.db", "desktop.ini"]
        .iter()
        .any(|it| name.eq_ignore_ascii_case(it));
    is_known || name.starts_with(['.', '#']) || name.ends_with('~')
}

fn check_name(name: &str) -> Result<(), &'static str> {
    if name.is_empty() || is_ignored(name) {
        return Err("the path is hidden, or leads out of the assets");
    }
    let stem = name.split('.').next().unwrap_or_default().trim_end();
    let is_port = |prefix| {
        let number = stem.strip_prefix(prefix).and_then(|it| it.parse::<char>().ok());
        number.is_some_and(char::is_numeric)
    };
    let is_device = ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&stem)
        || ["com", "lpt"].into_iter().any(is_port);
    // Such as `CARGO~1.TOM`, which Windows takes for another file's second name.
    let is_alias =
        stem.len() <= 8 && stem.rsplit_once('~').is_some_and(|it| it.1.parse::<u32>().is_ok());
    // macOS skips the invisible ones when it compares names.
    let is_odd = |it: char| {
        it.is_control()
            || r#"\:*?"<>|"#.contains(it)
            || matches!(it, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{feff}')
    };
    if is_device || is_alias || name.ends_with(['.', ' ']) || name.contains(is_odd) {
        return Err("not every system can store such a name");
    }
    Ok(())
}

impl PartialEq for AssetPath {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for AssetPath {}

impl PartialOrd for AssetPath {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for AssetPath {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded.cmp(&other.folded)
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl From<AssetPath> for String {
    fn from(path: AssetPath) -> Self {
        path.text
    }
}

impl TryFrom<String> for AssetPath {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, &'static str> {
        Self::new(&text)
    }
}
