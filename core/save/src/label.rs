//! Where a slot lies in the memory, and the label by which it is found.

use alloc::vec::Vec;
use core::ops::Range;

use destructure_engine::platform::pages::{LABEL_BYTES, PAGE_BYTES, PAGES, pages_for};
use destructure_engine::state::{Checksum, Reader, State};

use crate::{BYTES, Memory};

/// The small save keeps to three of `agb_save`'s blocks at the start and six at the end.
const START: usize = 3 * 128;
const _: () = assert!(START + PAGES * PAGE_BYTES == BYTES - 6 * 128);

/// A label's first byte, which is the layout's version. It is written last, and cleared first.
const MARK: u8 = 2;

/// The most that is read or written at once. No share crosses from one page to the next.
pub const SHARE_BYTES: usize = PAGE_BYTES / 4;
const _: () = assert!(PAGE_BYTES.is_multiple_of(SHARE_BYTES));

/// The most pages that a slot has: it must be possible to write it again beside them.
pub const MOST_PAGES: usize = PAGES / 2;

/// Some pages, a bit for each. A slot fills its own from the lowest up.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub struct Pages(pub u32);

impl Pages {
    pub const fn only(page: usize) -> Self {
        Self(1 << page)
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..PAGES).filter(move |&page| self.has(page))
    }

    pub const fn has(self, page: usize) -> bool {
        self.0 >> page & 1 != 0
    }

    /// The lowest `count` that are not among these.
    pub fn others(self, count: usize) -> Option<Self> {
        let others = Self(!self.0).iter().take(count).fold(0_u32, |bits, page| bits | 1 << page);
        (others.count_ones() as usize == count).then_some(Self(others))
    }

    /// Where in the memory the byte at `offset` in them is.
    fn address(self, offset: usize) -> usize {
        let page = self.iter().nth(offset / PAGE_BYTES).unwrap_or_default();
        START + page * PAGE_BYTES + offset % PAGE_BYTES
    }

    /// Takes away the label of the slot in them, with one byte.
    pub fn unmark(self, memory: &mut impl Memory) {
        if self != Self::default() {
            memory.write(self.address(0), &[0]);
        }
    }
}

/// What begins the first page of a slot, after the mark.
#[derive(Clone, Copy, State)]
pub struct Label {
    pub slot: u8,
    /// One more than that of the copy which it replaces.
    pub sequence: u8,
    pub pages: Pages,
    pub length: u16,
    /// Of the fields above, and then of the slot's bytes.
    pub checksum: Checksum,
}

impl Label {
    /// The label at the start of these pages, if there is one that makes sense there.
    pub fn read(memory: &impl Memory, pages: Pages) -> Option<Self> {
        let mut bytes = [0; LABEL_BYTES + 2];
        memory.read(pages.address(0), &mut bytes);
        let (MARK, label, [b'D', b'S']): (u8, Self, [u8; 2]) = Reader::new(&bytes).read().ok()?
        else {
            return None;
        };
        let count = label.pages.0.count_ones() as usize;
        let is_sound = usize::from(label.slot) < PAGES
            && label.pages.0.trailing_zeros() == pages.0.trailing_zeros()
            && count == pages_for(label.length.into())
            && count <= MOST_PAGES;
        is_sound.then_some(label)
    }

    /// Writes it, which makes the bytes after it the slot.
    pub fn commit(&self, memory: &mut impl Memory) {
        let mut bytes = Vec::with_capacity(LABEL_BYTES);
        self.write(&mut bytes);
        memory.write(self.pages.address(1), &bytes);
        memory.write(self.pages.address(0), &[MARK]);
    }

    /// What its checksum is before the first of the slot's bytes.
    pub fn seed(&self) -> Checksum {
        Checksum::of(&(self.slot, self.sequence, (self.pages, self.length)))
    }

    /// Whether the slot's bytes are those that were written.
    pub fn is_intact(&self, memory: &impl Memory) -> bool {
        let mut buffer = [0; SHARE_BYTES];
        let checksum = self.shares().fold(self.seed(), |checksum, (address, part)| {
            let bytes = &mut buffer[..part.len()];
            memory.read(address, bytes);
            checksum.with(bytes)
        });
        checksum == self.checksum
    }

    /// Where one share is in the memory, and which of the slot's bytes it has. `None` past the last.
    pub fn share(&self, index: usize) -> Option<(usize, Range<usize>)> {
        let start = (index * SHARE_BYTES).saturating_sub(LABEL_BYTES);
        let end = ((index + 1) * SHARE_BYTES - LABEL_BYTES).min(self.length.into());
        (start < end).then(|| (self.pages.address(LABEL_BYTES + start), start..end))
    }

    pub fn shares(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        (0..).map_while(|index| self.share(index))
    }
}
