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
        }
    }
}

impl core::error::Error for LoadError {}
impl core::error::Error for StoreError {}
