//! The loops over samples. These define them, and the desktop runs them. The console has them in
//! `arm.s`, and the ROM test `sound` holds the two equal.

use core::mem::take;

use super::sums::{Block, Bus, Side, Stage};
use crate::audio::record::BLOCK_SAMPLES;

/// Which word of a block has a sample, and how far up.
const fn place_of(sample: usize) -> (usize, usize) {
    (sample / 4 * 2 + sample % 2, sample / 2 % 2 * 16)
}

fn add(block: &mut Block, mut sample: impl FnMut(usize) -> i32) {
    for index in 0..BLOCK_SAMPLES {
        let (word, shift) = place_of(index);
        block[word] = block[word].wrapping_add((sample(index) as u32) << shift);
    }
}

/// Copies the first words of a source that is aligned to four, if it has them and they fit.
pub fn stage<'a>(stage: &'a mut Stage, source: &[u8], words: usize) -> Option<&'a [u8]> {
    let staged = stage.0.get_mut(..4 * words)?;
    staged.copy_from_slice(source.get(..4 * words)?);
    Some(staged)
}

/// Adds samples as they are. They must be aligned to four.
pub fn add_plain(blocks: &mut [Block], source: &[u8], gain: u32) {
    add_resampled(blocks, source, 0, 1 << 16, gain);
}

/// Adds the samples at a position that moves on at a speed, both in 65,536ths.
pub fn add_resampled(
    blocks: &mut [Block],
    source: &[u8],
    mut position: u32,
    speed: u32,
    gain: u32,
) {
    for block in blocks {
        add(block, |_| {
            let sample = source[(position >> 16) as usize];
            position += speed;
            i32::from(sample) * gain as i32
        });
    }
}

/// Adds a stream's blocks.
pub fn add_stream(blocks: &mut [Block], headers: &[[i8; 2]], codes: &[[u32; 2]], gain: u32) {
    for ((block, &[level, step]), codes) in blocks.iter_mut().zip(headers).zip(codes) {
        let mut base = i32::from(level);
        add(block, |index| {
            let code = (codes[index / 8] >> (4 * (index % 8)) & 0xF) as i32 - 8;
            let sample = base + code * i32::from(step).abs();
            base = if step > 0 { sample } else { base };
            sample * gain as i32
        });
    }
}

/// Rounds and clips the sums to bytes, and empties the bus.
pub fn drain(bus: &mut Bus, out: &mut Side) {
    let out = bytemuck::must_cast_slice_mut::<_, i8>(out).chunks_exact_mut(BLOCK_SAMPLES);
    let mut gains = 0_i32;
    for ((block, change), out) in bus.blocks.iter_mut().zip(&mut bus.gain_changes).zip(out) {
        gains += i32::from(take(change));
        let offset = (32 - 128 * gains).wrapping_mul(0x1_0001);
        let halves = take(block).map(|word| {
            let word = (word as i32).wrapping_add(offset);
            // A negative low half has borrowed from the high one.
            let low = i32::from(word as i16);
            [low, word.wrapping_sub(low) >> 16]
        });
        for (index, out) in out.iter_mut().enumerate() {
            let (word, shift) = place_of(index);
            *out = (halves[word][shift / 16] >> 6).clamp(-128, 127) as i8;
        }
    }
}
