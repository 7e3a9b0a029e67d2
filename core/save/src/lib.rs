//! Keeps a game's save and slots in 32 KB of SRAM, or in a `.sav` file, which is an image of that.
//!
//! Both platforms run this code. It is apart from the engine only because `agb_save` allocates.
//! It is not meant for games, and makes no promise of stability.

#![no_std]

extern crate alloc;

pub mod image;
mod label;
mod medium;
mod slots;

use alloc::vec::Vec;

use agb_save::{SaveError, SaveSlotManager};
use destructure_engine::platform::SaveAccess;
use destructure_engine::save::Save;

use medium::Medium;
pub use slots::{SHARE_CYCLES, SlotVault, Written};

/// The size of the memory.
pub const BYTES: usize = 32 * 1024;

/// After this many ticks with no time to spare, a late frame is better than a lost save.
pub const PATIENCE: u32 = 300;

/// What `agb_save` knows our memory by. It wipes any other, so this must never change.
const SIGNATURE: [u8; 32] = *b"Destructure save\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// [`BYTES`] of memory, which may be full of junk, or not there at all.
pub trait Memory {
    /// Fills `bytes`.
    fn read(&self, at: usize, bytes: &mut [u8]);
    /// Writes the bytes in order.
    fn write(&mut self, at: usize, bytes: &[u8]);
}

/// The small save's part of the memory, opened. If it does not keep what is written, writes do nothing.
pub struct Vault<M: Memory> {
    slots: Option<SaveSlotManager<Medium<M>, ()>>,
    /// For how many ticks a change has waited to be written.
    waited: Option<u32>,
}

impl<M: Memory> Vault<M> {
    /// Opens the memory, and gives the save that it holds. Memory that holds none is made ready.
    pub fn open(memory: M) -> (Self, Save) {
        let mut start = [0; 64];
        memory.read(0, &mut start);
        let is_blank = start == [0; 64] || start == [0xFF; 64];
        let mut slots = SaveSlotManager::new(Medium(memory), 1, SIGNATURE).ok();
        let is_ours = slots.is_some() && medium::is_signed(&start);

        let save = match slots.as_mut().map(|slots| slots.read::<Vec<u8>>(0)) {
            Some(Ok(bytes)) => Save::from_bytes(&bytes),
            Some(Err(SaveError::SlotEmpty)) if is_blank || is_ours => Save::default(),
            Some(Err(_)) => Save::from_bytes(Save::JUNK),
            None => Save::default(),
        };
        (Self { slots, waited: None }, save)
    }

    /// Call it after each tick. It writes a changed save on the first tick with time to spare.
    pub fn keep(&mut self, save: &Save, spare_cycles: u32) {
        let Some(waited) = self.waited.or(save.has_changed().then_some(0)) else { return };
        self.waited = Some(waited + 1);
        if spare_cycles >= write_cycles(save) || waited >= PATIENCE {
            self.write(save);
        }
    }

    /// Writes a save now. Until its last byte is written, the memory holds the one before.
    #[inline(never)]
    pub fn write(&mut self, save: &Save) {
        self.waited = None;
        if let Some(slots) = &mut self.slots {
            // Nothing can be done about a failure, and the game must not depend on one.
            slots.write(0, &save.bytes(), &()).ok();
        }
    }
}

/// The most that the console takes to write a save. `./dev bench sound` holds it to this.
pub fn write_cycles(save: &Save) -> u32 {
    const BLOCK_BYTES: u32 = 120;
    // Its length goes before it.
    let bytes = save.bytes().len() as u32 + 2;
    68_000 + 24_000 * bytes.div_ceil(BLOCK_BYTES) + 200 * bytes
}
