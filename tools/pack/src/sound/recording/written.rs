//! Writes WAV files for tests.

use std::ops::Range;

/// In stereo and floating point, so that the frames are read back exactly.
pub(crate) fn wav(rate: u32, frames: &[[f32; 2]], repeat: Option<Range<u32>>) -> Vec<u8> {
    let data: Vec<_> = frames.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    let repeat = repeat.map(|it| sampler(it.start, it.end - 1)).unwrap_or_default();
    riff(&[&chunk(b"fmt ", &format(3, 4, 2, rate)), &chunk(b"data", &data), &repeat])
}

pub(super) fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

pub(super) fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &words(&[body.len() as u32])[..], body, &[0][..body.len() % 2]].concat()
}

/// The body of a `fmt` chunk, for samples of `width` bytes.
pub(super) fn format(tag: u32, width: u32, channels: u32, rate: u32) -> Vec<u8> {
    let block = width * channels;
    words(&[tag | channels << 16, rate, rate.wrapping_mul(block), block | (8 * width) << 16])
}

/// A `smpl` chunk with one loop.
pub(super) fn sampler(first: u32, last: u32) -> Vec<u8> {
    chunk(b"smpl", &words(&[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0]))
}

pub(super) fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}
