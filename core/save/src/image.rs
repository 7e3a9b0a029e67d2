//! The bytes of a `.sav` file. A short one is taken as ending in blank memory.

use alloc::vec::Vec;

use destructure_engine::platform::pages::PAGES;
use destructure_engine::platform::{SaveAccess, SaveMemoryAccess};
use destructure_engine::save::{AnySlots, Save, SaveMemory};

use crate::{BYTES, Memory, SlotVault, Vault};

impl Memory for &mut Vec<u8> {
    fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self[at..][..bytes.len()]);
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        self[at..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// The small save that an image holds.
pub fn read(image: &[u8]) -> Save {
    Vault::open(&mut whole(image)).1
}

/// The small save and the slots.
pub fn read_all(image: &[u8]) -> SaveMemory {
    let mut memory = SaveMemory::from_bytes(read(image).bytes());
    let mut image = whole(image);
    let vault = SlotVault::open(&mut image);
    (0..PAGES).for_each(|slot| vault.lend(slot, &mut |bytes| memory.add_slot(slot, bytes)));
    memory
}

/// The image after this save has been written to it.
pub fn write(image: &[u8], save: &Save) -> Vec<u8> {
    let mut image = whole(image);
    Vault::open(&mut image).0.write(save);
    image
}

/// The image after one of these slots has been written to it.
pub fn write_slot(image: &[u8], slots: &dyn AnySlots, slot: usize) -> Vec<u8> {
    let mut image = whole(image);
    // The console makes the small save's blocks ready as it starts.
    Vault::open(&mut image);
    SlotVault::open(&mut image).write(slots, slot);
    image
}

fn whole(image: &[u8]) -> Vec<u8> {
    image.iter().copied().chain(core::iter::repeat(0xFF)).take(BYTES).collect()
}
