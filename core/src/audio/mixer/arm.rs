//! The loops of `kernels.rs` in ARM assembly, which moves four words at once where the compiler would not.

#![expect(unsafe_code, reason = "these are measured kernels")]

use core::mem::offset_of;
use core::ops::Range;

use super::sums::{Block, Bus, Side, Stage};
use crate::audio::record::{BLOCK_SAMPLES, TICK_BLOCKS};

// There must be at least one block from `first` up to `end`.
unsafe extern "C" {
    fn destructure_stage(stage: *mut u8, source: *const u8, words: usize);
    fn destructure_add_plain(first: *mut Block, end: *mut Block, source: *const u8, gain: u32);
    fn destructure_add_resampled(
        first: *mut Block,
        end: *mut Block,
        source: *const u8,
        gain: u32,
        position: u32,
        speed: u32,
    );
    fn destructure_add_stream(
        first: *mut Block,
        end: *mut Block,
        headers: *const [i8; 2],
        gain: u32,
        codes: *const [u32; 2],
    );
    safe fn destructure_drain(bus: &mut Bus, out: &mut Side);
}

#[inline(always)]
pub fn stage<'a>(Stage(stage): &'a mut Stage, source: &[u8], words: usize) -> Option<&'a [u8]> {
    if 4 * words > stage.len() || 4 * words > source.len() {
        return None;
    }
    // SAFETY: both have that many words. A source that was not aligned would be read from a little before
    // it, in the same word.
    unsafe {
        destructure_stage(stage.as_mut_ptr(), source.as_ptr(), words);
        Some(&*core::ptr::slice_from_raw_parts(stage.as_ptr(), 4 * words))
    }
}

#[inline(always)]
pub fn add_plain(blocks: &mut [Block], source: &[u8], gain: u32) {
    if !blocks.is_empty() && blocks.len() * BLOCK_SAMPLES <= source.len() {
        let Range { start, end } = blocks.as_mut_ptr_range();
        // SAFETY: the source is long enough. One that was not aligned would be read from a little before
        // it, in the same word.
        unsafe { destructure_add_plain(start, end, source.as_ptr(), gain) }
    }
}

#[inline(always)]
pub fn add_resampled(blocks: &mut [Block], source: &[u8], position: u32, speed: u32, gain: u32) {
    let reach =
        u64::from(position) + u64::from((blocks.len() * BLOCK_SAMPLES) as u32) * u64::from(speed);
    if !blocks.is_empty() && reach >> 16 < source.len() as u64 {
        let Range { start, end } = blocks.as_mut_ptr_range();
        // SAFETY: every position up to `reach` is within the source.
        unsafe { destructure_add_resampled(start, end, source.as_ptr(), gain, position, speed) }
    }
}

#[inline(always)]
pub fn add_stream(blocks: &mut [Block], headers: &[[i8; 2]], codes: &[[u32; 2]], gain: u32) {
    if !blocks.is_empty() && blocks.len() <= headers.len() && blocks.len() <= codes.len() {
        let Range { start, end } = blocks.as_mut_ptr_range();
        // SAFETY: there are a header and codes for each block.
        unsafe { destructure_add_stream(start, end, headers.as_ptr(), gain, codes.as_ptr()) }
    }
}

#[inline(always)]
pub fn drain(bus: &mut Bus, out: &mut Side) {
    destructure_drain(bus, out);
}

core::arch::global_asm!(
    ".pushsection .overlay.sound.arm, \"ax\", %progbits",
    ".arm",
    ".balign 4",
    include_str!("arm.s"),
    ".thumb",
    ".popsection",
    gain_changes = const offset_of!(Bus, gain_changes),
    tick_blocks = const TICK_BLOCKS,
);
