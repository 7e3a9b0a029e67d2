//! Why a save could not be loaded or stored.

use core::fmt;

use super::Save;
use crate::state::State;

/// Why there is no data to load. In each case the game can start afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum LoadError {
    /// Nothing has been saved, or the cartridge has no save memory.
    Empty,
    /// The memory holds junk, or another game's save.
    Damaged,
    /// The save has this older version, and [`migrate`](super::SaveData::migrate) gave nothing.
    Older(u16),
    /// A newer version of the game made it. Tell the player: nothing is stored until it is erased.
    Newer,
}

/// Why data was not saved. The earlier save stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
pub enum StoreError {
    /// It would replace the save of a newer version of the game.
    Newer,
    /// It takes this many bytes, which is over [`Save::CAPACITY`].
    TooLarge(u32),
    /// The slot is past the last of the [`Slots`](super::Slots).
    NoSuchSlot,
    /// The data is over the [`MAX_BYTES`](State::MAX_BYTES) that its type states; or another version
    /// of the game, with fewer and larger slots, has left too little of the memory. Those slots give
    /// it back at the power-on after they are stored or erased.
    NoRoom,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Empty => "there is no save",
            Self::Damaged => "the save is damaged",
            Self::Older(_) => "the save is too old for this version",
            Self::Newer => "the save is from a newer version",
        })
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Newer => LoadError::Newer.fmt(f),
            Self::TooLarge(bytes) => {
                write!(f, "the data takes {bytes} bytes, and a save holds {}", Save::CAPACITY)
            }
            Self::NoSuchSlot => f.write_str("there is no such slot"),
            Self::NoRoom => f.write_str("there is no room for the save"),
        }
    }
}

impl core::error::Error for LoadError {}
impl core::error::Error for StoreError {}
