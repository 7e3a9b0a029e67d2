use std::f32::consts::TAU;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::written::{chunk, format, riff, sampler, wav, words};
use super::*;

// Each holds `tone()`. The first three have tags for `REPEAT` and 128.5 beats a minute.
const OGG: &[u8] = include_bytes!("../../../tests/fixtures/sound/tone.ogg");
const FLAC: &[u8] = include_bytes!("../../../tests/fixtures/sound/tone.flac");
const MP3: &[u8] = include_bytes!("../../../tests/fixtures/sound/tone.mp3");
const FLAC_WITH_CHUNKS: &[u8] = include_bytes!("../../../tests/fixtures/sound/foreign.flac");
const ADPCM: &[u8] = include_bytes!("../../../tests/fixtures/sound/adpcm.wav");

const RATE: u32 = 16_000;
const REPEAT: Range<usize> = 800..2400;

fn tone() -> Vec<[f32; 2]> {
    let frame = |at| [440.0, 660.0].map(|it| 0.5 * (TAU * it * at as f32 / RATE as f32).sin());
    (0..3001).map(frame).collect()
}

fn warned(file: &[u8]) -> (Recording, String) {
    let mut warnings = Vec::new();
    let recording = read(file, 120, &mut warnings).unwrap();
    (recording, warnings.iter().map(ToString::to_string).collect())
}

fn clean(file: &[u8]) -> Recording {
    let (recording, warnings) = warned(file);
    assert_eq!(warnings, "");
    recording
}

#[track_caller]
fn assert_refused(file: &[u8], reason: &str) {
    let error = read(file, 120, &mut Vec::new()).err().expect("it was read").to_string();
    assert!(error.contains(reason), "{error}");
}

fn plain(format: &[u8], data: &[u8]) -> Vec<u8> {
    riff(&[&chunk(b"fmt ", format), &chunk(b"data", data)])
}

fn extensible(tag: u32, width: u32, channels: u32) -> Vec<u8> {
    [format(0xFFFE, width, channels, RATE), words(&[22, 0, tag, 0, 0, 0])].concat()
}

fn find(file: &[u8], bytes: &[u8]) -> usize {
    file.windows(bytes.len()).position(|it| it == bytes).unwrap()
}

/// The FLAC's sound with other comments.
fn commented(comments: &[&str]) -> Vec<u8> {
    let mut block = words(&[0, comments.len() as u32]);
    for comment in comments {
        block.extend([&words(&[comment.len() as u32]), comment.as_bytes()].concat());
    }
    let head = (0x8400_0000 | block.len() as u32).to_be_bytes();
    [&FLAC[..42], &head, &block, &FLAC[find(FLAC, b"\xFF\xF8")..]].concat()
}

/// Mends the checksums of an Ogg's pages, so that damage reaches the decoder.
fn seal(file: &mut [u8]) {
    let pages = (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS"));
    let edges: Vec<_> = pages.chain([file.len()]).collect();
    for page in edges.windows(2).filter(|it| it[1] - it[0] > 26) {
        let page = &mut file[page[0]..page[1]];
        page[22..26].fill(0);
        let mut sum = Crc32::new(0);
        sum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&sum.crc().to_le_bytes());
    }
}

#[test]
fn every_format_gives_the_length_pitch_sides_and_loop() {
    let float = wav(RATE, &tone(), Some(800..2400));
    let flac_with_id3v1 = [FLAC, b"TAG", &[0; 125]].concat();
    let files = [&float, OGG, FLAC, MP3, FLAC_WITH_CHUNKS, &flac_with_id3v1, ADPCM];
    for (index, file) in files.into_iter().enumerate() {
        let Recording { rate, frames, repeat, .. } = clean(file);
        assert_eq!((rate, frames.len()), (RATE, 3001), "file {index}");
        assert_eq!(repeat, (file != ADPCM).then_some(REPEAT), "file {index}");
        // A shift of one frame would make this 0.07.
        let errors = frames.iter().flatten().zip(tone().concat()).map(|(a, b)| (a - b).abs());
        assert!(errors.sum::<f32>() / 6002.0 < 0.02, "file {index}");
    }
}

#[test]
fn the_tempo_is_read_if_it_is_sensible() {
    let acid = |flags| {
        let acid = chunk(b"acid", &words(&[flags, 0, 0, 0, 0, 128.5_f32.to_bits()]));
        [wav(RATE, &tone(), None), acid].concat()
    };
    for file in [OGG, FLAC, MP3, &acid(0)] {
        assert_eq!(clean(file).beats_per_minute, Some(128.5));
    }
    for file in [acid(1), commented(&["BPM=0"]), commented(&["BPM=NaN"])] {
        assert_eq!(clean(&file).beats_per_minute, None);
    }
}

#[test]
fn loop_tags_are_read_as_people_write_them() {
    let repeat = |comments| clean(&commented(comments)).repeat;
    assert_eq!(repeat(&[]), None);
    assert_eq!(repeat(&["loopstart= 5 "]), Some(5..3001));
    assert_eq!(repeat(&["LOOPSTART=5", "LOOPLENGTH=0"]), Some(5..3001));
    assert_eq!(repeat(&["LOOP-END=3002"]), Some(0..3001));
    assert_eq!(repeat(&["Loop Length=0.1", "LOOP_START=0:00:00.05"]), Some(REPEAT));
}

#[test]
fn a_bad_loop_is_a_warning() {
    for (file, reason) in [
        (commented(&["LOOPSTART=soon"]), "\"soon\" cannot be read"),
        (commented(&["LOOPSTART=-1"]), "cannot be read"),
        (commented(&["LOOPSTART=1:02.5"]), "from 1000000 to 3001 does not fit"),
        (commented(&["LOOPSTART=9", "LOOPEND=9"]), "does not fit"),
        (wav(RATE, &tone(), Some(0..4000)), "does not fit its 3001 samples"),
    ] {
        let (recording, warning) = warned(&file);
        assert!(recording.repeat.is_none() && warning.contains(reason), "{warning}");
    }
}

#[test]
fn every_width_of_wav_gives_the_same_samples() {
    let kinds: [(u32, &[u8]); 6] = [
        (1, &[0x40]),
        (1, &[0, 0xC0]),
        (1, &[0, 0, 0xC0]),
        (1, &[0, 0, 0, 0xC0]),
        (3, &(-0.5_f32).to_le_bytes()),
        (3, &(-0.5_f64).to_le_bytes()),
    ];
    for ((tag, sample), channels) in kinds.iter().flat_map(|&it| [1, 2, 6, 300].map(|n| (it, n))) {
        let (width, data) = (sample.len() as u32, sample.repeat(3 * channels as usize));
        for format in [format(tag, width, channels, 768_000), extensible(tag, width, channels)] {
            assert_eq!(clean(&plain(&format, &data)).frames, [[-0.5; 2]; 3]);
        }
    }
    for format in [format(6, 1, 2, RATE), extensible(6, 1, 2)] {
        assert_eq!(clean(&plain(&format, &[0xAA, 0x2A])).frames, [[0.984375, -0.984375]]);
    }
}

#[test]
fn more_channels_keep_their_mean_and_floats_their_range() {
    let surround = plain(&format(1, 1, 4, RATE), &[0xC0, 0x80, 0xA0, 0xA0]);
    assert_eq!(clean(&surround).frames, [[0.375, 0.125]]);
    let wild = wav(RATE, &[[f32::NAN, 7.0], [f32::NEG_INFINITY, 0.25]], None);
    assert_eq!(clean(&wild).frames, [[0.0, 1.0], [-1.0, 0.25]]);
}

#[test]
fn an_untidy_wav_is_read_without_a_warning() {
    let (format, data) = (chunk(b"fmt ", &format(1, 1, 1, 1000)), chunk(b"data", &[0xC0; 5]));
    let mut shuffled = riff(&[&sampler(1, 3), &chunk(b"JUNK", b"odd"), &data, &format]);
    shuffled[4..8].fill(0);
    let Recording { frames, repeat, .. } = clean(&shuffled);
    assert_eq!((frames, repeat), (vec![[0.5; 2]; 5], Some(1..4)));
    for open in [0x7FFF_F000, u32::MAX] {
        assert_eq!(clean(&riff(&[&format, b"data", &words(&[open, 0])])).frames.len(), 4);
    }
}

#[test]
fn a_file_that_is_cut_short_never_passes_in_silence() {
    for file in [&wav(RATE, &tone()[..99], None), OGG, FLAC, MP3, ADPCM] {
        for length in (0..file.len()).step_by(7) {
            let mut warnings = Vec::new();
            let result = read(&file[..length], 120, &mut warnings);
            assert!(result.is_err() || warnings.contains(&fault(CUT_SHORT)), "{length}");
        }
    }
}

#[test]
fn a_lost_block_leaves_the_rest_in_place() {
    let mut file = FLAC.to_vec();
    file[FLAC.len() / 2] ^= 1;
    let (recording, warning) = warned(&file);
    assert!(warning.starts_with("a part of it is damaged"));
    assert_eq!(recording.frames[2304..], clean(FLAC).frames[2304..]);
}

#[test]
fn an_ogg_plays_with_junk_after_it() {
    assert_eq!(warned(&[OGG, &vec![0; 100_000]].concat()).0.frames, clean(OGG).frames);
}

#[test]
fn the_first_of_joined_sounds_is_played() {
    for file in [OGG, MP3] {
        let (recording, warning) = warned(&file.repeat(4));
        assert!(recording.frames.len() == 3001 && warning.contains("joined"), "{warning}");
    }
}

#[test]
fn an_mp3_plays_whatever_its_tags() {
    assert_eq!(
        clean(&[MP3, b"APETAGEX", &b"\xFF\xFE\x40\0".repeat(999)].concat()).frames.len(),
        3001
    );
    let mut file = MP3.to_vec();
    file[3] = 9; // The version of ID3v2.
    let (recording, warning) = warned(&file);
    assert!(recording.frames.len() == 3001 && warning.contains("tags cannot be read"), "{warning}");
}

#[test]
fn a_bad_file_is_refused_with_the_reason() {
    let id3 = &MP3[..find(MP3, b"\xFF\xF3")];
    assert_refused(b"", "this is not a WAV, FLAC, Ogg Vorbis or MP3 file");
    assert_refused(&[&OGG[..28], b"OpusHead"].concat(), "it is Ogg Opus");
    assert_refused(&[id3, b"\xFF\xF1"].concat(), "it is AAC");
    assert_refused(&[id3, &b"CHAP\0".repeat(65)].concat(), "over 64 chapters");
    assert_refused(&FLAC[..30], "its header is cut short");
    assert_refused(&plain(&format(0x55, 2, 1, RATE), &[0; 8]), "compression (format 0x0055)");
    assert_refused(&plain(&format(1, 2, 0, RATE), &[0; 8]), "chunk is damaged");
    assert_refused(&wav(50, &tone(), None), "its rate of 50 Hz");
    assert_refused(&wav(RATE, &[], None), "it holds no sound");
}

#[test]
fn a_long_sound_is_refused() {
    let lasting = |frames| plain(&format(1, 1, 1, 1000), &vec![0; frames]);
    clean(&lasting(120_000));
    assert_refused(&lasting(120_001), "over 120 seconds");

    let mut flac = FLAC.to_vec();
    flac[22..26].copy_from_slice(&120_000_001_u32.to_be_bytes());
    assert_refused(&flac, "over 120 seconds");
    let error = read(&flac, u32::MAX, &mut Vec::new()).err().unwrap();
    assert!(error.to_string().contains("over 120000000 samples"));
    // With no length in its header, it is stopped on the way.
    flac[22..26].fill(0);
    assert!(read(&flac, 1, &mut Vec::new()).is_ok() && read(&flac, 0, &mut Vec::new()).is_err());
}

#[test]
fn an_ogg_that_would_take_too_much_time_or_memory_is_refused() {
    let page = [&b"OggS"[..], &[0; 22], &[0xFF; 256]].concat();
    assert_refused(&[OGG, &page.repeat(1000)].concat(), "its pages are damaged");
    assert!(guard::check_codebooks(&b"BCV\x1F\0\0\0\x02\0".repeat(5)).is_err());
}

#[test]
fn a_panic_in_the_decoder_is_an_error() {
    let mut file = OGG.to_vec();
    // The first codebook is given 64 dimensions and a table, which overflows.
    let book = find(OGG, b"BCV") + 3;
    file[book..book + 7].copy_from_slice(&[64, 0, 1, 0, 0, 0x80, 0]);
    seal(&mut file);
    assert_refused(&file, "the decoder failed");
}

fn config() -> ProptestConfig {
    let given = ProptestConfig::default();
    let is_seeded = given.rng_seed != RngSeed::Random;
    let rng_seed = if is_seeded { given.rng_seed } else { RngSeed::Fixed(1) };
    ProptestConfig { rng_seed, failure_persistence: None, ..given }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn a_damaged_file_gives_an_error_or_a_sound(
        format in select(&[0, 1, 2, 3, 4][..]),
        changes in prop::collection::vec(any::<(Index, bool, u8)>(), 1..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut file = [&wav(RATE, &tone()[..9], Some(1..5)), OGG, FLAC, MP3, ADPCM][format].to_vec();
        for (at, is_in_header, byte) in changes {
            let at = at.index(if is_in_header { 100 } else { file.len() });
            file[at] = byte;
        }
        seal(&mut file);
        file.truncate(cut.map_or(file.len(), |it| it.index(file.len())));
        if let Ok(Recording { frames, repeat, .. }) = read(&file, 2, &mut Vec::new()) {
            prop_assert!(frames.as_flattened().iter().all(|it| it.abs() <= 1.0));
            prop_assert!(repeat.is_none_or(|it| !it.is_empty() && it.end <= frames.len()));
        }
    }
}
