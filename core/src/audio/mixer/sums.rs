//! How a tick is laid out while it is mixed. A word holds two samples' sums, so that one multiplication
//! serves both.

use crate::audio::record::{Notes, TICK_BLOCKS, TICK_SAMPLES};

/// A block's sums, in 64ths. Of each four samples, one word has the first and third in its low and high
/// halves, and the next the second and fourth.
pub type Block = [u32; 8];

/// One side's sums.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bus {
    pub blocks: [Block; TICK_BLOCKS],
    /// A voice's samples are unsigned, so it adds 128 times its gain too much. This is how the total of
    /// such gains changes as each block begins.
    pub gain_changes: [i16; TICK_BLOCKS + 1],
}

/// A tick of one side, as signed bytes.
pub type Side = [u32; TICK_SAMPLES / 4];

/// Holds a voice's samples, as IWRAM is twice as quick to pick bytes from as the cartridge. It has room for
/// a tick at the best speed, from any byte of a word.
#[repr(align(4))]
pub struct Stage(pub [u8; ((TICK_SAMPLES * Notes::BEST_SPEED as usize) >> 16) + 10]);
