//! A guest's edits that the host has not yet taken.
//!
//! The guest shows the host's version of a document with these on top, so a slider does not wait for
//! the line, and an edit outlasts a lost connection.

use crate::store::{Change, DocumentId, Store, Version, merge};

#[derive(Default)]
pub struct Pending(Vec<Entry>);

struct Entry {
    change: Change,
    is_sent: bool,
    /// Whether it has had to wait for a connection.
    is_late: bool,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A change that goes on from one not yet sent becomes part of that one.
    pub fn push(&mut self, change: Change) {
        let last = self.0.iter_mut().rfind(|it| it.change.document == change.document);
        match last.filter(|it| !it.is_sent && it.change.after == change.before) {
            Some(last) => last.change.after = change.after,
            None => self.0.push(Entry { change, is_sent: false, is_late: false }),
        }
    }

    /// The changes to send now, and whether each is late. A document has one on its way at a time.
    pub fn due(&mut self) -> Vec<(Change, bool)> {
        let (mut seen, mut due) = (Vec::new(), Vec::new());
        for entry in &mut self.0 {
            if !seen.contains(&entry.change.document)
                && !std::mem::replace(&mut entry.is_sent, true)
            {
                due.push((entry.change.clone(), entry.is_late));
            }
            seen.push(entry.change.document);
        }
        due
    }

    /// Removes the change that the host has answered.
    pub fn settle(&mut self, id: DocumentId) -> Option<Change> {
        let at = self.0.iter().position(|it| it.is_sent && it.change.document == id)?;
        Some(self.0.remove(at).change)
    }

    /// What was on its way may not have arrived, and goes again. If it has, that changes nothing.
    pub fn reconnect(&mut self) {
        self.0.iter_mut().for_each(|entry| (entry.is_sent, entry.is_late) = (false, true));
    }

    /// The host's version of a document, with the changes that it lacks.
    pub fn on_top_of(&self, store: &Store, id: DocumentId, version: Version) -> Version {
        let changes = self.0.iter().map(|it| &it.change).filter(|it| it.document == id);
        changes.fold(version, |version, change| {
            let merged = merge(store.path(id), &change.before, &change.after, &version);
            merged.map_or(version, |it| it.bytes.into())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_show_over_the_hosts_and_are_sent_again_after_a_lost_connection() {
        let version = |text: &str| Version::from(text.as_bytes());
        let (mut store, mut pending) = (Store::default(), Pending::default());
        let document = store.add("a.toml".as_ref(), version(""));
        let change = |from: u8| {
            let [before, after] = [from, from + 1].map(|it| version(&format!("a = {it}\n")));
            Change { document, before, after }
        };
        let due = |pending: &mut Pending| {
            Vec::from_iter(
                pending.due().into_iter().map(|(it, is_late)| (it.before[4], it.after[4], is_late)),
            )
        };
        (1..3).for_each(|from| pending.push(change(from)));
        assert_eq!(due(&mut pending), [(b'1', b'3', false)]);
        pending.push(change(3));
        assert_eq!(due(&mut pending), []);
        assert_eq!(
            pending.on_top_of(&store, document, version("a = 1\nb = 7\n")),
            version("a = 4\nb = 7\n")
        );

        pending.push(change(4));
        pending.reconnect();
        for expected in [(b'1', b'3', true), (b'3', b'5', true)] {
            assert_eq!(due(&mut pending), [expected]);
            pending.settle(document);
        }
        assert!(pending.is_empty());
    }
}
