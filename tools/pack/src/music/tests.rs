use destructure_engine::platform::score::Score;
use destructure_format::{leak, to_bytes};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::perform::Note;
use super::*;

/// Note, instrument, volume, effect and its parameter.
type Slot = [u8; 5];

const C4: u8 = 49;
const REST: Slot = [0; 5];
/// At 125 beats a minute a tracker's tick is 20 ms, and a row here is six.
const ROW_FRAMES: f64 = 0.12 * 59.7275;

/// One pattern. Both instruments loop a wave at volume 32; the second has an envelope that falls
/// to a half in six ticks, holds until the key is released, and falls to nothing in six more.
fn xm(channels: usize, slots: &[Slot]) -> Vec<u8> {
    let padded = |mut bytes: Vec<u8>, length| {
        bytes.resize(length, 0);
        bytes
    };
    let mut file = padded(b"Extended Module: ".into(), 58);
    file.extend(padded(
        to_bytes(&(0x0104_u16, 276_u32, [1, 0, channels as u16, 1, 2, 1, 6, 125])),
        278,
    ));
    file.extend(to_bytes(&(
        9_u32,
        0_u8,
        [slots.len() / channels, 6 * slots.len()].map(|it| it as u16),
    )));
    file.extend(slots.iter().flat_map(|slot| [&[0x9F], &slot[..]].concat()));
    for envelope_flags in [0, 3] {
        let mut header = padded(to_bytes(&(263_u32, [0_u8; 23], 1_u16)), 129);
        header.extend(padded(to_bytes(&[0_u16, 64, 6, 32, 12, 0]), 96));
        header.extend([3, 0, 1, 0, 0, 0, 0, 0, envelope_flags]);
        file.extend(padded(header, 263));
        file.extend(padded(to_bytes(&([4_u32, 0, 4], [32_u8, 0, 1, 128])), 40));
        file.extend([0, 100, 156, 156]);
    }
    file
}

fn notes(slots: &[Slot]) -> Vec<Note> {
    let mut warnings = Vec::new();
    let module = xm::read(&xm(1, slots), &mut warnings).unwrap();
    let song = rows::lay_out(&module).unwrap();
    let notes = perform::perform(&arrange::arrange(&module, &song, &mut warnings), &song);
    assert_eq!(warnings, []);
    notes
}

/// Semitones above C-4 and the volume out of 64, at the end of each row.
fn row_ends(slots: &[Slot]) -> Vec<(f64, f64)> {
    let moments: Vec<_> = notes(slots).into_iter().flat_map(|note| note.moments).collect();
    let end = |row| {
        let next = (row as f64 * ROW_FRAMES).round();
        let last = moments.iter().rfind(|it| f64::from(it.frame) < next).unwrap();
        (((last.rate / 8363.0).log2() * 120.0).round() / 10.0, (last.volume * 64.0).round())
    };
    (1..=slots.len()).map(end).collect()
}

fn length(slots: &[Slot]) -> (u32, u32) {
    let score = Score::open(leak(&compile(&xm(1, slots), &mut Vec::new()).unwrap())).unwrap();
    (score.ticks(), score.repeat_from())
}

#[test]
fn notes_have_their_pitch_volume_and_time() {
    let slots = [
        [C4, 1, 0, 0, 0],
        [C4 - 29, 0, 0x20, 0, 0],
        [C4 + 19, 0, 0, 0, 0],
        [0, 1, 0, 0, 0],
        [97, 0, 0, 0, 0],
    ];
    assert_eq!(
        row_ends(&slots),
        [(0.0, 32.0), (-29.0, 16.0), (19.0, 16.0), (19.0, 32.0), (19.0, 0.0)]
    );
    assert_eq!(Vec::from_iter(notes(&slots).iter().map(|it| it.moments[0].frame)), [0, 7, 14]);
}

#[test]
fn pitch_slides_remember_their_speed_and_stop_at_their_goal() {
    let slots =
        [[C4, 1, 0, 1, 16], [0, 0, 0, 1, 0], [0, 0, 0, 2, 8], [C4, 0, 0, 3, 16], [0, 0, 0, 3, 0]];
    assert_eq!(Vec::from_iter(row_ends(&slots).iter().map(|it| it.0)), [5.0, 10.0, 7.5, 2.5, 0.0]);
}

#[test]
fn volume_slides_start_from_the_volume_column_and_stop_at_both_ends() {
    let slots = [
        [C4, 1, 0x40, 0xA, 2],
        [0, 0, 0x20, 0xA, 0],
        [0, 0, 0, 0xA, 0xF0],
        [0, 0, 0x61, 0, 0],
        [0, 0, 0, 0xA, 0xF],
    ];
    assert_eq!(
        Vec::from_iter(row_ends(&slots).iter().map(|it| it.1)),
        [38.0, 6.0, 64.0, 59.0, 0.0]
    );
}

#[test]
fn an_envelope_holds_until_the_key_is_released() {
    let slots = [[C4, 2, 0x50, 0, 0], REST, REST, [97, 0, 0, 0, 0], REST];
    assert_eq!(
        Vec::from_iter(row_ends(&slots).iter().map(|it| it.1)),
        [37.0, 32.0, 32.0, 5.0, 0.0]
    );
}

#[test]
fn tempo_jumps_and_loops_set_the_length_and_the_repeat() {
    let rows = |count: f64| (count * ROW_FRAMES).round() as u32;
    let effect = |effect, parameter| [0, 0, 0, effect, parameter];
    assert_eq!(length(&[REST; 64]), (rows(64.0), 0));
    assert_eq!(length(&[REST, effect(0xF, 3), effect(0xF, 250)]), (rows(1.75), 0));
    assert_eq!(
        length(&[REST, effect(0xE, 0x60), effect(0xE, 0x62), effect(0xE, 0xE1)]),
        (rows(9.0), 0)
    );
    assert_eq!(length(&[REST, REST, effect(0xD, 1), REST]), (rows(3.0), rows(1.0)));
}

#[test]
fn what_is_not_played_is_named_once_with_its_place() {
    let mut warnings = Vec::new();
    compile(&xm(1, &[[C4, 1, 0, 0, 0], [0, 0, 0, 7, 1], [0, 0, 0, 7, 1]]), &mut warnings).unwrap();
    assert_eq!(warnings.len(), 1);
    assert!(
        warnings[0].to_string().starts_with("pattern 0, row 1, channel 1: the effect 7xx is not")
    );
}

#[test]
fn a_bad_file_is_refused_with_its_place() {
    let complaint = |file: &[u8]| compile(file, &mut Vec::new()).unwrap_err().to_string();
    let file = xm(9, &[[C4, 1, 0, 0, 0]; 9]);
    assert!(complaint(&file).starts_with("9 channels have notes"));
    assert!(complaint(b"IMPM").starts_with("this is not an XM module"));
    assert!(complaint(&file[..350]).starts_with("pattern 0: the data ends too soon"));
    assert!(complaint(&file[..file.len() - 1]).starts_with("instrument 2: the data ends too soon"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), cases: 400, failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_module_gives_a_score_or_an_error(
        slots in prop::collection::vec((0..99_u8, 0..4_u8, any::<u8>(), 0..22_u8, any::<u8>()), 24),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..6),
    ) {
        let mut file = xm(2, &Vec::from_iter(slots.into_iter().map(Slot::from)));
        damage.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
        if let Ok(record) = compile(&file, &mut Vec::new()) {
            prop_assert!(Score::open(leak(&record)).is_some());
        }
    }
}
