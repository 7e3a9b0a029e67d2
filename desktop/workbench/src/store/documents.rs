//! The files that the editors have open: their unsaved edits, undo, saving and conflicts.
//!
//! In a shared document a team-mate's changes come between the user's own. So a step is undone by a
//! merge, which takes back what that step changed and leaves the rest.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{fs, io};

use destructure_desktop::platform::files;

use super::merge::{is_readable, merge};

/// How many steps can be undone.
const MAX_UNDO_STEPS: usize = 500;

/// A file's whole content at one time.
pub type Version = Arc<[u8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(usize);

struct Document {
    path: PathBuf,
    present: Version,
    /// What the file held when it was last read or written.
    saved: Version,
    /// Whether the file holds something else by now, which saving would lose.
    in_conflict: bool,
    /// Whether a file that changes under unsaved edits is merged with them, with no question.
    is_shared: bool,
    /// Whether it follows the host's document, and not its own file.
    follows_host: bool,
}

/// An edit, an undo or a redo that the user made.
#[derive(Clone)]
pub struct Change {
    pub document: DocumentId,
    pub before: Version,
    pub after: Version,
}

/// The version that undoing or redoing swaps in.
struct Step {
    document: DocumentId,
    name: String,
    version: Version,
    /// What it replaces, unless a team-mate has changed the document since.
    replaces: Version,
    /// When it was made, undone or redone.
    at: Instant,
}

#[derive(Default)]
pub struct Store {
    documents: Vec<Document>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether the last step is a drag that may still go on.
    is_dragging: bool,
    has_changed: bool,
    /// The user's changes, if they are wanted: a guest takes them from here to the host.
    pub journal: Option<Vec<Change>>,
    /// Unsaved versions that a file has taken the place of. Whoever shares the document keeps them.
    pub displaced: Vec<(DocumentId, Version)>,
}

impl Store {
    /// The document for a file, which is read the first time.
    pub fn open(&mut self, path: &Path) -> io::Result<DocumentId> {
        self.find(path).map_or_else(|| Ok(self.add(path, fs::read(path)?.into())), Ok)
    }

    /// The document for a file, if it is open.
    pub fn find(&self, path: &Path) -> Option<DocumentId> {
        self.documents.iter().position(|document| document.path == path).map(DocumentId)
    }

    /// Opens a document on a file that is taken to hold this.
    pub fn add(&mut self, path: &Path, saved: Version) -> DocumentId {
        let (path, present) = (path.to_owned(), saved.clone());
        self.documents.push(Document {
            path,
            present,
            saved,
            in_conflict: false,
            is_shared: false,
            follows_host: false,
        });
        DocumentId(self.documents.len() - 1)
    }

    pub fn documents(&self) -> impl Iterator<Item = DocumentId> + use<> {
        (0..self.documents.len()).map(DocumentId)
    }

    pub fn path(&self, id: DocumentId) -> &Path {
        &self.documents[id.0].path
    }

    pub fn version(&self, id: DocumentId) -> Version {
        self.documents[id.0].present.clone()
    }

    pub fn saved_version(&self, id: DocumentId) -> Version {
        self.documents[id.0].saved.clone()
    }

    /// Commits what `edit` makes of a version, unless it makes nothing.
    ///
    /// Until [`end_drag`](Self::end_drag), edits of one name are one step, and each starts from the
    /// version before the first.
    pub fn edit(
        &mut self,
        id: DocumentId,
        name: &str,
        edit: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
    ) {
        let drag =
            self.undo.last().filter(|it| self.is_dragging && it.document == id && it.name == name);
        let (continues_drag, before) =
            (drag.is_some(), drag.map_or(self.version(id), |it| it.version.clone()));
        let Some(after) = edit(&before).filter(|after| **after != *self.version(id)) else {
            return;
        };

        let after = Version::from(after);
        self.undo.pop_if(|_| continues_drag);
        self.is_dragging = *after != *before;
        if self.is_dragging {
            let (name, replaces, at) = (name.to_owned(), after.clone(), Instant::now());
            self.undo.push(Step { document: id, name, version: before, replaces, at });
        }
        self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO_STEPS));
        self.redo.clear();
        self.commit(id, after);
    }

    fn commit(&mut self, document: DocumentId, after: Version) {
        let before = std::mem::replace(&mut self.documents[document.0].present, after.clone());
        if let Some(journal) = &mut self.journal {
            journal.push(Change { document, before, after });
        }
        self.has_changed = true;
    }

    /// Says that team-mates change a document too, and its file.
    pub fn share(&mut self, id: DocumentId) {
        self.documents[id.0].is_shared = true;
    }

    /// Takes a version that is not the user's doing, and so is no step to undo.
    pub fn receive(&mut self, id: DocumentId, version: Version) {
        let document = &mut self.documents[id.0];
        let old = std::mem::replace(&mut document.present, version.clone());
        if old == version {
            return;
        }
        self.has_changed = true;
        // A drag starts each of its edits from the same version, which must have this change too.
        if let Some(drag) = self.undo.last_mut().filter(|it| self.is_dragging && it.document == id)
        {
            match merge(&document.path, &old, &version, &drag.version) {
                Some(merged) => (drag.version, drag.replaces) = (merged.bytes.into(), version),
                None => self.is_dragging = false,
            }
        }
    }

    /// Makes a document follow the host's, whose file holds `saved`.
    pub fn follow_host(&mut self, id: DocumentId, saved: Version, present: Version) {
        let document = &mut self.documents[id.0];
        (document.saved, document.follows_host, document.in_conflict) = (saved, true, false);
        self.receive(id, present);
    }

    /// Makes every document follow its own file again.
    pub fn leave_host(&mut self) {
        self.documents.iter_mut().for_each(|document| document.follows_host = false);
    }

    pub fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    /// Ends a drag.
    pub fn end_drag(&mut self) {
        self.is_dragging = false;
    }

    pub fn next_undo(&self) -> Option<&str> {
        self.undo.last().map(|step| step.name.as_str())
    }

    pub fn next_redo(&self) -> Option<&str> {
        self.redo.last().map(|step| step.name.as_str())
    }

    /// When the next step to undo was made, and the next to redo was undone.
    pub fn step_times(&self) -> [Option<Instant>; 2] {
        [&self.undo, &self.redo].map(|steps| steps.last().map(|step| step.at))
    }

    pub fn undo(&mut self) {
        let step = self.undo.pop().and_then(|step| self.swap(step));
        self.redo.extend(step);
        // If that undid its last edit, a document is no longer in conflict, and follows its file.
        self.refresh();
    }

    pub fn redo(&mut self) {
        let step = self.redo.pop().and_then(|step| self.swap(step));
        self.undo.extend(step);
        self.refresh();
    }

    /// Gives the step that leads back, unless a team-mate has left nothing of this one.
    fn swap(&mut self, step: Step) -> Option<Step> {
        self.is_dragging = false;
        let present = self.version(step.document);
        let merged = merge(self.path(step.document), &step.replaces, &present, &step.version)?;
        let new = Some(Version::from(merged.bytes)).filter(|new| *new != present)?;
        self.commit(step.document, new.clone());
        Some(Step { version: present, replaces: new, at: Instant::now(), ..step })
    }

    /// Whether a document has changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// What each edited file would hold.
    pub fn unsaved(&self) -> HashMap<PathBuf, Version> {
        let edited = self.documents.iter().filter(|document| document.is_edited());
        edited.map(|document| (document.path.clone(), document.present.clone())).collect()
    }

    /// The edited documents whose files have also changed.
    pub fn conflicts(&self) -> impl Iterator<Item = DocumentId> {
        self.documents().filter(|id| self.documents[id.0].in_conflict)
    }

    /// Reads every file again. A document with no edits follows its file.
    pub fn refresh(&mut self) {
        for id in self.documents() {
            let document = &mut self.documents[id.0];
            if document.follows_host {
                continue;
            }
            let on_disk = fs::read(&document.path).ok().map(Version::from);
            match on_disk.clone().filter(|it| *it != document.saved) {
                Some(theirs) if theirs == document.present => document.saved = theirs,
                Some(theirs) if !document.is_edited() => self.follow_file(id, theirs),
                Some(theirs) if document.is_shared && is_readable(&document.path, &theirs) => {
                    self.merge_file(id, theirs);
                }
                _ => {}
            }
            let document = &mut self.documents[id.0];
            document.in_conflict =
                document.is_edited() && on_disk.as_ref() != Some(&document.saved);
        }
    }

    fn follow_file(&mut self, id: DocumentId, theirs: Version) {
        self.documents[id.0].saved = theirs.clone();
        if self.documents[id.0].is_shared {
            return self.receive(id, theirs);
        }
        self.documents[id.0].present = theirs;
        // Undoing to an older version would silently revert the change on disk.
        self.undo.retain(|step| step.document != id);
        self.redo.retain(|step| step.document != id);
    }

    /// Where the file and the unsaved edits clash, the file wins.
    fn merge_file(&mut self, id: DocumentId, theirs: Version) {
        let document = &mut self.documents[id.0];
        let merged = merge(&document.path, &document.saved, &theirs, &document.present);
        if !merged.as_ref().is_some_and(|it| it.is_complete) {
            self.displaced.push((id, document.present.clone()));
        }
        document.saved = theirs.clone();
        self.receive(id, merged.map_or(theirs, |it| it.bytes.into()));
    }

    /// Writes each edited document that is in no conflict, and gives their paths.
    pub fn save(&mut self) -> io::Result<Vec<PathBuf>> {
        self.refresh();
        let due = self.documents.iter_mut().filter(|it| it.is_edited() && !it.in_conflict);
        due.map(|document| document.write().map(|()| document.path.clone())).collect()
    }

    /// Writes one document, unless that would lose what its file has come to hold.
    pub fn save_one(&mut self, id: DocumentId) -> io::Result<()> {
        self.refresh();
        let document = &mut self.documents[id.0];
        if document.is_edited() && !document.in_conflict { document.write() } else { Ok(()) }
    }

    /// Ends a conflict by writing the document over its file.
    pub fn keep_mine(&mut self, id: DocumentId) -> io::Result<()> {
        self.documents[id.0].write()
    }

    /// Ends a conflict by taking the file's content, as a step that can be undone.
    pub fn take_theirs(&mut self, id: DocumentId) -> io::Result<()> {
        let theirs = fs::read(self.path(id))?;
        self.end_drag();
        self.edit(id, "take the file on disk", |_| Some(theirs));
        let document = &mut self.documents[id.0];
        (document.saved, document.in_conflict) = (document.present.clone(), false);
        Ok(())
    }
}

impl Document {
    fn is_edited(&self) -> bool {
        self.present != self.saved
    }

    fn write(&mut self) -> io::Result<()> {
        files::write(&self.path, &self.present)?;
        (self.saved, self.in_conflict) = (self.present.clone(), false);
        Ok(())
    }
}
