//! The guest's side: decides which way each file goes, and what to do when both sides changed it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::message::{Answer, FromHost, Request};
use super::record::Record;
use crate::files::{AssetPath, Digest, Entry, Folder, Listing};
use crate::notice::{Notice, printable};
use crate::{limits, link};

/// Joins two sides' changes to one file.
#[derive(Clone, Copy)]
pub struct Merger {
    /// The kinds of file that it takes.
    pub extensions: &'static [&'static str],
    /// Where the two clash, the winner's change stands.
    pub merge: Merge,
}

type Merge = fn(file: &Path, base: &[u8], winner: &[u8], other: &[u8]) -> Option<Merged>;

/// A file with both sides' changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Merged {
    /// Its content.
    pub bytes: Vec<u8>,
    /// Whether every change of both is in it.
    pub is_complete: bool,
}

/// What is to be done about a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Agree,
    // Removals come first, to make room for a file that was renamed.
    RemoveHere,
    RemoveThere,
    Send,
    Fetch,
}

/// A file on this side, and on the host's.
type Versions = [Option<Digest>; 2];

/// A change wins over a removal. If both changed a file, the host's is fetched and merged.
fn step(agreed: Option<Digest>, [here, there]: Versions) -> Step {
    match (here, there) {
        _ if here == there => Step::Agree,
        (_, None) if here == agreed => Step::RemoveHere,
        (None, _) if there == agreed => Step::RemoveThere,
        _ if there == agreed || there.is_none() => Step::Send,
        _ => Step::Fetch,
    }
}

pub struct Replica {
    pub folder: Folder,
    record: Record,
    merger: Merger,
    /// The host's files, once it has listed them on this connection.
    listing: Option<Listing>,
    /// The requests that are not answered yet. A backup has no step.
    asked: BTreeMap<AssetPath, (Option<Step>, Versions)>,
    /// What did not work, and is left until either version changes or it is time to try again.
    failed: BTreeMap<AssetPath, Versions>,
    /// This side's versions of files that both changed, which the host is to keep too.
    set_aside: VecDeque<(AssetPath, Vec<u8>)>,
    /// The folder's generation when the files were last compared. `None` if more has changed since.
    compared: Option<u64>,
    /// What that comparison left to do. Each step checks that its file is still as it was.
    steps: VecDeque<(Step, AssetPath, Versions)>,
    pub notices: Vec<Notice>,
}

impl Replica {
    pub fn new(folder: Folder, record: Record, merger: Merger) -> Self {
        Self {
            folder,
            record,
            merger,
            listing: None,
            asked: BTreeMap::new(),
            failed: BTreeMap::new(),
            set_aside: VecDeque::new(),
            compared: None,
            steps: VecDeque::new(),
            notices: Vec::new(),
        }
    }

    /// How many files are known to differ.
    pub fn files_left(&self) -> usize {
        self.asked.len() + self.steps.len()
    }

    /// Forgets what belonged to the last connection.
    pub fn reconnect(&mut self) {
        self.listing = None;
        self.asked.clear();
        self.steps.clear();
        self.retry();
    }

    /// Has what failed tried again: a disk may have room by now, or a program have let a file go.
    pub fn retry(&mut self) {
        self.failed.clear();
        self.compared = None;
    }

    pub fn scan(&mut self) -> Result<()> {
        // Or the host would be told that every file was removed.
        ensure!(self.record.exists(), "the folder was removed\n  help: close this, and join again");
        self.notices.extend(self.folder.scan()?.into_iter().map(Notice::Warning));
        Ok(())
    }

    /// An error ends the connection.
    pub fn receive(&mut self, message: FromHost) -> Result<()> {
        self.compared = None;
        match message {
            FromHost::Changes(kinds, changes) => {
                let is_first = self.listing.is_none();
                let listing = self.listing.get_or_insert_default();
                for (path, entry) in changes {
                    self.failed.remove(&path);
                    listing.remove(&path);
                    listing.extend(entry.map(|entry| (path, entry)));
                    ensure!(listing.len() <= 2 * limits::FILES, "the host lists too many files");
                }
                // A file that has not been looked for must not seem to have been removed.
                if std::mem::replace(&mut self.folder.kinds, kinds) != self.folder.kinds || is_first
                {
                    self.scan()?;
                }
            }
            FromHost::Answer(path, answer) => {
                let (step, versions) =
                    self.asked.remove(&path).context("an answer to no request")?;
                let taken = self.take_answer(&path, step, versions, answer);
                self.note_outcome(&path, versions, taken);
            }
        }
        Ok(())
    }

    /// Does what can be done on this side, and gives what to ask of the host.
    pub fn requests(&mut self) -> Result<Vec<(AssetPath, Request)>> {
        // A long copy works through its steps, and does not compare every file after each.
        let generation = Some(self.folder.generation);
        if self.steps.is_empty() && std::mem::replace(&mut self.compared, generation) != generation
        {
            self.steps = self.compare().into();
        } else if self.steps.is_empty() {
            return Ok(Vec::new());
        }
        let mut requests = Vec::new();
        while self.asked.len() < link::FILES_QUEUED
            && let Some((path, bytes)) =
                self.set_aside.pop_front_if(|it| !self.asked.contains_key(&it.0))
        {
            self.asked.insert(path.clone(), (None, [None; 2]));
            requests.push((path, Request::BackUp(bytes)));
        }
        while self.asked.len() < link::FILES_QUEUED
            && let Some((step, path, versions)) =
                self.steps.pop_front_if(|it| !self.asked.contains_key(&it.1))
        {
            let begun = self.begin(&path, step, versions, &mut requests);
            self.note_outcome(&path, versions, begun);
        }
        // A long copy is stored at its end: files that are the same are found to be so in any case.
        let is_sending = requests.iter().any(|it| matches!(it.1, Request::Replace { .. }));
        if is_sending || self.asked.is_empty() {
            self.record.store().context("cannot write the folder's record")?;
        }
        Ok(requests)
    }

    /// The steps that are due, in their order.
    fn compare(&mut self) -> Vec<(Step, AssetPath, Versions)> {
        let (own, record) = (self.folder.listing(), &mut self.record.contents);
        let Some(listing) = &self.listing else { return Vec::new() };
        // A folder that was emptied is filled again, and the host's is not emptied.
        if own.is_empty() {
            record.agreed.clear();
        }
        let paths = listing.keys().chain(own.keys()).chain(record.agreed.keys());
        let mut steps = Vec::new();
        for path in BTreeSet::from_iter(paths.cloned()) {
            let version = |files: &Listing| match files.get(&path) {
                Some(Entry::Withheld) => None,
                Some(&Entry::Holds(digest)) => Some(Some(digest)),
                None => Some(None),
            };
            let (Some(here), Some(there)) = (version(&own), version(listing)) else { continue };
            if self.asked.contains_key(&path) || self.failed.get(&path) == Some(&[here, there]) {
                continue;
            }
            if let Some(sent) = record.sent.remove(&path).filter(|&sent| Some(sent) == there) {
                record.agreed.insert(path.clone(), sent);
            }
            let agreed = record.agreed.get(&path).copied();
            if [here, there] != [agreed; 2] {
                steps.push((step(agreed, [here, there]), path, [here, there]));
            }
        }
        steps.sort_by_key(|it| it.0);
        steps
    }

    /// Says whether the file was still as it was last seen.
    fn begin(
        &mut self,
        path: &AssetPath,
        step: Step,
        versions @ [here, there]: Versions,
        requests: &mut Vec<(AssetPath, Request)>,
    ) -> Result<bool> {
        let request = match step {
            Step::Agree => {
                self.folder.read(path)?.inspect(|bytes| self.keep_for_merging(path, bytes));
                self.agree(path, here);
                return Ok(true);
            }
            Step::RemoveHere => {
                let is_done = self.folder.replace(path, here, None, true)?;
                if is_done {
                    self.agree(path, None);
                    self.say(format!("The host removed {path}. A copy is in backups"));
                }
                return Ok(is_done);
            }
            Step::RemoveThere => Request::Replace { expected: there, new: None },
            Step::Send => {
                let Some(bytes) = self.folder.read(path)? else { return Ok(false) };
                self.keep_for_merging(path, &bytes);
                self.record.contents.sent.extend(here.map(|digest| (path.clone(), digest)));
                self.record.contents.own.insert(path.clone());
                Request::Replace { expected: there, new: Some(bytes) }
            }
            Step::Fetch => {
                self.folder.kinds.check(path).map_err(anyhow::Error::msg)?;
                Request::Fetch
            }
        };
        self.asked.insert(path.clone(), (Some(step), versions));
        requests.push((path.clone(), request));
        Ok(true)
    }

    fn take_answer(
        &mut self,
        path: &AssetPath,
        step: Option<Step>,
        [here, _]: Versions,
        answer: Answer,
    ) -> Result<bool> {
        match (step, answer) {
            (_, Answer::Refused(why)) => bail!("the host refused it: {}", printable(&why)),
            (Some(Step::Fetch), Answer::Content(theirs)) => return self.take(path, here, &theirs),
            (Some(Step::Send | Step::RemoveThere), Answer::Done) => {
                self.agree(path, here);
                self.say(format!(
                    "{} {path}",
                    if here.is_some() { "Sent" } else { "The host too has removed" }
                ));
            }
            (None, _) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Puts the host's version of a file in place of this side's, or merges the two.
    fn take(&mut self, path: &AssetPath, here: Option<Digest>, theirs: &[u8]) -> Result<bool> {
        let agreed = self.record.contents.agreed.get(path).copied();
        let mut merged = Merged { bytes: theirs.to_vec(), is_complete: true };
        let mut ours = None;
        if here.is_some() && here != agreed {
            let Some(bytes) = self.folder.read(path)? else { return Ok(false) };
            let base = agreed.and_then(|digest| self.record.version(digest));
            merged = base
                .and_then(|base| (self.merger.merge)(path.as_str().as_ref(), &base, theirs, &bytes))
                .unwrap_or(Merged { is_complete: false, ..merged });
            ours = Some(bytes);
        }
        // The host may have saved from an editor that never loaded this side's last version.
        let backs_up = ours.is_some() || self.record.contents.own.contains(path);
        if !self.folder.replace(path, here, Some(&merged.bytes), backs_up)? {
            return Ok(false);
        }
        self.keep_for_merging(path, theirs);
        self.agree(path, Some(Digest::of(theirs)));
        self.record.contents.own.remove(path);

        match ours {
            Some(ours) if !merged.is_complete => {
                let backup = self.folder.back_up(path, &ours)?;
                let warning = format!(
                    "You and the host both changed {path}. Your version is kept as {backup}"
                );
                self.notices.push(Notice::Warning(warning));
                self.set_aside.push_back((path.clone(), ours));
            }
            Some(_) => self.say(format!("Merged your changes to {path} with the host's")),
            None if here.is_some() => self.say(format!("Received {path}")),
            None => {}
        }
        Ok(true)
    }

    fn note_outcome(&mut self, path: &AssetPath, versions: Versions, outcome: Result<bool>) {
        if let Err(error) = &outcome {
            self.notices.push(Notice::Warning(format!("{path} is not shared: {error:#}")));
        }
        if !matches!(outcome, Ok(true)) {
            self.failed.insert(path.clone(), versions);
        }
    }

    fn agree(&mut self, path: &AssetPath, version: Option<Digest>) {
        let record = &mut self.record.contents;
        record.sent.remove(path);
        match version {
            Some(digest) => _ = record.agreed.insert(path.clone(), digest),
            None => _ = (record.agreed.remove(path), record.own.remove(path)),
        }
    }

    fn keep_for_merging(&self, path: &AssetPath, bytes: &[u8]) {
        if self.merger.extensions.contains(&path.extension()) {
            self.record.keep_version(bytes);
        }
    }

    fn say(&mut self, status: String) {
        self.notices.push(Notice::Status(status));
    }
}
