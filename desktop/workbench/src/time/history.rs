//! All that has happened in a run: its input, changes and snapshots, within a memory budget.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use destructure_desktop::platform::remote::{PackId, Path, Value};
use destructure_engine::input::Input;
use destructure_engine::math::Vec2;
use destructure_engine::physics::BodyId;

use super::chunks::{ChunkStore, Chunked};

const MIN_SNAPSHOTS: usize = 16;

/// One build of the assets.
#[derive(Clone)]
pub struct Assets {
    pub id: PackId,
    pub bytes: Chunked,
}

/// The state after a tick, and the assets that it was running with.
#[derive(Clone)]
pub struct Snapshot {
    pub assets: Assets,
    pub state: Chunked,
}

/// Something that was done to the game between two ticks.
#[derive(Clone)]
pub enum Change {
    Assets(Assets),
    Move(BodyId, Vec2),
    Edit(Edit),
    /// A state that was carried over from an earlier build of the code. It is its tick's first change.
    State(Snapshot),
}

/// A guest's name, or `None` for the user of this machine.
pub type Author<'a> = Option<&'a str>;

/// A value that was given to a field of the game's state.
#[derive(Clone)]
pub struct Edit {
    pub path: Path,
    pub value: Value,
    /// Only they can undo it.
    pub author: Option<String>,
    /// When it was made, undone or redone, which orders it among the edits of files.
    pub at: Instant,
}

pub struct History {
    /// The assets at power-on.
    pub first: Assets,
    /// The input of tick 1 comes first.
    pub inputs: Vec<Input>,
    /// By the tick that they follow.
    pub changes: BTreeMap<u32, Vec<Change>>,
    /// Taken before their tick's changes. They only save time, so any may be dropped.
    pub snapshots: BTreeMap<u32, Snapshot>,
    /// The earliest tick that can be reached. It has a snapshot, unless it is 0.
    pub start: u32,
    pub chunk_store: ChunkStore,
    /// The edits that can be redone, each with its tick.
    pub undone: Vec<(u32, Edit)>,
    budget: usize,
}

impl History {
    pub fn new(pack: &[u8], budget: usize) -> Self {
        let mut chunk_store = ChunkStore::default();
        Self {
            first: Assets { id: PackId(0), bytes: chunk_store.put(pack) },
            inputs: Vec::new(),
            changes: BTreeMap::new(),
            snapshots: BTreeMap::new(),
            start: 0,
            chunk_store,
            undone: Vec::new(),
            budget,
        }
    }

    pub fn end(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The input that leads from the first of these ticks to their end.
    pub fn inputs(&self, ticks: Range<u32>) -> Vec<Input> {
        self.inputs[ticks.start as usize..ticks.end as usize].to_vec()
    }

    /// Forgets all that came after a tick and its changes.
    pub fn cut(&mut self, tick: u32) {
        self.inputs.truncate(tick as usize);
        self.changes.split_off(&(tick + 1));
        self.snapshots.split_off(&(tick + 1));
        self.undone.retain(|&(at, _)| at <= tick);
    }

    /// Keeps the input that came after a tick, but none of the states that it led to.
    pub fn forget_states_after(&mut self, tick: u32) {
        self.snapshots.split_off(&(tick + 1));
        for change in self.changes.range_mut(tick + 1..).flat_map(|(_, changes)| changes) {
            if let Change::State(snapshot) = change {
                *change = Change::Assets(snapshot.assets.clone());
            }
        }
    }

    /// The last state up to a tick that was carried over, with its tick.
    pub fn last_carried(&self, tick: u32) -> Option<(u32, &Snapshot)> {
        self.changes.range(..=tick).rev().find_map(|(&at, changes)| match changes.first()? {
            Change::State(snapshot) => Some((at, snapshot)),
            _ => None,
        })
    }

    /// Adds an edit at any tick. A drag leaves only where it ended.
    pub fn add_edit(&mut self, tick: u32, path: Path, value: Value, author: Author<'_>) {
        self.forget_states_after(tick);
        let changes = self.changes.entry(tick).or_default();
        let author = author.map(str::to_owned);
        changes.pop_if(
            |last| matches!(last, Change::Edit(it) if it.path == path && it.author == author),
        );
        changes.push(Change::Edit(Edit { path, value, author, at: Instant::now() }));
    }

    /// An author's newest edit, and its tick. Those before a carried state are part of it for good.
    pub fn last_edit(&self, author: Author<'_>) -> Option<(u32, &Edit)> {
        let since = self.last_carried(u32::MAX).map_or(0, |(tick, _)| tick);
        let edits = self.changes.range(since..).flat_map(|(&tick, changes)| {
            changes.iter().filter_map(move |change| match change {
                Change::Edit(edit) if edit.author.as_deref() == author => Some((tick, edit)),
                _ => None,
            })
        });
        edits.max_by_key(|(_, edit)| edit.at)
    }

    /// Takes the newest edit back, and gives its tick.
    pub fn undo(&mut self, author: Author<'_>) -> Option<u32> {
        let (tick, edit) = self.last_edit(author).map(|(tick, edit)| (tick, edit.clone()))?;
        let changes = self.changes.get_mut(&tick)?;
        changes.remove(
            changes.iter().rposition(|it| matches!(it, Change::Edit(it) if it.at == edit.at))?,
        );
        self.changes.retain(|_, changes| !changes.is_empty());
        self.forget_states_after(tick);
        self.undone.push((tick, Edit { at: Instant::now(), ..edit }));
        Some(tick)
    }

    /// Where in `undone` an author's last one is.
    pub fn last_undone(&self, author: Author<'_>) -> Option<usize> {
        self.undone.iter().rposition(|(_, edit)| edit.author.as_deref() == author)
    }

    /// Makes the last undone edit again, and gives its tick.
    pub fn redo(&mut self, author: Author<'_>) -> Option<u32> {
        let (tick, Edit { path, value, .. }) = self.undone.remove(self.last_undone(author)?);
        self.add_edit(tick, path, value, author);
        Some(tick)
    }

    /// Adds a change after the last tick. A drag leaves only where it ended.
    pub fn push(&mut self, change: Change) {
        let changes = self.changes.entry(self.end()).or_default();
        if let Change::Move(body, _) = change {
            changes.pop_if(|last| matches!(last, Change::Move(other, _) if *other == body));
        }
        changes.push(change);
    }

    /// Adds a snapshot. Over the budget others are dropped, which makes the past slower to reach.
    pub fn keep(&mut self, tick: u32, snapshot: Snapshot) {
        self.snapshots.insert(tick, snapshot);
        while self.is_over_budget() && self.snapshots.len() > MIN_SNAPSHOTS {
            (0..self.snapshots.len() / 8).for_each(|_| self.drop_least_useful());
        }
    }

    /// The last resort, when the changes themselves are over the budget: forgets the oldest.
    pub fn forget_to_fit(&mut self) {
        while (2..=MIN_SNAPSHOTS).contains(&self.snapshots.len()) && self.is_over_budget() {
            self.snapshots.pop_first();
            if let Some((&tick, snapshot)) = self.snapshots.first_key_value() {
                (self.start, self.first) = (tick, snapshot.assets.clone());
                self.changes = self.changes.split_off(&tick);
            }
        }
    }

    fn is_over_budget(&mut self) -> bool {
        self.chunk_store.bytes() > self.budget && self.chunk_store.sweep() > self.budget
    }

    /// Drops the snapshot that leaves the smallest gap for its age: recent ticks are visited most.
    fn drop_least_useful(&mut self) {
        let (ticks, end) = (self.snapshots.keys().copied().collect::<Vec<_>>(), self.end());
        let loss = |it: &&[u32]| f64::from(it[2] - it[0]) / f64::from(end - it[1] + 1).sqrt();
        if let Some(neighbours) = ticks.windows(3).min_by(|a, b| loss(a).total_cmp(&loss(b))) {
            self.snapshots.remove(&neighbours[1]);
        }
    }
}
