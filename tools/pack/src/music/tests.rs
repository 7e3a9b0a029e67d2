use std::cell::RefCell;
use std::f32::consts::TAU;

use destructure_engine::assets::Pack;
use destructure_engine::platform::sound::{BLOCK_SAMPLES, Body, RATE, TICK_SAMPLES, Tune};
use destructure_format::PackWriter;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::module::written::{self, Cell, MIDDLE_C};
use super::*;
use crate::sound::recording::written::wav;

const ID: MusicId = MusicId::named("tune");
/// A row at speed 6 and 125 BPM.
const ROW: f32 = 0.12 * RATE as f32;

struct Compiled {
    pack: Pack,
    tune: Tune,
    warnings: Vec<String>,
}

fn stored(store: Store) -> TuneOptions {
    TuneOptions { store: Some(store), ..Default::default() }
}

fn compiled(file: &[u8], options: TuneOptions) -> Compiled {
    let (mut pack, mut warnings) = (PackWriter::default(), Vec::new());
    pack.add::<MusicId>("tune", compile(file, true, options, &|_| (), &mut warnings).unwrap())
        .unwrap();
    let pack = pack.open();
    let tune = Tune::open(pack.record(ID).unwrap()).unwrap();
    Compiled { pack, tune, warnings: warnings.iter().map(ToString::to_string).collect() }
}

impl Compiled {
    fn is_notes(&self) -> bool {
        matches!(self.tune.body, Body::Notes(_))
    }

    /// One side, round and round.
    fn heard(&self, side: usize, samples: usize) -> Vec<f32> {
        let frames = play(self.pack, ID, true).flat_map(|(samples, _)| samples.frames());
        frames.take(samples).map(|frame| frame[side].into()).collect()
    }
}

fn steepest(samples: &[f32]) -> f32 {
    samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, it| peak.max(it.abs()))
}

/// How far the difference between two sounds is below the first, in decibels.
fn likeness(wanted: &[f32], heard: &[f32]) -> f32 {
    let energy: f32 = wanted.iter().map(|it| it * it).sum();
    let error: f32 = wanted.iter().zip(heard).map(|(a, b)| (a - b) * (a - b)).sum();
    10.0 * (energy / error).log10()
}

fn sine(pitch: f32, rate: u32, at: usize) -> f32 {
    (TAU * (f64::from(pitch) * at as f64 / f64::from(rate)).fract() as f32).sin()
}

fn chord(channels: usize) -> written::Tune {
    let cells = (0..channels).map(|channel| (channel, Cell::note(MIDDLE_C + channel as u8)));
    cells
        .fold(written::Tune::new(channels, 16), |tune, (channel, cell)| tune.with(0, channel, cell))
}

#[test]
fn notes_sound_as_the_stream_does_in_every_format() {
    for (format, file) in written::each_format() {
        let [notes, stream] = [Store::Notes, Store::Stream].map(|it| compiled(&file, stored(it)));
        assert!(notes.is_notes() && !stream.is_notes() && notes.warnings.is_empty(), "{format}");
        assert_eq!(notes.tune.timing.length, stream.tune.timing.length);
        // Past the loop, and then some.
        let [notes, stream] = [notes, stream].map(|it| it.heard(0, 80 * ROW as usize));
        assert!(likeness(&stream, &notes) > 17.0, "{format}: {}", likeness(&stream, &notes));
    }
}

#[test]
fn notes_follow_offsets_slides_retriggers_and_high_notes() {
    let mut tune = written::Tune::new(1, 16)
        .with(0, 0, Cell::note(MIDDLE_C).effect('9', 1))
        .with(2, 0, Cell::default().effect('A', 0x04))
        .with(4, 0, Cell::note(MIDDLE_C + 31))
        .with(6, 0, Cell::note(MIDDLE_C).effect('E', 0x92))
        .with(8, 0, Cell::note(MIDDLE_C).volume(0))
        .with(9, 0, Cell::default().volume(40).effect('8', 0x20))
        .with(12, 0, Cell::default().effect('E', 0xC3));
    tune.wave = (0..600).map(|at| (100.0 * sine(at as f32 / 20.0, 2000, at)) as i8).collect();
    let [notes, stream] =
        [Store::Auto, Store::Stream].map(|it| compiled(&tune.to_xm(), stored(it)));
    assert!(notes.is_notes());
    for side in 0..2 {
        let [notes, stream] = [&notes, &stream].map(|it| it.heard(side, 16 * ROW as usize));
        assert!(likeness(&stream, &notes) > 15.0, "{}", likeness(&stream, &notes));
    }
}

#[test]
fn an_envelope_and_a_cut_reach_the_console_either_way() {
    let mut tune = written::Tune::new(1, 8).with(0, 0, Cell::note(MIDDLE_C));
    tune = tune.with(3, 0, Cell::default().effect('E', 0xC0)).with(5, 0, Cell::note(MIDDLE_C));
    tune.envelope = vec![(0, 64), (5, 64), (6, 32), (11, 32), (12, 16)];
    for store in [Store::Notes, Store::Stream] {
        let heard = compiled(&tune.to_xm(), stored(store)).heard(0, 8 * ROW as usize);
        let level =
            |row: usize| peak(&heard[(row as f32 * ROW) as usize..][500..1500]) * 16.0 / 69.5;
        let levels = Vec::from_iter((0..8).map(|row| level(row).round() as u8));
        assert_eq!(levels, [16, 8, 4, 0, 0, 16, 8, 4], "{store:?}");
    }
}

#[test]
fn the_engine_chooses_notes_only_where_they_are_quick() {
    for (channels, is_notes) in [(1, true), (2, true), (4, false), (24, false)] {
        let tune = compiled(&chord(channels).to_xm(), TuneOptions::default());
        assert_eq!((tune.is_notes(), &tune.warnings[..]), (is_notes, &[][..]), "{channels}");
        assert!(tune.tune.cycles[1] <= MOST_CYCLES);
    }
}

#[test]
fn a_project_can_have_notes_of_up_to_eight_channels_and_is_told_of_more() {
    assert!(compiled(&chord(8).to_xm(), stored(Store::Notes)).is_notes());
    let nine = compiled(&chord(9).to_xm(), stored(Store::Notes));
    assert!(!nine.is_notes() && nine.warnings[0].starts_with("it is streamed, as over 8 channels"));
}

#[test]
fn a_note_rings_on_over_the_loop_with_no_click() {
    let tune = written::Tune::new(2, 16).with(2, 0, Cell::note(MIDDLE_C)).with(
        5,
        0,
        Cell::default().volume(60),
    );
    for store in [Store::Notes, Store::Stream] {
        let tune = compiled(&tune.to_xm(), stored(store));
        let (heard, length) =
            (tune.heard(0, 70 * ROW as usize), tune.tune.timing.length as usize * BLOCK_SAMPLES);
        assert_eq!(peak(&heard[..ROW as usize]), 0.0);
        for pass in 1..4 {
            // All but the strike on row 2.
            let (seam, after) = (pass * length, pass * length + 3 * ROW as usize);
            assert!(peak(&heard[seam..][..200]) > 40.0, "{store:?}");
            let around =
                [&heard[seam - 100..][..ROW as usize], &heard[after..][..12 * ROW as usize]];
            assert!(around.iter().all(|it| steepest(it) < 18.0), "{store:?}");
        }
    }
}

#[test]
fn a_module_has_a_beat_on_every_fourth_row() {
    let beats = compiled(&chord(1).to_xm(), TuneOptions::default()).tune.beats;
    assert_eq!(beats, [0, 545, 1090, 1634]);
}

#[test]
fn a_recording_keeps_its_sides_and_comes_within_30_decibels() {
    let frame = |rate, at| [sine(440.0, rate, at), 0.5 * sine(660.0, rate, at)];
    let file = wav(RATE, &Vec::from_iter((0..16_000).map(|at| frame(RATE, at))), None);
    let tune = compiled(&file, TuneOptions::default());
    for side in 0..2 {
        let wanted =
            Vec::from_iter((0..16_000).map(|at| frame(RATE, at)[side] * 127.0 * 35.0 / 64.0));
        assert!(likeness(&wanted, &tune.heard(side, 16_000)) > 30.0);
    }
    let mono = compiled(&file, TuneOptions { stereo: Some(false), ..Default::default() });
    assert_eq!(mono.heard(0, 1000), mono.heard(1, 1000));
    assert!(mono.pack.bytes().len() < 10_200 && tune.pack.bytes().len() > 20_000);
}

#[test]
fn a_recording_loops_between_its_points_with_no_click_and_plays_its_outro_once() {
    // 100 frames a cycle. It is loud only within its loop.
    let frame =
        |at| [sine(441.0, 44_100, at) * if (5000..30_000).contains(&at) { 1.0 } else { 0.5 }; 2];
    for (frames, repeat) in [(0..44_100, Some(7025..29_525)), (6025..29_025, None)] {
        let seconds = frames.len() as f32 / 44_100.0;
        let tune = compiled(
            &wav(44_100, &Vec::from_iter(frames.map(frame)), repeat),
            TuneOptions::default(),
        );
        let heard = &tune.heard(0, 5 * RATE as usize)[3000..];
        assert!(steepest(heard) < 13.0 && heard.chunks_exact(50).all(|it| peak(it) > 65.0));
        let rises = heard.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!((rises as f32 * RATE as f32 / heard.len() as f32 - 441.0).abs() < 0.7);
        let ticks = play(tune.pack, ID, false).count();
        assert_eq!(ticks, (seconds * RATE as f32 / TICK_SAMPLES as f32).ceil() as usize);
    }
}

#[test]
fn a_short_loop_or_a_short_tune_keeps_its_pitch() {
    let tone = Vec::from_iter((0..44_100).map(|at| [sine(441.0, 44_100, at); 2]));
    for (frames, repeat, ticks) in
        [(44_100, Some(1000..1100), 90), (44_100, Some(44_099..44_100), 90), (1000, None, 2)]
    {
        let tune = compiled(&wav(44_100, &tone[..frames], repeat), TuneOptions::default());
        let heard = tune.heard(0, RATE as usize);
        let rises = heard.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(rises.abs_diff(441) <= 1, "{rises}");
        assert_eq!(play(tune.pack, ID, false).count(), ticks);
    }
}

#[test]
fn a_recording_has_beats_if_the_project_gives_its_tempo() {
    let file = wav(8000, &Vec::from_iter((0..16_000).map(|at| [sine(200.0, 8000, at); 2])), None);
    assert_eq!(compiled(&file, TuneOptions::default()).tune.beats, [0_u32; 0]);
    let options = TuneOptions { beats_per_minute: Some(90.0), ..Default::default() };
    assert_eq!(compiled(&file, options).tune.beats, [0, 757, 1513]);
}

#[test]
fn sides_that_cancel_are_warned_of_and_survive_in_mono() {
    let frames =
        Vec::from_iter((0..8000).map(|at| [1.0, -1.0].map(|it| it * sine(200.0, 8000, at))));
    let file = wav(8000, &frames, None);
    assert!(
        compiled(&file, TuneOptions::default()).warnings[0].starts_with("its two sides cancel")
    );
    let mono = compiled(&file, TuneOptions { stereo: Some(false), ..Default::default() });
    assert!(peak(&mono.heard(0, 1000)) > 65.0 && mono.warnings.is_empty());
}

#[test]
fn glissando_is_warned_of() {
    let tune = chord(1).with(1, 0, Cell::default().effect('E', 0x31));
    assert!(compiled(&tune.to_xm(), TuneOptions::default()).warnings[0].starts_with("glissando"));
}

#[test]
fn a_silent_tune_is_refused() {
    let module = written::Tune::new(1, 4).with(0, 0, Cell::note(MIDDLE_C).volume(0)).to_xm();
    for file in [wav(8000, &[[0.0; 2]; 100], None), module] {
        let error = compile(&file, true, TuneOptions::default(), &|_| (), &mut Vec::new());
        assert!(error.unwrap_err().to_string().starts_with("it is silent"));
    }
}

#[test]
fn mixing_reports_its_progress() {
    let reports = RefCell::new(Vec::new());
    let report = |done| reports.borrow_mut().push(done);
    compile(&chord(4).to_xm(), false, stored(Store::Stream), &report, &mut Vec::new()).unwrap();
    let reports = reports.take();
    assert!(
        reports.is_sorted() && reports.len() > 50 && (0.9..1.0).contains(reports.last().unwrap())
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 48, ..Default::default() })]

    #[test]
    fn any_cells_compile_and_play_either_way(
        cells in prop::collection::vec((0..8_usize, 0..3_usize, 0..96_u8, 0..36_u32, any::<u8>()), 1..12),
        store in prop::sample::select(&[Store::Auto, Store::Notes]),
    ) {
        let mut tune = written::Tune::new(3, 8).with(0, 0, Cell::note(MIDDLE_C));
        for (row, channel, note, effect, parameter) in cells {
            let effect = char::from_digit(effect, 36).unwrap();
            tune = tune.with(row, channel, Cell::note(note).effect(effect, parameter));
        }
        if let Ok(record) = compile(&tune.to_xm(), false, stored(store), &|_| (), &mut Vec::new()) {
            let tune = Tune::open(destructure_format::leak(&record)).unwrap();
            prop_assert!(store == Store::Notes || tune.cycles[1] <= MOST_CYCLES);
        }
    }
}
