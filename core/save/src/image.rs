//! The bytes of a `.sav` file. A short one is taken as ending in blank memory.

use alloc::vec::Vec;

use destructure_engine::save::Save;

use crate::{BYTES, Memory, Vault};

impl Memory for &mut Vec<u8> {
    fn read(&self, at: usize, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self[at..][..bytes.len()]);
    }

    fn write(&mut self, at: usize, bytes: &[u8]) {
        self[at..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// The save that an image holds.
pub fn read(image: &[u8]) -> Save {
    Vault::open(&mut whole(image)).1
}

/// The image after this save has been written to it.
pub fn write(image: &[u8], save: &Save) -> Vec<u8> {
    let mut image = whole(image);
    Vault::open(&mut image).0.write(save);
    image
}

fn whole(image: &[u8]) -> Vec<u8> {
    image.iter().copied().chain(core::iter::repeat(0xFF)).take(BYTES).collect()
}
