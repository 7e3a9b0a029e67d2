//! The cache under the compiler's steps.
//!
//! Each step of each asset has one file, which holds its last result and the hash of the inputs
//! that gave it. So the cache does not grow with edits, and a damaged entry is only a miss.

use std::cell::Cell;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs, process};

use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash64;

use crate::{Diagnostic, files};

/// What files are taken to hold, by their paths in [`Build::inputs`](crate::Build::inputs).
pub type Unsaved = HashMap<PathBuf, Arc<[u8]>>;

/// A hash for the cache. It never reaches the pack, so it may differ between machines.
pub(crate) fn fingerprint(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = XxHash64::default();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(crate) struct Steps<'a> {
    /// Where results are kept, and what stands for the program that may reuse them.
    store: Option<(&'a Path, u64)>,
    unsaved: &'a Unsaved,
    /// Told the step, the asset and how many percent are done, whenever work has to be done.
    pub on_work: &'a dyn Fn(&'static str, &str, u32),
}

impl<'a> Steps<'a> {
    pub fn new(
        folder: Option<&'a Path>,
        unsaved: &'a Unsaved,
        on_work: &'a dyn Fn(&'static str, &str, u32),
    ) -> Self {
        Self { store: folder.zip(this_program()), unsaved, on_work }
    }

    /// A step's input: what an editor holds for the file, or else the file.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let unsaved = files::find(path).and_then(|found| self.unsaved.get(&found));
        unsaved.map_or_else(|| files::read(path), |bytes| Ok(bytes.to_vec()))
    }

    /// The result of a step that depends on `inputs` alone.
    pub fn cached<T: Serialize + DeserializeOwned>(
        &self,
        step: &'static str,
        asset: &str,
        inputs: &impl Hash,
        work: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        self.cached_while(step, asset, inputs, |_| true, work)
    }

    /// The same, for a step that reports how far it has come, from 0 to 1.
    pub fn long<T: Serialize + DeserializeOwned>(
        &self,
        step: &'static str,
        asset: &str,
        inputs: &impl Hash,
        work: impl FnOnce(&dyn Fn(f64)) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let reported = Cell::new(0);
        let report = |done: f64| {
            let percent = (100.0 * done) as u32;
            if reported.replace(percent) != percent {
                (self.on_work)(step, asset, percent);
            }
        };
        self.cached(step, asset, inputs, || work(&report))
    }

    /// The result of a step that finds more inputs as it goes, which `is_current` checks.
    pub fn cached_while<T: Serialize + DeserializeOwned>(
        &self,
        step: &'static str,
        asset: &str,
        inputs: &impl Hash,
        is_current: impl FnOnce(&T) -> bool,
        work: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let entry = self.store.map(|(folder, program)| Entry {
            path: folder.join(format!("{step}-{:016x}", fingerprint(asset))),
            key: fingerprint(&(program, inputs)),
        });
        if let Some(result) = entry.as_ref().and_then(Entry::load).filter(is_current) {
            return Ok(result);
        }
        (self.on_work)(step, asset, 0);
        let result = work()?;
        // A cache that cannot be written costs only time.
        entry.and_then(|entry| entry.save(&result));
        Ok(result)
    }
}

/// Changes whenever the compiler, or an importer linked with it, is rebuilt.
fn this_program() -> Option<u64> {
    let program = fs::metadata(env::current_exe().ok()?).ok()?;
    Some(fingerprint(&(program.len(), program.modified().ok()?)))
}

struct Entry {
    path: PathBuf,
    key: u64,
}

impl Entry {
    fn seal(&self, body: &[u8]) -> [u8; 8] {
        fingerprint(&(self.key, body)).to_le_bytes()
    }

    fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.path).ok()?;
        let (body, seal) = bytes.split_last_chunk()?;
        (*seal == self.seal(body)).then(|| postcard::from_bytes(body).ok())?
    }

    fn save(&self, result: &impl Serialize) -> Option<()> {
        let mut bytes = postcard::to_stdvec(result).ok()?;
        bytes.extend(self.seal(&bytes));
        fs::create_dir_all(self.path.parent()?).ok()?;
        let draft = self.path.with_extension(process::id().to_string());
        let saved = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &self.path));
        saved.or_else(|_| fs::remove_file(&draft)).ok()
    }
}
