//! What a guest last agreed with the host, kept in its folder from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::files::{AssetPath, Digest, RECORD_FOLDER};

const FORMAT: u32 = 1;
const FILE: &str = "record.json";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    format: u32,
    game: String,
    /// The last version of each file that both sides had.
    pub agreed: BTreeMap<AssetPath, Digest>,
    /// Versions that the host may have taken, though its answer has not come.
    pub sent: BTreeMap<AssetPath, Digest>,
    /// The files that were last saved on this side.
    pub own: BTreeSet<AssetPath>,
}

pub struct Record {
    pub contents: Contents,
    stored: Contents,
    /// It also holds the agreed versions that a merge may need, named by their digests.
    folder: PathBuf,
    _lock: File,
}

impl Record {
    /// Refuses a folder with files in it that did not come from a host, as they would be sent to it.
    pub fn check(root: &Path) -> Result<()> {
        let entries = match fs::read_dir(root) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            entries => entries.map_err(|error| unusable(root, &error))?,
        };
        let mut names = entries.flatten().map(|entry| entry.file_name());
        ensure!(
            root.join(RECORD_FOLDER).is_dir()
                || names.all(|it| it.to_string_lossy().starts_with('.')),
            "{}: this folder holds other files, which would be sent to the host\n  \
             help: give a new or empty folder, and copy in what you want to share",
            root.display()
        );
        Ok(())
    }

    pub fn open(root: &Path, game: &str) -> Result<Self> {
        let folder = root.join(RECORD_FOLDER);
        let lock = fs::create_dir_all(&folder).and_then(|()| File::create(folder.join("lock")));
        let lock = lock.map_err(|error| unusable(root, &error))?;
        if let Err(fs::TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "{}: another `destructure join` is using this folder\n  help: close that one first",
                root.display()
            );
        }
        let file = folder.join(FILE);
        let stored = read(&file).with_context(|| file.display().to_string())?.unwrap_or_default();
        ensure!(
            stored.format == 0 || stored.game == game,
            "{}: this folder holds the assets of {:?}, and the host's game is {game:?}\n  \
             help: give another folder",
            root.display(),
            stored.game
        );
        let contents = Contents { format: FORMAT, game: game.to_owned(), ..stored.clone() };
        let mut record = Self { contents, stored, folder, _lock: lock };
        record.store().map_err(|error| unusable(root, &error))?;
        Ok(record)
    }

    /// Whether its folder is still there.
    pub fn exists(&self) -> bool {
        self.folder.join(FILE).is_file()
    }

    /// Writes it if it has changed, and removes the versions that it no longer names.
    pub fn store(&mut self) -> io::Result<()> {
        if self.contents == self.stored {
            return Ok(());
        }
        let draft = self.folder.join("draft");
        let mut file = File::create(&draft)?;
        file.write_all(&serde_json::to_vec_pretty(&self.contents)?)?;
        file.sync_all()?;
        drop(file);
        fs::rename(draft, self.folder.join(FILE))?;

        let named = |it: &Contents| {
            BTreeSet::from_iter(it.agreed.values().chain(it.sent.values()).map(Digest::to_string))
        };
        for name in named(&self.stored).difference(&named(&self.contents)) {
            fs::remove_file(self.folder.join(name)).ok();
        }
        self.stored = self.contents.clone();
        Ok(())
    }

    /// If this fails, a merge becomes a conflict, which loses nothing either.
    pub fn keep_version(&self, bytes: &[u8]) {
        fs::write(self.folder.join(Digest::of(bytes).to_string()), bytes).ok();
    }

    pub fn version(&self, digest: Digest) -> Option<Vec<u8>> {
        fs::read(self.folder.join(digest.to_string())).ok().filter(|it| Digest::of(it) == digest)
    }
}

fn read(file: &Path) -> Result<Option<Contents>> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }

    let bytes = match fs::read(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        bytes => bytes?,
    };
    if let Ok(Versioned { format: format @ 2.. }) = serde_json::from_slice(&bytes) {
        bail!(
            "it has format {format}, and this version reads format {FORMAT}\n  help: update Destructure"
        );
    }
    serde_json::from_slice(&bytes).map(Some).or_else(|error| {
        bail!(
            "it is damaged: {error}\n  \
             help: remove it; of each file that then differs from the host's, both versions are kept"
        )
    })
}

fn unusable(root: &Path, error: &io::Error) -> anyhow::Error {
    anyhow::anyhow!(
        "{}: cannot use it: {error}\n  help: give a folder that you can write to",
        root.display()
    )
}
