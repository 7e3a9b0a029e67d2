//! What the player has done, as one table of numbers that a save holds.

use destructure_engine::assets::{AssetId, FlagId};
use destructure_engine::level::{Cell, ObjectId};
use destructure_engine::prelude::*;
use destructure_engine::state::{Checksum, NamedSink, NamedSource, ReadError, Sink};
use destructure_engine::story::Variables;

/// Broken blocks matter least, so they leave this much room for the rest.
const RESERVE: usize = 256;

/// A key and a value.
type Fact = [u32; 2];

/// A fact, as tools show it.
#[derive(State)]
struct Entry {
    key: u32,
    value: i32,
}

type Entries = List<Entry, { Progress::CAPACITY }>;

/// Flags, counts, and what has become of objects: it lasts across rooms, deaths and power-off.
///
/// Keys are hashes of names and of stable ids, so a save still means the same after the game's maps
/// and code have changed.
///
/// ```
/// # use destructure_engine::assets::FlagId;
/// # use destructure_kit::Progress;
/// const GEMS: FlagId = FlagId::named("gems");
/// let mut progress = Progress::default();
/// progress.add(GEMS, 2);
/// assert_eq!((progress.get(GEMS), progress.is_set(GEMS)), (2, true));
/// ```
pub struct Progress {
    count: u16,
    /// In order. The kit's own keys may have several values each.
    facts: [Fact; Self::CAPACITY],
}

/// What a number in the [`Progress`] is kept under: a `FlagId`, or an `ObjectId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Key(u32);

impl From<FlagId> for Key {
    #[inline]
    fn from(flag: FlagId) -> Self {
        Self(flag.key())
    }
}

impl From<ObjectId> for Key {
    #[inline]
    fn from(object: ObjectId) -> Self {
        Self(object.to_bits())
    }
}

/// What the kit itself keeps. Saves hold the hashes of these names, so they never change.
#[derive(Clone, Copy)]
pub(crate) struct Topic(u32);

impl Topic {
    /// Of an object: that it is not to be spawned again.
    pub const GONE: Self = Self::named("gone");
    /// Of an object: the level that it was left in, and its feet there.
    pub const LEVEL: Self = Self::named("level");
    pub const PLACE: Self = Self::named("place");
    /// Of an object: each switch or plate that signals to it.
    pub const SIGNAL: Self = Self::named("signal");
    /// Of a level: each object that was left in it, and each block that was broken.
    pub const MOVED: Self = Self::named("moved");
    const BROKEN: Self = Self::named("broken");
    /// Of a room or a level that is one room: that it has been seen. Of a level: that a room of it has.
    pub const VISITED: Self = Self::named("visited");
    pub const ENTERED: Self = Self::named("entered");
    /// Of the game.
    pub const CHECKPOINT: Self = Self::named("checkpoint");
    pub const GAME: Self = Self::named("game");
    pub const TICKS: Self = Self::named("ticks");

    const fn named(name: &str) -> Self {
        Self(Checksum::EMPTY.with(b"kit:").with(name.as_bytes()).to_bits())
    }

    pub const fn key(self) -> Key {
        Key(self.0)
    }

    pub const fn of(self, object: ObjectId) -> Key {
        Key(self.0 ^ object.to_bits())
    }
}

impl Progress {
    /// How many numbers it holds. A flag takes one, and so does a pickup that was taken, a block that
    /// was broken and a room that was visited. An object that was moved takes three.
    pub const CAPACITY: usize = 985;

    /// A number, which is 0 until it is set.
    pub fn get(&self, key: impl Into<Key>) -> i32 {
        self.find(key.into()).unwrap_or(0)
    }

    /// Whether a number is not 0.
    pub fn is_set(&self, key: impl Into<Key>) -> bool {
        self.get(key) != 0
    }

    /// Sets a number. False if it is a new one, and there is no room for it.
    pub fn set(&mut self, key: impl Into<Key>, value: impl Into<i32>) -> bool {
        let (key, value) = (key.into(), value.into());
        let (at, count) = (self.place_of([key.0, 0]), usize::from(self.count));
        match self.facts[..count].get_mut(at) {
            Some(fact) if fact[0] == key.0 => fact[1] = value as u32,
            _ => return self.insert(key, value),
        }
        true
    }

    /// Adds to a number, as [`set`](Self::set) sets it.
    pub fn add(&mut self, key: impl Into<Key>, amount: i32) -> bool {
        let key = key.into();
        self.set(key, self.get(key).saturating_add(amount))
    }

    /// Forgets everything, for a new game.
    pub const fn clear(&mut self) {
        self.count = 0;
    }

    /// The object at which the hero comes back.
    pub fn checkpoint(&self) -> Option<ObjectId> {
        ObjectId::from_bits(self.get(Topic::CHECKPOINT.key()) as u32)
    }

    /// Makes sure that a checkpoint can be set, however full it becomes.
    pub(crate) fn reserve_checkpoint(&mut self) {
        self.add(Topic::CHECKPOINT.key(), 0);
    }

    pub(crate) const fn has_room_for(&self, facts: usize) -> bool {
        self.count as usize + facts <= Self::CAPACITY
    }

    /// Notes a square block as its first cell's column and row, 12 bits each, and its side in cells.
    pub(crate) fn add_broken(&mut self, level: &Level, Cells { first, last }: Cells) {
        if self.has_room_for(RESERVE) {
            let packed = first.column << 20 | first.row << 8 | (last.column - first.column + 1);
            self.insert(Topic::BROKEN.of(level.stable_id()), packed);
        }
    }

    pub(crate) fn broken(&self, level: &Level) -> impl Iterator<Item = Cells> + use<'_> {
        self.all(Topic::BROKEN.of(level.stable_id())).map(|packed| {
            let (column, row, more) =
                (packed >> 20 & 0xFFF, packed >> 8 & 0xFFF, (packed & 0xFF) - 1);
            Cells {
                first: Cell { column, row },
                last: Cell { column: column + more, row: row + more },
            }
        })
    }

    pub(crate) fn find(&self, key: Key) -> Option<i32> {
        self.all(key).next()
    }

    /// Every value of a key.
    pub(crate) fn all(&self, key: Key) -> impl Iterator<Item = i32> + use<'_> {
        let from = &self.in_use()[self.place_of([key.0, 0])..];
        from.iter().take_while(move |fact| fact[0] == key.0).map(|fact| fact[1] as i32)
    }

    /// Gives a key one more value, unless it has that one.
    pub(crate) fn insert(&mut self, key: Key, value: i32) -> bool {
        let (fact, count) = ([key.0, value as u32], usize::from(self.count));
        let at = self.place_of(fact);
        if self.in_use().get(at) != Some(&fact) {
            if count == Self::CAPACITY {
                return false;
            }
            self.facts.copy_within(at..count, at + 1);
            (self.facts[at], self.count) = (fact, self.count + 1);
        }
        true
    }

    /// Takes one value from a key.
    pub(crate) fn remove(&mut self, key: Key, value: i32) {
        let fact = [key.0, value as u32];
        let at = self.place_of(fact);
        if self.in_use().get(at) == Some(&fact) {
            self.facts.copy_within(at + 1..self.count.into(), at);
            self.count -= 1;
        }
    }

    /// Takes a key's only value.
    pub(crate) fn take(&mut self, key: Key) -> Option<i32> {
        self.find(key).inspect(|&value| self.remove(key, value))
    }

    fn place_of(&self, [key, value]: Fact) -> usize {
        self.in_use().partition_point(|it| (it[0], it[1]) < (key, value))
    }

    fn in_use(&self) -> &[Fact] {
        &self.facts[..self.count.into()]
    }
}

impl Default for Progress {
    fn default() -> Self {
        Self { count: 0, facts: [[0; 2]; Self::CAPACITY] }
    }
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        Self { count: self.count, facts: self.facts }
    }

    /// In place: a whole one does not fit the console's stack.
    fn clone_from(&mut self, other: &Self) {
        self.count = other.count;
        self.facts[..other.count.into()].copy_from_slice(other.in_use());
    }
}

impl State for Progress {
    const MAX_BYTES: Option<usize> = Some(2 + size_of::<[Fact; Self::CAPACITY]>());

    fn write(&self, out: &mut impl Sink) {
        self.count.write(out);
        out.put(bytemuck::must_cast_slice(self.in_use()));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut progress = Self { count: input.read()?, ..Self::default() };
        let facts = progress.facts.get_mut(..progress.count.into()).ok_or(ReadError::Invalid)?;
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(facts);
        bytes.copy_from_slice(input.bytes(bytes.len())?);
        if progress.in_use().is_sorted() { Ok(progress) } else { Err(ReadError::Invalid) }
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        let mut entries = Entries::new();
        for &[key, value] in self.in_use() {
            entries.push(Entry { key, value: value.cast_signed() }).ok();
        }
        entries.write_named(out);
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        let entries = Entries::read_named(input)?;
        let mut progress = Self { count: entries.len() as u16, ..Self::default() };
        for (fact, entry) in progress.facts.iter_mut().zip(&entries) {
            *fact = [entry.key, entry.value.cast_unsigned()];
        }
        progress.facts[..entries.len()].sort_unstable();
        Ok(progress)
    }
}

impl SaveData for Progress {
    const GAME: &str = "Destructure kit";
    const VERSION: u16 = 1;
}

impl Variables for Progress {
    fn get(&self, flag: FlagId) -> Option<i32> {
        self.find(flag.into())
    }

    fn set(&mut self, flag: FlagId, value: i32) {
        Self::set(self, flag, value);
    }
}
