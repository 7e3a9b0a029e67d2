//! Tells when a project's files have changed, and have been left alone for a moment.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Writes that are closer together than this count as one change.
const DEBOUNCE: Duration = Duration::from_millis(30);
/// A file that is written without end does not hold up the others for longer than this.
const LONGEST_WAIT: Duration = Duration::from_millis(400);

/// Folders are watched, not files, as many editors save by renaming a new file over the old.
pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<(Instant, Event)>,
    folders: BTreeMap<PathBuf, RecursiveMode>,
    pending: Option<Changed>,
}

pub struct Changed {
    pub files: Vec<PathBuf>,
    pub first: Instant,
    last: Instant,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The compiler's own reading is an event too.
            let change = event.ok().filter(|event| !event.kind.is_access());
            change.and_then(|event| sender.send((Instant::now(), event)).ok());
        })?;
        Ok(Self { watcher, events, folders: BTreeMap::new(), pending: None })
    }

    /// Watches a folder and all below it, if it is there.
    pub fn add_tree(&mut self, folder: &Path) -> notify::Result<()> {
        folder.canonicalize().map_or(Ok(()), |folder| self.add(folder, RecursiveMode::Recursive))
    }

    /// Watches the folder of a file, which need not be there, and of what it links to.
    pub fn add_file(&mut self, file: &Path) -> notify::Result<()> {
        let spellings = [std::path::absolute(file), file.canonicalize()];
        let mut folders = spellings.into_iter().flatten().filter_map(|file| {
            file.ancestors().skip(1).find_map(|folder| folder.canonicalize().ok())
        });
        folders.try_for_each(|folder| self.add(folder, RecursiveMode::NonRecursive))
    }

    fn add(&mut self, folder: PathBuf, mode: RecursiveMode) -> notify::Result<()> {
        let is_tree = |above: &Path| self.folders.get(above) == Some(&RecursiveMode::Recursive);
        if self.folders.get(&folder) != Some(&mode) && !folder.ancestors().any(is_tree) {
            self.watcher.watch(&folder, mode)?;
            self.folders.insert(folder, mode);
        }
        Ok(())
    }

    pub fn poll(&mut self) -> Option<Changed> {
        for (time, event) in self.events.try_iter() {
            let is_overflow = event.need_rescan();
            // A folder that was removed, as by a change of branch, has to be watched anew.
            self.folders.retain(|it, _| !(event.kind.is_remove() && event.paths.contains(it)));
            let files: Vec<_> = event.paths.into_iter().filter(|file| !is_scratch(file)).collect();
            if is_overflow || !files.is_empty() {
                let pending = Changed { files: Vec::new(), first: time, last: time };
                let pending = self.pending.get_or_insert(pending);
                pending.files.extend(files);
                pending.last = time;
            }
        }
        self.pending
            .take_if(|it| it.last.elapsed() >= DEBOUNCE || it.first.elapsed() >= LONGEST_WAIT)
    }
}

/// Swap, lock and backup files.
fn is_scratch(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn wait_for(watcher: &mut Watcher, file: &Path) -> Vec<PathBuf> {
        let (started, mut seen) = (Instant::now(), Vec::new());
        while !seen.iter().any(|it| it == file) {
            assert!(started.elapsed().as_secs() < 60, "saw only {seen:?}");
            seen.extend(watcher.poll().into_iter().flat_map(|changed| changed.files));
            std::thread::sleep(DEBOUNCE);
        }
        seen
    }

    #[test]
    fn saving_by_renaming_is_seen_each_time_and_a_swap_file_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        let (level, draft) = (root.join("level.tmx"), root.join(".level.tmx.swp"));
        let mut watcher = Watcher::new().unwrap();
        watcher.add_file(&level).unwrap();
        for _ in 0..2 {
            fs::write(&draft, "a map").unwrap();
            fs::rename(&draft, &level).unwrap();
            assert!(!wait_for(&mut watcher, &level).contains(&draft));
        }
    }
}
