use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A flush ends a block and adds an empty stored one, so each part starts a block of its own.
fn deflate(parts: &[Vec<u8>], level: u32) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(level));
    for (index, part) in parts.iter().enumerate() {
        if index > 0 {
            encoder.flush().unwrap();
        }
        encoder.write_all(part).unwrap();
    }
    encoder.finish().unwrap()
}

fn inflate(stream: &[u8], length: usize, slice: usize) -> Result<Vec<u8>, Damaged> {
    let pair = |pair: &[u8]| u16::from_le_bytes([pair[0], *pair.get(1).unwrap_or(&0)]);
    let stream: Vec<u16> = stream.chunks(2).map(pair).collect();
    let (mut inflater, mut out) = (Inflater::new(), vec![0xaa; length]);
    while !inflater.is_done() {
        let before = inflater.written;
        inflater.step(&stream, &mut out, slice)?;
        assert!(inflater.written - before < slice + 258);
    }
    Ok(out)
}

/// Noise, a few symbols, symbols so rare that their codes are long, and long repeats.
fn part() -> impl Strategy<Value = Vec<u8>> {
    use prop::collection::vec;
    let skewed = any::<u32>().prop_map(|it| (it.trailing_zeros() * 8 + (it >> 29)) as u8);
    prop_oneof![
        vec(any::<u8>(), 0..40),
        vec(any::<u8>(), 0..1500),
        vec(0..4_u8, 0..1500),
        vec(skewed, 0..3000),
        (vec(any::<u8>(), 1..900), 1..12_usize).prop_map(|(run, times)| run.repeat(times)),
    ]
}

#[test]
fn each_type_of_block_inflates_at_each_slice_size() {
    let text = b"so much depends upon a red wheel barrow, so much depends".to_vec();
    let squares = (0..900_u32).map(|n| (n * n % 23) as u8 ^ (n / 50) as u8).collect();
    for (block_type, data, level) in [(0, text, 0), (1, b"abababab!".to_vec(), 9), (2, squares, 9)]
    {
        let stream = deflate(std::slice::from_ref(&data), level);
        assert_eq!(stream[0] >> 1 & 3, block_type);
        for slice in 1..=data.len() + 1 {
            assert_eq!(inflate(&stream, data.len(), slice).as_ref(), Ok(&data));
        }
        assert_eq!(inflate(&stream, data.len() - 1, 64), Err(Damaged));
        assert_eq!(inflate(&stream, data.len() + 1, 64), Err(Damaged));
        assert_eq!(inflate(&stream[..stream.len() - 3], data.len(), 64), Err(Damaged));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn it_inflates_what_flate2_deflates(
        parts in prop::collection::vec(part(), 1..4),
        level in 0..=9_u32,
        slice in prop_oneof![1..8_usize, 8..5000_usize],
    ) {
        let data = parts.concat();
        prop_assert_eq!(inflate(&deflate(&parts, level), data.len(), slice), Ok(data));
    }

    #[test]
    fn a_damaged_stream_is_an_error_or_what_flate2_makes_of_it(
        data in part(),
        level in 0..=9_u32,
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..8), 1..4),
    ) {
        let mut stream = deflate(std::slice::from_ref(&data), level);
        for (place, bit) in damage {
            *place.get_mut(&mut stream) ^= 1_u8 << bit;
        }
        let ours = inflate(&stream, data.len(), 100);
        let mut theirs = Vec::new();
        if DeflateDecoder::new(&stream[..]).read_to_end(&mut theirs).is_ok() && ours.is_ok() {
            prop_assert_eq!(ours, Ok(theirs));
        }
    }
}
