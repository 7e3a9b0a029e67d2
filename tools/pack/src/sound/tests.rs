use std::f32::consts::TAU;

use destructure_engine::platform::sound::{RATE, Sample};

use super::recording::written::wav;
use super::*;

/// A tenth of a second of a tone, at 0.8 of the full range.
fn tone(rate: u32, pitch: f32, repeat: Option<Range<u32>>) -> Sample {
    let frames = (0..rate / 10).map(|at| [0.8 * (TAU * pitch * at as f32 / rate as f32).sin(); 2]);
    let mut warnings = Vec::new();
    let record = compile(&wav(rate, &Vec::from_iter(frames), repeat), &mut warnings).unwrap();
    assert_eq!(warnings, []);
    Sample::open(bytemuck::cast_slice(destructure_format::leak(&record))).unwrap()
}

#[test]
fn every_rate_gives_the_same_tone_up_to_its_last_frame() {
    for rate in [8000, RATE, 44_100, 192_000] {
        let Sample { data, loop_start, loop_end } = tone(rate, 440.0, None);
        assert!(
            data.len().abs_diff(1816) <= 1 && (loop_start, loop_end as usize) == (0, data.len())
        );
        for (at, &byte) in data.iter().enumerate().take(1814) {
            let seconds = at as f32 / data.len() as f32 * (rate / 10) as f32 / rate as f32;
            let ideal = 128.0 + 102.4 * (TAU * 440.0 * seconds).sin();
            assert!(
                (f32::from(byte) - ideal).abs() < 1.3,
                "{rate} Hz at {at}: {byte}, not {ideal}"
            );
        }
    }
}

#[test]
fn what_is_too_high_for_the_console_is_lost_and_not_folded_down() {
    assert!(tone(48_000, 15_000.0, None).data[30..1780].iter().all(|&byte| byte == 128));
}

#[test]
fn a_loop_is_a_whole_number_of_samples_and_keeps_its_phase() {
    // Five cycles, which would be 205.86 samples, and are written out three times.
    let Sample { data, loop_start, loop_end } = tone(44_100, 441.0, Some(1010..1510));
    assert_eq!((loop_start, loop_end), (417, 1035));
    assert!((0..50).all(|at| data[417 + at].abs_diff(data[1035 + at]) <= 1));
}
