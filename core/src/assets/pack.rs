//! The pack's directory: finds an asset's record by its id.

use core::fmt;

use super::AssetId;
use crate::state::{Checksum, ReadError, Reader};

/// The first bytes of every pack.
pub const PACK_MAGIC: [u8; 4] = *b"DPAK";

/// A game's assets, read in place: from ROM on the console, and from memory on the desktop.
///
/// The layout is in `docs/formats.md`.
#[derive(Clone, Copy, Default)]
pub struct Pack {
    bytes: &'static [u8],
    /// Key, offset of the record, its length, and offset of its name; sorted by key.
    directory: &'static [[u32; 4]],
}

/// Why bytes are not a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// They do not begin as a pack does.
    NotAPack,
    /// The pack has this format version, which is not this engine's.
    Version(u32),
    /// The pack is cut short, is not aligned to four bytes, or does not match its checksum.
    Damaged,
}

impl Pack {
    /// The format that this engine reads.
    pub const VERSION: u32 = 1;
    /// Magic, version and checksum. The checksum covers all that follows them.
    const PREAMBLE: usize = 12;

    /// Opens a pack, after checking every byte of it.
    pub fn new(bytes: &'static [u8]) -> Result<Self, PackError> {
        let pack = Self::trusted(bytes)?;
        let stored = Reader::new(&bytes[Self::PREAMBLE - 4..]).read::<Checksum>()?;
        let whole = stored == Checksum::EMPTY.with(&bytes[Self::PREAMBLE..]);
        whole.then_some(pack).ok_or(PackError::Damaged)
    }

    /// Opens a pack without reading it through, which would take the console seconds.
    pub(crate) fn trusted(bytes: &'static [u8]) -> Result<Self, PackError> {
        let mut header = Reader::new(bytes);
        if header.read() != Ok(PACK_MAGIC) {
            return Err(PackError::NotAPack);
        }
        let (version, _checksum, count) = header.read::<(u32, u32, u32)>()?;
        if version != Self::VERSION {
            return Err(PackError::Version(version));
        }
        Ok(Self { bytes, directory: header.slice(count as usize)? })
    }

    /// An asset's bytes, aligned to four.
    pub fn record(&self, id: impl AssetId) -> Option<&'static [u8]> {
        self.record_by_key(id.key())
    }

    pub(crate) fn record_by_key(&self, key: u32) -> Option<&'static [u8]> {
        let &[_, offset, length, _] = self.entry(key)?;
        self.bytes.get(offset as usize..)?.get(..length as usize)
    }

    /// An asset's name.
    pub fn name(&self, id: impl AssetId) -> Option<&'static str> {
        self.name_in(self.entry(id.key())?)
    }

    /// Every asset of one kind, in no useful order.
    pub fn all<Id: AssetId>(&self) -> impl Iterator<Item = Id> + use<Id> {
        let pack = *self;
        self.directory.iter().filter_map(move |entry| {
            Some(Id::from_name(pack.name_in(entry)?)).filter(|id| id.key() == entry[0])
        })
    }

    /// The whole pack.
    pub const fn bytes(&self) -> &'static [u8] {
        self.bytes
    }

    /// Keys are hashes, and so evenly spread: two guesses come within a few places of any.
    fn entry(&self, key: u32) -> Option<&'static [u32; 4]> {
        let (directory, count) = (self.directory, self.directory.len());
        let place = |key: u32| ((key >> 20) as usize * count) >> 12;
        let guess = place(key);
        let mut at = (2 * guess).saturating_sub(place(directory.get(guess)?[0])).min(count - 1);
        while directory[at][0] > key {
            at = at.checked_sub(1)?;
        }
        directory[at..].iter().find(|entry| entry[0] >= key).filter(|entry| entry[0] == key)
    }

    fn name_in(&self, &[.., offset]: &[u32; 4]) -> Option<&'static str> {
        Reader::new(self.bytes.get(offset as usize..)?).text().ok()
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({} assets, {} bytes)", self.directory.len(), self.bytes.len())
    }
}

impl From<ReadError> for PackError {
    fn from(_: ReadError) -> Self {
        Self::Damaged
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPack => f.write_str("this is not a Destructure pack"),
            Self::Version(version) => write!(
                f,
                "the pack has format {version} and this engine reads format {}; \
                 build it with the `destructure` that matches the game's engine",
                Pack::VERSION
            ),
            Self::Damaged => f.write_str("the pack is damaged; build it again"),
        }
    }
}

impl core::error::Error for PackError {}
