//! The small save and the slots together, as one run leaves them to the next.

use core::fmt;

use super::Save;
use super::slots::{AnySlots, SlotSource};
use crate::state::Reader;

/// All that a game has saved: its small [`Save`] and its [`Slots`](super::Slots).
///
/// It takes 32 KB, and is for tests and tools. [`Simulation::save_memory`] gives one.
///
/// [`Simulation::save_memory`]: crate::runtime::Simulation::save_memory
#[derive(Clone, Default, PartialEq, Eq)]
pub struct SaveMemory(heapless::Vec<u8, BYTES>);

const BYTES: usize = 32 * 1024;
/// To a release that has no slots, this is the start of a newer version's save.
const WITH_SLOTS: &[u8] = b"DS\x02";

impl SaveMemory {
    /// What a running game has saved.
    pub(crate) fn of(save: &Save, slots: Option<&dyn AnySlots>) -> Self {
        let mut memory = Self::from_bytes(save.bytes());
        let Some(slots) = slots else { return memory };
        for slot in 0..slots.changes().len() {
            memory.add_slot(slot, slots.length(slot), |bytes| slots.copy_out(slot, 0, bytes));
        }
        memory
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.iter().copied().take(BYTES).collect())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Adds a byte, if there is room.
    pub(crate) fn push(&mut self, byte: u8) {
        self.0.push(byte).ok();
    }

    /// Adds a slot of `length` bytes, which `fill` gives. The save memory is smaller than this, so
    /// whatever it can hold fits.
    pub(crate) fn add_slot(&mut self, slot: usize, length: usize, fill: impl FnOnce(&mut [u8])) {
        if length == 0 {
            return;
        }
        if SaveBytes(&self.0).split().1.is_empty() {
            let save = SaveBytes(&self.0).save();
            *self = Self::from_bytes(WITH_SLOTS);
            self.add_counted(save.bytes().len(), |bytes| bytes.copy_from_slice(save.bytes()));
        }
        self.0.push(slot as u8).ok();
        self.add_counted(length, fill);
    }

    fn add_counted(&mut self, length: usize, fill: impl FnOnce(&mut [u8])) {
        self.0.extend_from_slice(&(length as u16).to_le_bytes()).ok();
        let start = self.0.len();
        if self.0.resize(start + length, 0).is_ok() {
            fill(&mut self.0[start..]);
        }
    }
}

impl fmt::Debug for SaveMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SaveMemory({:02x?})", self.bytes())
    }
}

/// The bytes of a [`SaveMemory`], read where they lie. With no slot in use they are the [`Save`]'s.
#[derive(Clone, Copy, Debug)]
pub struct SaveBytes<'a>(pub &'a [u8]);

impl<'a> SaveBytes<'a> {
    /// The small save.
    pub fn save(self) -> Save {
        Save::from_bytes(self.split().0)
    }

    /// The bytes of a slot. An empty one has none.
    pub fn slot(self, slot: usize) -> &'a [u8] {
        let mut slots = Reader::new(self.split().1);
        let next = || slots.read::<u8>().ok().zip(slots.counted().ok());
        let found = core::iter::from_fn(next).find(|&(number, _)| usize::from(number) == slot);
        found.map_or(&[], |(_, bytes)| bytes)
    }

    /// The bytes of the small save, and of all the slots.
    fn split(self) -> (&'a [u8], &'a [u8]) {
        let mut parts = Reader::new(self.0.strip_prefix(WITH_SLOTS).unwrap_or_default());
        parts.counted().map_or((self.0, &[]), |save| (save, parts.rest()))
    }
}

impl SlotSource for SaveBytes<'_> {
    fn lend(&self, slot: usize, read: &mut dyn FnMut(&[u8])) {
        read(self.slot(slot));
    }
}
