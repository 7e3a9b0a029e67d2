use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::written::{CYCLE, Cell, MIDDLE_C, Tune, each_format};
use super::*;

/// The frames in a tick and in a row, at speed 6 and 125 BPM.
const TICK: usize = 960;
const ROW: usize = 6 * TICK;

fn read(file: &[u8]) -> Song {
    let mut warnings = Vec::new();
    let song = Song::read(file, &mut warnings).unwrap();
    assert_eq!(warnings, []);
    song
}

#[track_caller]
fn assert_refused(file: &[u8], problem: &str) {
    let error = Song::read(file, &mut Vec::new()).err().expect("it was read").to_string();
    assert!(error.contains(problem), "{error}");
}

/// The first rows, in mono.
fn render(song: &Song, rows: usize) -> Vec<f32> {
    let (mut player, mut sound) = (song.player(), Vec::new());
    while sound.len() < rows * ROW {
        let frames = player.next_tick();
        sound.extend((0..frames).map(|_| player.frame().iter().sum::<f32>()));
    }
    sound
}

fn peak(sound: &[f32]) -> f32 {
    sound.iter().fold(0.0, |peak, it| it.abs().max(peak))
}

fn hertz(sound: &[f32]) -> f64 {
    let rises = || (1..sound.len()).filter(|&at| sound[at - 1] < 0.0 && sound[at] >= 0.0);
    let frames = rises().next_back().unwrap() - rises().next().unwrap();
    (rises().count() - 1) as f64 * f64::from(RATE) / frames as f64
}

fn one_note(note: u8) -> Tune {
    Tune::new(4, 64).with(0, 0, Cell::note(note))
}

fn effect(name: char, parameter: u8) -> Cell {
    Cell::default().effect(name, parameter)
}

/// A tune in each format, given the names that the format has for some effects.
fn in_each_format<T>(numbered: T, lettered: T, tune: impl Fn(T) -> Tune) -> [Vec<u8>; 4] {
    let (numbered, lettered) = (tune(numbered), tune(lettered));
    [numbered.to_mod(), lettered.to_s3m(), numbered.to_xm(), lettered.to_it()]
}

#[test]
fn each_format_has_its_length_and_beats() {
    for (format, file) in each_format() {
        assert!(is_module(&file), "{format}");
        let song = read(&file);
        assert_eq!((song.length(), song.repeat_from()), (64 * ROW, 0), "{format}");
        assert!(song.beats().iter().copied().eq((0..16).map(|beat| 4 * beat * ROW)), "{format}");
        assert!(song.samples().map(Sample::len).eq([CYCLE]), "{format}");
        assert!((0.2..=2.0).contains(&peak(&render(&song, 1))), "{format}");
    }
}

#[test]
fn each_format_is_in_tune() {
    for (note, octaves) in [(MIDDLE_C - 12, 0.5), (MIDDLE_C, 1.0), (MIDDLE_C + 24, 4.0)] {
        for (format, file) in one_note(note).each_format() {
            let rate = octaves * if format == "mod" { 3_546_894.0 / 428.0 } else { 8363.0 };
            let song = read(&file);
            let heard = hertz(&render(&song, 16)) * CYCLE as f64;
            assert!((heard / rate - 1.0).abs() < 0.0006, "{format}: {heard} for {rate}");

            let mut player = song.player();
            player.next_tick();
            let channel = player.channels()[0];
            assert!(channel.is_struck);
            assert!((channel.speed * f64::from(RATE) / heard - 1.0).abs() < 0.0001, "{format}");
        }
    }
}

#[test]
fn a_very_low_note_is_in_tune() {
    let song = read(&one_note(12).to_s3m());
    let heard = hertz(&render(&song, 32)) * CYCLE as f64;
    assert!((heard * 8.0 / 8363.0 - 1.0).abs() < 0.001, "{heard}");
}

#[test]
fn a_tick_is_rounded_down_to_whole_frames() {
    for file in in_each_format('F', 'T', |it| one_note(MIDDLE_C).with(0, 1, effect(it, 133))) {
        assert_eq!(read(&file).length(), 64 * 6 * 902);
    }
}

#[test]
fn a_jump_with_a_break_sets_the_loop() {
    let tune = |name| one_note(MIDDLE_C).with(15, 0, effect('B', 0)).with(15, 1, effect(name, 4));
    for file in in_each_format('D', 'C', tune) {
        let song = read(&file);
        assert_eq!((song.length(), song.repeat_from()), (16 * ROW, 4 * ROW));
    }
}

#[test]
fn a_song_goes_on_from_its_restart() {
    let tune = Tune { orders: 3, restart: 1, ..one_note(MIDDLE_C) };
    for file in [tune.to_mod(), tune.to_xm()] {
        let song = read(&file);
        assert_eq!((song.length(), song.repeat_from()), (3 * 64 * ROW, 64 * ROW));
        let mut player = song.player();
        for tick in 0..8 * 64 * 6 {
            assert_eq!(player.next_tick(), TICK);
            assert_eq!(player.channels()[0].is_struck, tick % (64 * 6) == 0);
        }
    }
}

#[test]
fn pattern_loops_and_delays_add_rows() {
    let tune = |(name, kind)| {
        let looped =
            one_note(MIDDLE_C).with(4, 1, effect(name, kind)).with(7, 1, effect(name, kind + 2));
        looped.with(0, 1, effect(name, 0xe3))
    };
    for file in in_each_format(('E', 0x60), ('S', 0xb0), tune) {
        let song = read(&file);
        assert_eq!(song.length(), (64 + 2 * 4 + 3) * ROW);
        let mut player = song.player();
        let struck =
            (0..4 * 6).filter(|_| player.next_tick() > 0 && player.channels()[0].is_struck);
        assert!(struck.eq([0]));
    }
}

#[test]
fn channels_add_up_to_the_mix() {
    let tune = (0..40).fold(Tune::new(40, 4), |tune, it| tune.with(0, it, Cell::note(MIDDLE_C)));
    let song = read(&tune.to_xm());
    let (mut whole, mut parts) = (song.player(), song.player());
    parts.next_tick();
    for _ in 0..whole.next_tick() {
        let (frame, channels) = (whole.frame(), Vec::from_iter(parts.channel_frames()));
        assert_eq!(channels.len(), 40);
        assert!((frame[0] - 40.0 * channels[0][0]).abs() < 1e-4);
    }
}

#[test]
fn channels_with_the_same_notes_keep_their_own_slides() {
    let tune = one_note(MIDDLE_C).with(0, 1, Cell::note(MIDDLE_C).effect('1', 8));
    let song = read(&tune.to_xm());
    let mut player = song.player();
    (0..6).for_each(|_| _ = player.next_tick());
    let channels = player.channels();
    assert!((channels[1].speed / channels[0].speed - libm::exp2(2.5 / 12.0)).abs() < 0.001);
}

#[test]
fn a_retrigger_falls_on_its_ticks() {
    let tune = |(name, it)| Tune::new(4, 64).with(0, 0, Cell::note(MIDDLE_C).effect(name, it));
    for file in in_each_format(('E', 0x92), ('Q', 2), tune) {
        let song = read(&file);
        let mut player = song.player();
        let struck = (0..12).filter(|_| player.next_tick() > 0 && player.channels()[0].is_struck);
        assert_eq!(struck.collect::<Vec<_>>(), [0, 2, 4]);
    }
}

#[test]
fn surround_is_dropped_only_if_it_would_silence_the_tune() {
    let surround = Cell::note(MIDDLE_C).effect('S', 0x91);
    let all = Tune::new(4, 64).with(0, 0, surround);
    assert!(peak(&render(&read(&all.to_it()), 1)) > 0.2);
    let part = all.with(1, 1, Cell::note(MIDDLE_C));
    assert!(peak(&render(&read(&part.to_it()), 1)) < 0.001);
}

/// Checks the peak of each row out of 16, to within one.
#[track_caller]
fn assert_levels(envelope: &[(u16, u16)], cells: &[(usize, Cell)], expected: &[i32]) {
    let tune = Tune { envelope: envelope.into(), ..Tune::new(2, 8) };
    let tune = cells.iter().fold(tune, |tune, &(row, cell)| tune.with(row, 0, cell));
    let full = peak(&render(&read(&one_note(MIDDLE_C).to_xm()), 1));
    let sound = render(&read(&tune.to_xm()), expected.len());
    let level = |row: &[f32]| (16.0 * peak(&row[TICK..3 * TICK]) / full).round() as i32;
    let levels: Vec<_> = sound.chunks(ROW).map(level).collect();
    assert!(levels.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1), "{levels:?}");
}

const NOTE: Cell = Cell { note: Some(MIDDLE_C), has_instrument: true, volume: None, effect: None };
const DECAY: &[(u16, u16)] = &[(0, 64), (10, 0)];

#[test]
fn a_cut_outlasts_an_envelope() {
    assert_levels(&[(0, 64), (20, 64), (30, 0)], &[(0, NOTE.effect('E', 0xc3))], &[16, 0, 0, 0, 0]);
}

#[test]
fn the_same_volume_ends_a_cut() {
    let cut = Cell::default().volume(64).effect('E', 0xc3);
    let cells = [(0, NOTE.volume(64).effect('E', 0xc3)), (1, cut), (2, cut), (3, cut)];
    assert_levels(&[], &cells, &[16, 16, 16, 16]);
}

#[test]
fn a_slide_starts_from_a_cut() {
    assert_levels(&[], &[(0, NOTE.effect('E', 0xc3)), (3, effect('A', 1))], &[16, 0, 0, 0, 0]);
}

#[test]
fn an_envelope_goes_on_at_no_volume() {
    let cells = [(0, NOTE), (3, Cell::default().volume(0)), (4, Cell::default().volume(64))];
    assert_levels(&[(0, 64), (12, 16)], &cells, &[15, 9, 4, 0, 4, 4]);
}

#[test]
fn an_instrument_alone_restarts_its_envelope() {
    assert_levels(DECAY, &[(0, NOTE), (4, Cell { note: None, ..NOTE })], &[14, 4, 0, 0, 14, 4]);
}

#[test]
fn a_retrigger_restarts_an_envelope() {
    assert_levels(DECAY, &[(0, NOTE), (3, effect('E', 0x91))], &[14, 4, 0, 16, 12, 3]);
}

#[test]
fn a_fine_slide_is_remembered() {
    let again = effect('E', 0xb0);
    let cells = [(0, NOTE.effect('E', 0xb8)), (1, again), (2, again), (3, again)];
    assert_levels(&[], &cells, &[14, 12, 10, 8]);
}

#[test]
fn a_file_that_ends_in_its_last_sample_plays() {
    for (format, file) in each_format() {
        assert!(peak(&render(&read(&file[..file.len() - 5]), 1)) > 0.2, "{format}");
    }
}

#[test]
fn orders_that_are_never_reached_get_a_warning() {
    let tune = Tune { orders: 2, ..one_note(MIDDLE_C).with(63, 0, effect('B', 0)) };
    let mut warnings = Vec::new();
    Song::read(&tune.to_it(), &mut warnings).unwrap();
    assert!(warnings[0].to_string().contains("left out"));
}

#[test]
fn other_files_are_not_modules() {
    for file in [&[][..], b"RIFF\0\0\0\0WAVE", &[0; 4096], &[b'a'; 4096]] {
        assert!(!is_module(file));
        assert_refused(file, "not a MOD");
    }
}

#[test]
fn damaged_and_silent_files_are_refused() {
    for (_, file) in each_format() {
        assert_refused(&file[..file.len() * 2 / 3], "");
        assert_refused(&file[..70], "damaged");
    }
    let no_sample = Tune { wave: Vec::new(), ..one_note(MIDDLE_C) };
    for (_, file) in [Tune::new(4, 64).each_format(), no_sample.each_format()].concat() {
        assert_refused(&file, "silent");
    }
}

#[test]
fn endless_tunes_are_refused() {
    let slow = Tune { orders: 100, ..one_note(MIDDLE_C).with(0, 1, effect('F', 31)) };
    assert_refused(&slow.to_xm(), "20 minutes");

    let fast = one_note(MIDDLE_C).with(0, 1, effect('F', 1)).with(0, 2, effect('F', 255));
    let nested = (0..4).fold(fast, |tune, it| tune.with(60 + it, it, effect('E', 0x6f)));
    assert_refused(&nested.to_mod(), "rows played");
}

#[test]
fn huge_claims_are_refused() {
    let mut file = one_note(MIDDLE_C).to_it();
    file[0x200 + 18] |= 8;
    file[0x200 + 48..][..4].fill(0xff);
    assert_refused(&file, "MB of samples");

    file[38..40].fill(0xff);
    assert_refused(&file, "samples or patterns");

    file.resize(65 << 20, 0);
    assert_refused(&file, "64 MB");
}

fn config(cases: u32) -> ProptestConfig {
    let given = ProptestConfig::default();
    ProptestConfig {
        cases: if std::env::var_os("PROPTEST_CASES").is_some() { given.cases } else { cases },
        rng_seed: if given.rng_seed == RngSeed::Random {
            RngSeed::Fixed(1)
        } else {
            given.rng_seed
        },
        failure_persistence: None,
        ..given
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_damaged_file_is_refused_or_plays(
        format in 0..4usize,
        bytes in prop::collection::vec(any::<(Index, u8)>(), 0..24),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut file = each_format()[format].1.clone();
        for (at, byte) in bytes {
            *at.get_mut(&mut file) = byte;
        }
        file.truncate(cut.map_or(usize::MAX, |at| at.index(file.len())));
        if let Ok(song) = Song::read(&file, &mut Vec::new()) {
            prop_assert!(song.repeat_from() < song.length());
            let mut player = song.player();
            for _ in 0..500 {
                prop_assert!(player.next_tick() > 0);
                prop_assert!(player.frame().iter().all(|side| side.is_finite()));
            }
        }
    }
}
