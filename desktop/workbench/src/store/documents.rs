//! The files that the editors have open: their unsaved edits, undo, saving and conflicts.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{fs, io};

use destructure_desktop::platform::files;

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
}

/// The version that undoing or redoing swaps in.
struct Step {
    document: DocumentId,
    name: String,
    version: Version,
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
}

impl Store {
    /// The document for a file, which is read the first time.
    pub fn open(&mut self, path: &Path) -> io::Result<DocumentId> {
        if let Some(index) = self.documents.iter().position(|document| document.path == path) {
            return Ok(DocumentId(index));
        }
        let saved = Version::from(fs::read(path)?);
        let (path, present) = (path.to_owned(), saved.clone());
        self.documents.push(Document { path, present, saved, in_conflict: false });
        Ok(DocumentId(self.documents.len() - 1))
    }

    pub fn path(&self, id: DocumentId) -> &Path {
        &self.documents[id.0].path
    }

    pub fn version(&self, id: DocumentId) -> Version {
        self.documents[id.0].present.clone()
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

        self.undo.pop_if(|_| continues_drag);
        self.is_dragging = *after != *before;
        if self.is_dragging {
            let (name, at) = (name.to_owned(), Instant::now());
            self.undo.push(Step { document: id, name, version: before, at });
        }
        self.undo.drain(..self.undo.len().saturating_sub(MAX_UNDO_STEPS));
        self.redo.clear();
        (self.documents[id.0].present, self.has_changed) = (after.into(), true);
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
        let step = self.undo.pop().map(|step| self.swap(step));
        self.redo.extend(step);
        // If that undid its last edit, a document is no longer in conflict, and follows its file.
        self.refresh();
    }

    pub fn redo(&mut self) {
        let step = self.redo.pop().map(|step| self.swap(step));
        self.undo.extend(step);
        self.refresh();
    }

    fn swap(&mut self, mut step: Step) -> Step {
        std::mem::swap(&mut step.version, &mut self.documents[step.document.0].present);
        (self.is_dragging, self.has_changed) = (false, true);
        Step { at: Instant::now(), ..step }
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
        (0..self.documents.len()).filter(|&at| self.documents[at].in_conflict).map(DocumentId)
    }

    /// Reads every file again. A document with no edits follows its file.
    pub fn refresh(&mut self) {
        for (index, document) in self.documents.iter_mut().enumerate() {
            let on_disk = fs::read(&document.path).ok().map(Version::from);
            let differs = on_disk.as_ref() != Some(&document.saved);
            match on_disk.filter(|_| differs) {
                Some(theirs) if theirs == document.present => document.saved = theirs,
                Some(theirs) if !document.is_edited() => {
                    (document.present, document.saved) = (theirs.clone(), theirs);
                    // Undoing to an older version would silently revert the change on disk.
                    self.undo.retain(|step| step.document.0 != index);
                    self.redo.retain(|step| step.document.0 != index);
                }
                _ => {}
            }
            document.in_conflict = differs && document.is_edited();
        }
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
