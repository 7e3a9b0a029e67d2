//! What a game keeps while the power is off.
//!
//! The save is read once, before the game starts, and is state from then on. The platform copies
//! it out after each change; when and whether it managed to never reaches the game.
//!
//! Every game has the small [`Save`]. One that needs more keeps [`Slots`] too.

mod error;
pub(crate) mod memory;
pub(crate) mod pages;
pub(crate) mod slots;
#[cfg(test)]
mod tests;
mod window;

pub use error::{LoadError, StoreError};
pub use memory::SaveMemory;
pub use pages::slot_capacity;
pub use slots::{AnySlots, Slots};

use destructure_macros::link_optional;

use crate::state::{Checksum, List, Reader, Sink, State};

/// What a game saves.
///
/// ```
/// use destructure_engine::prelude::*;
/// use destructure_engine::state::Reader;
///
/// #[derive(Default, State)]
/// struct Progress {
///     stage: u8,
///     best_time: u32, // New in version 2.
/// }
///
/// impl SaveData for Progress {
///     const GAME: &str = "Cave Diver";
///     const VERSION: u16 = 2;
///
///     fn migrate(_version: u16, old: &mut Reader) -> Option<Self> {
///         Some(Self { stage: old.read().ok()?, best_time: 0 })
///     }
/// }
///
/// # fn start(cx: &mut Context) {
/// let progress: Progress = cx.save.load().unwrap_or_default();
/// # }
/// ```
pub trait SaveData: State {
    /// Tells this game's saves from another's. Never change it.
    const GAME: &'static str;
    /// Raise it whenever the fields change.
    const VERSION: u16;

    /// Makes the data from the bytes that an older version stored.
    fn migrate(_version: u16, _old: &mut Reader<'_>) -> Option<Self> {
        None
    }
}

/// The game's save: `cx.save`.
#[derive(Clone, Debug, Default, PartialEq, Eq, State)]
pub struct Save {
    /// A header and the game's data, or nothing.
    bytes: List<u8, { Self::HEADER + Self::CAPACITY }>,
    /// Whether this tick has changed them.
    changed: bool,
}

impl Save {
    /// The most bytes that a game's data may take.
    pub const CAPACITY: usize = 256;

    const MAGIC: [u8; 2] = *b"DS";
    const FORMAT: u8 = 1;
    /// Magic, format, the hash of the game's name, and the game's version.
    const HEADER: usize = 9;

    /// What was last stored, in this run or an earlier one. An older version is migrated.
    pub fn load<T: SaveData>(&self) -> Result<T, LoadError> {
        link_optional!(save);
        load(&self.bytes)
    }

    /// Saves the data. It is safe to call on any tick; storing what is already there costs no write.
    ///
    /// A newer version's save is refused, until the game has asked the player and called
    /// [`erase`](Self::erase).
    pub fn store<T: SaveData>(&mut self, data: &T) -> Result<(), StoreError> {
        link_optional!(save);
        if matches!(open::<T>(&self.bytes), Err(LoadError::Newer)) {
            return Err(StoreError::Newer);
        }
        let mut draft = Draft { bytes: List::new(), length: 0 };
        header::<T>(T::VERSION).write(&mut draft);
        data.write(&mut draft);
        if draft.length > draft.bytes.len() {
            return Err(StoreError::TooLarge((draft.length - Self::HEADER) as u32));
        }
        self.changed |= self.bytes != draft.bytes;
        self.bytes = draft.bytes;
        Ok(())
    }

    /// Forgets the save, whichever version made it.
    pub fn erase(&mut self) {
        link_optional!(save);
        self.changed |= !self.bytes.is_empty();
        self.bytes.clear();
    }

    /// The save that a platform found. Of a longer one, the header is enough to tell what it is.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let mut draft = Draft { bytes: List::new(), length: 0 };
        draft.put(bytes);
        Self { bytes: draft.bytes, changed: false }
    }

    /// What a platform keeps.
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether the latest tick has changed it.
    pub(crate) const fn has_changed(&self) -> bool {
        self.changed
    }

    /// Whether both are the same version of one game's save, or the earlier is nothing.
    pub(crate) fn continues(&self, earlier: &Self) -> bool {
        earlier.bytes.is_empty()
            || earlier.bytes.get(..Self::HEADER).is_some_and(|it| self.bytes.starts_with(it))
    }

    /// Leaves the last tick behind.
    pub(crate) fn advance(&mut self) {
        self.changed = false;
    }
}

/// Stands for memory that holds something else than a save.
pub(crate) const JUNK: &[u8] = &[0];

/// What comes before the data, in the small save and in a slot.
fn header<T: SaveData>(version: u16) -> impl State {
    (Save::MAGIC, Save::FORMAT, (game::<T>(), version))
}

/// The data that follows a header. An older version is migrated.
#[inline]
fn load<T: SaveData>(bytes: &[u8]) -> Result<T, LoadError> {
    let (version, mut data) = open::<T>(bytes)?;
    if version < T::VERSION {
        return T::migrate(version, &mut data).ok_or(LoadError::Older(version));
    }
    data.read().ok().filter(|_| data.rest().is_empty()).ok_or(LoadError::Damaged)
}

/// The version of this game's save, which is no newer than `T`'s, and its data.
fn open<T: SaveData>(bytes: &[u8]) -> Result<(u16, Reader<'_>), LoadError> {
    let mut input = Reader::new(bytes);
    match input.read() {
        _ if bytes.is_empty() => return Err(LoadError::Empty),
        Ok((Save::MAGIC, Save::FORMAT)) => {}
        Ok((Save::MAGIC, format)) if format > Save::FORMAT => return Err(LoadError::Newer),
        _ => return Err(LoadError::Damaged),
    }
    match input.read::<(Checksum, u16)>() {
        Ok((its_game, version)) if its_game == game::<T>() => {
            (version <= T::VERSION).then_some((version, input)).ok_or(LoadError::Newer)
        }
        _ => Err(LoadError::Damaged),
    }
}

const fn game<T: SaveData>() -> Checksum {
    const { Checksum::EMPTY.with(T::GAME.as_bytes()) }
}

/// Takes what fits, and counts it all.
struct Draft {
    bytes: List<u8, { Save::HEADER + Save::CAPACITY }>,
    length: usize,
}

impl Sink for Draft {
    fn put(&mut self, bytes: &[u8]) {
        self.length += bytes.len();
        bytes.iter().try_for_each(|&byte| self.bytes.push(byte)).ok();
    }
}
