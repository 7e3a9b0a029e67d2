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
    Carried(Carried),
}

/// A state from an earlier build of the code, which this build's own ticks might not lead to.
#[derive(Clone)]
pub struct Carried {
    pub snapshot: Snapshot,
    /// Whether the code was rebuilt at its tick. The others keep the recent past as it was.
    is_rebuild: bool,
    /// The edits that led to it. It counts only while just these come before it.
    edits: Vec<EditId>,
}

/// An edit's tick, and when it was first made.
type EditId = (u32, Instant);

/// A guest's name, or `None` for the user of this machine.
pub type Author<'a> = Option<&'a str>;

/// A value that was given to a field of the game's state.
#[derive(Clone)]
pub struct Edit {
    pub path: Path,
    pub value: Value,
    /// What the game was shown with, which may be newer than what its tick was played with.
    pub assets: Assets,
    pub made: Instant,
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

    /// The ticks after which the user changed the game.
    pub fn marks(&self) -> impl Iterator<Item = u32> {
        let is_shown = |change: &Change| !matches!(change, Change::Carried(it) if !it.is_rebuild);
        self.changes.iter().filter(move |(_, all)| all.iter().any(is_shown)).map(|(&tick, _)| tick)
    }

    /// Each edit up to a tick, in order.
    fn edits(&self, last: u32) -> impl Iterator<Item = (u32, &Edit)> {
        self.changes.range(..=last).flat_map(|(&tick, changes)| edits_in(tick, changes))
    }

    /// Adds a carried state after a tick's other changes.
    pub fn carry(&mut self, tick: u32, snapshot: Snapshot, is_rebuild: bool) {
        let edits = self.edits(tick).map(|(at, edit)| (at, edit.made)).collect();
        let carried = Carried { snapshot, is_rebuild, edits };
        self.changes.entry(tick).or_default().push(Change::Carried(carried));
    }

    /// Drops every state, as another build cannot read them.
    pub fn forget_states(&mut self) {
        self.snapshots.clear();
        self.remove_changes(|change| matches!(change, Change::Carried(_)));
    }

    fn remove_changes(&mut self, goes: impl Fn(&Change) -> bool) {
        self.changes.retain(|_, changes| {
            changes.retain(|change| !goes(change));
            !changes.is_empty()
        });
    }

    /// What is to be done after a tick. A carried state that counts takes the place of all before it.
    pub fn changes_at(&self, tick: u32) -> Vec<Change> {
        let all = self.changes.get(&tick).map_or(&[][..], Vec::as_slice);
        let carried = self.carried_at(tick).map(|(place, _)| place);
        let due = all.iter().enumerate().skip(carried.unwrap_or(0));
        due.filter(|&(place, change)| {
            Some(place) == carried || !matches!(change, Change::Carried(_))
        })
        .map(|(_, change)| change.clone())
        .collect()
    }

    /// The last carried state up to a tick that counts, with its tick.
    pub fn last_carried(&self, tick: u32) -> Option<(u32, &Snapshot)> {
        let mut ticks = self.changes.range(..=tick).rev();
        ticks.find_map(|(&at, _)| self.carried_at(at).map(|(_, snapshot)| (at, snapshot)))
    }

    /// A tick's carried state, if it counts, and its place among the changes.
    fn carried_at(&self, tick: u32) -> Option<(usize, &Snapshot)> {
        let all = self.changes.get(&tick)?;
        let (place, carried) = all.iter().enumerate().find_map(|(place, change)| match change {
            Change::Carried(carried) => Some((place, carried)),
            _ => None,
        })?;
        let before =
            self.edits(tick).filter(|&(at, _)| at < tick).chain(edits_in(tick, &all[..place]));
        let expected = carried.edits.iter().copied().filter(|&(at, _)| at >= self.start);
        expected.eq(before.map(|(at, edit)| (at, edit.made))).then_some((place, &carried.snapshot))
    }

    /// Adds an edit at any tick. One that goes on with a drag takes the place of the last.
    pub fn add_edit(&mut self, tick: u32, edit: Edit, continues_drag: bool) {
        self.snapshots.split_off(&(tick + 1));
        let changes = self.changes.entry(tick).or_default();
        let is_same = |it: &Edit| (&it.path, &it.author) == (&edit.path, &edit.author);
        changes.pop_if(|last| continues_drag && matches!(last, Change::Edit(it) if is_same(it)));
        changes.push(Change::Edit(edit));
    }

    /// An author's newest edit, and its tick.
    pub fn last_edit(&self, author: Author<'_>) -> Option<(u32, &Edit)> {
        let own = self.edits(u32::MAX).filter(|(_, edit)| edit.author.as_deref() == author);
        own.max_by_key(|(_, edit)| edit.at)
    }

    /// Takes the newest edit back, and gives its tick.
    pub fn undo(&mut self, author: Author<'_>) -> Option<u32> {
        let (tick, edit) = self.last_edit(author).map(|(tick, edit)| (tick, edit.clone()))?;
        self.remove_changes(|change| matches!(change, Change::Edit(it) if it.made == edit.made));
        self.snapshots.split_off(&(tick + 1));
        self.undone.push((tick, Edit { at: Instant::now(), ..edit }));
        Some(tick)
    }

    /// Where in `undone` an author's last one is.
    pub fn last_undone(&self, author: Author<'_>) -> Option<usize> {
        self.undone.iter().rposition(|(_, edit)| edit.author.as_deref() == author)
    }

    /// Makes the last undone edit again, and gives its tick.
    pub fn redo(&mut self, author: Author<'_>) -> Option<u32> {
        let (tick, edit) = self.undone.remove(self.last_undone(author)?);
        self.add_edit(tick, Edit { at: Instant::now(), ..edit }, false);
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

fn edits_in(tick: u32, changes: &[Change]) -> impl Iterator<Item = (u32, &Edit)> {
    changes.iter().filter_map(move |change| match change {
        Change::Edit(edit) => Some((tick, edit)),
        _ => None,
    })
}
