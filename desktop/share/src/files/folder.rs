//! Finds what has changed in a folder, and reads and writes its assets for the other side.
//!
//! Every access goes through `cap_std`, which cannot leave the folder even if a link is made at the
//! wrong moment. Links that stay inside are refused too, as they could lead to a file that is no asset.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use cap_std::ambient_authority;
use cap_std::fs::{Dir, Metadata, OpenOptions};
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::kinds::Kinds;
use super::path::{AssetPath, BACKUPS, is_ignored};
use crate::limits;

/// Where a guest keeps what was last agreed.
pub const RECORD_FOLDER: &str = ".destructure-share";
/// A folder that holds one of these is a crate or a guest's copy, and is left alone.
const MARKERS: [&str; 2] = ["Cargo.toml", RECORD_FOLDER];
/// A file is read once two scans this far apart have found it the same, and so not half written.
const SCAN_INTERVAL: Duration = Duration::from_millis(80);
/// Some file systems keep times this coarsely, so a newer file may change and keep its stamp.
const TIME_STEP: Duration = Duration::from_secs(2);
/// What a backup counts as at least, which limits how many there are.
const LEAST_BACKUP_BYTES: u64 = limits::TOTAL_BYTES / limits::FILES as u64;

/// Which of a folder's assets are shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All.
    Whole,
    /// Those that the game reads, and those that a guest adds: for a folder that holds other things too.
    Used,
}

/// What is known of a file that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Holds(Digest),
    /// It is being written, or cannot be shared. Neither side touches it meanwhile.
    Withheld,
}

pub type Listing = BTreeMap<AssetPath, Entry>;

/// A file's size, and when it was changed.
type Stamp = (u64, SystemTime);

#[derive(Clone, Copy)]
struct Known {
    entry: Entry,
    /// `None` if it was not found.
    stamp: Option<Stamp>,
    /// Whether it was read long enough after it was changed that any change would show in its stamp.
    is_certain: bool,
}

/// What one scan finds.
#[derive(Default)]
struct Found {
    files: BTreeMap<AssetPath, Result<Stamp, String>>,
    /// What is not shared, and why.
    left_out: BTreeMap<String, String>,
}

pub struct Folder {
    root: PathBuf,
    pub kinds: Kinds,
    /// The only files that are looked at, under [`Scope::Used`].
    used: Option<BTreeSet<AssetPath>>,
    /// Each under its spelling on this side.
    files: BTreeMap<AssetPath, Known>,
    /// Changes whenever the listing may have.
    pub generation: u64,
    next_scan: Instant,
    /// What the last scan left out, and whether the user has been told.
    left_out: BTreeMap<String, bool>,
    backup_bytes: u64,
}

impl Folder {
    pub fn new(root: &Path, scope: Scope) -> Self {
        Self {
            root: root.to_owned(),
            kinds: Kinds::default(),
            used: (scope == Scope::Used).then(BTreeSet::new),
            files: BTreeMap::new(),
            generation: 0,
            next_scan: Instant::now(),
            left_out: BTreeMap::new(),
            backup_bytes: 0,
        }
    }

    /// Counts a file that the game reads as an asset, and so any other of its kind.
    pub fn add_input(&mut self, file: &AssetPath) {
        self.kinds.add(file);
        self.used.iter_mut().for_each(|used| _ = used.insert(file.clone()));
    }

    pub fn listing(&self) -> Listing {
        self.files.iter().map(|(path, known)| (path.clone(), known.entry)).collect()
    }

    pub fn entry(&self, path: &AssetPath) -> Option<Entry> {
        self.files.get(path).map(|known| known.entry)
    }

    pub fn until_next_scan(&self) -> Duration {
        self.next_scan.saturating_duration_since(Instant::now())
    }

    /// Looks at every file. Gives warnings about those that are newly left out.
    pub fn scan(&mut self) -> Result<Vec<String>> {
        let started = Instant::now();
        let scanned = self.find().with_context(|| self.root.display().to_string());
        // A large folder takes no more than a fifth of a core.
        self.next_scan = Instant::now() + SCAN_INTERVAL.max(4 * started.elapsed());
        let (dir, Found { files, mut left_out }) = scanned?;

        // An editor may save by removing the file and then renaming another to its name.
        let missing = Known { entry: Entry::Withheld, stamp: None, is_certain: false };
        // And a folder that has come to be left out has not lost its files.
        let may_be_there = |(path, known): &(&AssetPath, &Known)| {
            known.stamp.is_some() || path.folders().any(|folder| left_out.contains_key(folder))
        };
        let unseen = self.files.iter().filter(|it| !files.contains_key(it.0)).filter(may_be_there);
        let mut now = BTreeMap::from_iter(unseen.map(|(path, _)| (path.clone(), missing)));
        for (path, stamp) in files {
            let known = stamp.and_then(|stamp| self.look_at(&dir, &path, stamp));
            let known = known.unwrap_or_else(|why| {
                left_out.insert(path.to_string(), why);
                missing
            });
            now.insert(path, known);
        }
        let entries =
            |files: &BTreeMap<AssetPath, Known>| Vec::from_iter(files.values().map(|it| it.entry));
        self.generation +=
            u64::from(!now.keys().eq(self.files.keys()) || entries(&now) != entries(&self.files));
        self.files = now;
        Ok(self.warn_of(left_out))
    }

    fn look_at(&self, dir: &Dir, path: &AssetPath, stamp: Stamp) -> Result<Known, String> {
        let unsettled = Known { entry: Entry::Withheld, stamp: Some(stamp), is_certain: false };
        let Some(&before) = self.files.get(path).filter(|it| it.stamp == Some(stamp)) else {
            return Ok(unsettled);
        };
        let is_certain = stamp.1.elapsed().unwrap_or_else(|ahead| ahead.duration()) > TIME_STEP;
        // Such a file is read once more, when any further change would show.
        if before.is_certain || (before.entry != Entry::Withheld && !is_certain) {
            return Ok(before);
        }
        Ok(match read(dir, path).map_err(|error| format!("{error:#}"))? {
            Some(bytes) if bytes.len() as u64 == stamp.0 => {
                Known { entry: Entry::Holds(Digest::of(&bytes)), is_certain, ..unsettled }
            }
            _ => unsettled,
        })
    }

    /// One warning for each reason. What is there for only one scan is an editor's temporary file.
    fn warn_of(&mut self, left_out: BTreeMap<String, String>) -> Vec<String> {
        let (before, mut by_reason) =
            (std::mem::take(&mut self.left_out), BTreeMap::<_, Vec<_>>::new());
        for (path, why) in left_out {
            if before.get(&path) == Some(&false) {
                by_reason.entry(why).or_default().push(path.replace(char::is_control, "?"));
            }
            let is_told = before.contains_key(&path);
            self.left_out.insert(path, is_told);
        }
        let warning = |(why, paths): (String, Vec<String>)| match paths.len() {
            1 => format!("{} is not shared: {why}", paths[0]),
            count => format!("{} and {} more are not shared: {why}", paths[0], count - 1),
        };
        by_reason.into_iter().map(warning).collect()
    }

    /// It is opened anew each time, as a change of branch may have replaced it.
    fn open(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.root, ambient_authority())
    }

    fn find(&self) -> Result<(Dir, Found)> {
        let (dir, mut found) = (self.open()?, Found::default());
        match &self.used {
            None => self.walk(&dir, "", &mut found)?,
            Some(used) => {
                for path in used.iter().filter(|it| self.kinds.check(it).is_ok()) {
                    if let Ok(about) = dir.symlink_metadata(path.as_str()) {
                        found.files.insert(path.clone(), stamp_of(&about));
                    }
                }
            }
        }
        check_totals(found.files.len(), found.files.values().flatten().map(|it| it.0).sum())?;
        Ok((dir, found))
    }

    fn walk(&self, dir: &Dir, prefix: &str, found: &mut Found) -> io::Result<()> {
        for entry in dir.entries()? {
            let (entry, Found { files, left_out }) = (entry?, &mut *found);
            let name = entry.file_name();
            let text = format!("{prefix}{}", name.display());
            if is_ignored(&name.to_string_lossy()) || files.len() > limits::FILES {
                continue;
            }
            let mut add = || -> Result<Option<Dir>> {
                ensure!(name.to_str().is_some(), "the name is not UTF-8");
                let (path, about) =
                    (AssetPath::new(&text).map_err(|why| anyhow!(why))?, entry.metadata()?);
                if about.is_dir() {
                    return check_folder(dir, name.as_ref())
                        .and_then(|()| Ok(Some(entry.open_dir()?)));
                }
                self.kinds
                    .check(&path)
                    .map_err(|why| anyhow!(if about.is_symlink() { LINK } else { why }))?;
                let twin = "another file's name differs from it only in letter case";
                files
                    .entry(path)
                    .and_modify(|it| *it = Err(twin.into()))
                    .or_insert(stamp_of(&about));
                Ok(None)
            };
            match add() {
                Ok(Some(below)) => self.walk(&below, &format!("{text}/"), found)?,
                Ok(None) => {}
                Err(why) => _ = left_out.insert(text, format!("{why:#}")),
            }
        }
        Ok(())
    }

    /// Whether a path is an asset's, with no link on the way to it.
    pub fn may_write(&self, path: &AssetPath) -> bool {
        self.kinds.check(path).is_ok() && self.open().is_ok_and(|dir| exists(&dir, path).is_ok())
    }

    /// A shared file's content, unless it has changed since the last scan.
    pub fn read(&self, path: &AssetPath) -> Result<Option<Vec<u8>>> {
        let Some((path, known)) = self.files.get_key_value(path) else { return Ok(None) };
        let bytes = read(&self.open()?, path)?;
        Ok(bytes.filter(|bytes| known.entry == Entry::Holds(Digest::of(bytes))))
    }

    /// Writes a file or removes it, but only if it still holds what is expected. Says whether it did.
    ///
    /// What it held goes to the backups if it is removed, or if `backs_up` is set.
    pub fn replace(
        &mut self,
        path: &AssetPath,
        expected: Option<Digest>,
        new: Option<&[u8]>,
        backs_up: bool,
    ) -> Result<bool> {
        self.kinds.check(path).map_err(|why| anyhow!(why))?;
        let path = self.files.get_key_value(path).map_or(path, |(own, _)| own).clone();
        if let Some(new) = new {
            check_size(new.len() as u64)?;
            let others = self.files.iter().filter(|it| *it.0 != path).filter_map(|it| it.1.stamp);
            let (count, bytes) =
                others.fold((0, 0), |(count, bytes), it| (count + 1, bytes + it.0));
            check_totals(count + 1, bytes + new.len() as u64)?;
        }
        let dir = self.open()?;
        let old = read(&dir, &path)?;
        let is_private = self.used.as_ref().is_some_and(|used| !used.contains(&path));
        ensure!(!is_private || old.is_none(), "a file of that name is there, and is not shared");
        if self.entry(&path) != expected.map(Entry::Holds)
            || old.as_deref().map(Digest::of) != expected
        {
            return Ok(false);
        }
        if let Some(old) = old.filter(|_| backs_up || new.is_none()) {
            self.back_up(&path, &old)?;
        }

        self.generation += 1;
        let Some(new) = new else {
            dir.remove_file(path.as_str())?;
            // Only those that are now empty.
            path.folders().rev().try_for_each(|folder| dir.remove_dir(folder)).ok();
            self.files.remove(&path);
            return Ok(true);
        };
        write(&dir, path.as_str().as_ref(), new)?;
        let stamp = stamp_of(&dir.symlink_metadata(path.as_str())?).ok();
        self.used.iter_mut().for_each(|used| _ = used.insert(path.clone()));
        self.files
            .insert(path, Known { entry: Entry::Holds(Digest::of(new)), stamp, is_certain: false });
        Ok(true)
    }

    /// Keeps a version of a file where no build reads it, under a name of its own, and gives that.
    pub fn back_up(&mut self, path: &AssetPath, bytes: &[u8]) -> Result<String> {
        self.kinds.check(path).map_err(|why| anyhow!(why))?;
        check_size(bytes.len() as u64)?;
        let (stem, extension) = path.as_str().rsplit_once('.').unwrap_or_default();
        let name = format!("{BACKUPS}/{stem}.{:.12}.{extension}", Digest::of(bytes));
        let (dir, cost) = (self.open()?, LEAST_BACKUP_BYTES.max(bytes.len() as u64));
        let mut folders = Path::new(&name).ancestors().skip(1);
        ensure!(!folders.any(|it| dir.symlink_metadata(it).is_ok_and(|it| it.is_symlink())), LINK);
        if !dir.is_file(&name) {
            ensure!(
                self.backup_bytes + cost <= limits::TOTAL_BYTES,
                "this run has made as many backups as it may; start it again"
            );
            write(&dir, name.as_ref(), bytes)?;
            self.backup_bytes += cost;
        }
        Ok(name)
    }
}

const LINK: &str = "links are not followed";

fn stamp_of(about: &Metadata) -> Result<Stamp, String> {
    let stamp = check_file(about).and_then(|()| Ok((about.len(), about.modified()?.into_std())));
    stamp.map_err(|error| error.to_string())
}

fn check_file(about: &Metadata) -> Result<()> {
    ensure!(!about.is_symlink(), LINK);
    ensure!(about.is_file(), "it is not an ordinary file");
    check_size(about.len())
}

fn check_folder(dir: &Dir, folder: &Path) -> Result<()> {
    ensure!(!dir.symlink_metadata(folder).is_ok_and(|it| it.is_symlink()), LINK);
    let marker = MARKERS.iter().find(|marker| dir.exists(folder.join(marker)));
    marker.map_or(Ok(()), |marker| bail!("a folder with {marker} in it is left alone"))
}

fn check_size(bytes: u64) -> Result<()> {
    ensure!(bytes <= limits::FILE_BYTES, "a file may have at most {} MB", limits::FILE_BYTES >> 20);
    Ok(())
}

fn check_totals(count: usize, bytes: u64) -> Result<()> {
    ensure!(
        count <= limits::FILES && bytes <= limits::TOTAL_BYTES,
        "at most {} files and {} MB can be shared\n  \
         help: move what the game does not use out of the assets",
        limits::FILES,
        limits::TOTAL_BYTES >> 20
    );
    Ok(())
}

/// Refuses a path at which there is, or could be, no ordinary file of the folder's own.
fn exists(dir: &Dir, path: &AssetPath) -> Result<bool> {
    path.folders().try_for_each(|folder| check_folder(dir, folder.as_ref()))?;
    match dir.symlink_metadata(path.as_str()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        about => check_file(&about?).map(|()| true),
    }
}

/// `None` if there is no such file.
fn read(dir: &Dir, path: &AssetPath) -> Result<Option<Vec<u8>>> {
    if !exists(dir, path)? {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    dir.open(path.as_str())?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64).map(|()| Some(bytes))
}

/// Whole or not at all.
fn write(dir: &Dir, path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|it| !it.as_os_str().is_empty()) {
        dir.create_dir_all(folder)?;
    }
    let draft = path.with_file_name(format!(".destructure-draft-{}", std::process::id()));
    // A program that was killed may have left one.
    dir.remove_file(&draft).ok();
    let mut file = dir.open_with(&draft, OpenOptions::new().write(true).create_new(true))?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written
        .and_then(|()| dir.rename(&draft, dir, path))
        .inspect_err(|_| _ = dir.remove_file(&draft))
}
