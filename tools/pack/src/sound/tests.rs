use destructure_format::to_bytes;

use super::*;

/// A tenth of a second of a tone, at 0.8 of the full range.
fn wav(tag: u16, width: u16, channels: u16, rate: u32, pitch: f64) -> Vec<u8> {
    let mut data = Vec::new();
    for at in 0..rate / 10 {
        let value = 0.8 * (2.0 * PI * pitch * f64::from(at) / f64::from(rate)).sin();
        let whole = ((value * 2_f64.powi(31)) as i32).to_le_bytes();
        let bytes = match (tag, width) {
            (3, 4) => (value as f32).to_le_bytes().to_vec(),
            (3, _) => value.to_le_bytes().into(),
            (_, 1) => vec![whole[3] ^ 0x80],
            _ => whole[4 - usize::from(width)..].into(),
        };
        data.extend(bytes.repeat(channels.into()));
    }
    let mut format = to_bytes(&([tag, channels], [rate, 0], [width * channels, 8 * width]));
    if tag == 0xFFFE {
        format.extend([22, 0, 0, 0, 0, 0, 0, 0, 1].into_iter().chain([0; 15]));
    }
    let chunk = |name: &[u8], body: &[u8]| [name, &to_bytes(&(body.len() as u32)), body].concat();
    let chunks = [chunk(b"JUNK", b"odd"), vec![0], chunk(b"fmt ", &format), chunk(b"data", &data)];
    chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn complaint(file: &[u8]) -> String {
    compile(file, &mut Vec::new()).unwrap_err().to_string()
}

#[test]
fn every_usual_kind_of_wav_gives_the_same_tone() {
    let kinds = [(1, 1), (1, 2), (1, 3), (1, 4), (3, 4), (3, 8), (0xFFFE, 3)];
    for ((tag, width), rate) in
        kinds.into_iter().flat_map(|it| [8000, RATE, 44_100].map(|rate| (it, rate)))
    {
        let mut warnings = Vec::new();
        let record = compile(&wav(tag, width, 1 + width % 2, rate, 440.0), &mut warnings).unwrap();
        assert_eq!((record.len(), warnings), (1816, vec![]));
        for (at, &byte) in record.iter().enumerate().take(1780).skip(30) {
            let ideal = 0.8 * GAIN * 128.0 * (2.0 * PI * 440.0 * at as f64 / f64::from(RATE)).sin();
            assert!((f64::from(byte as i8) - ideal).abs() < 1.3, "{tag} {width} {rate} at {at}");
        }
    }
}

#[test]
fn what_is_too_high_for_the_console_is_lost_and_not_folded_down() {
    let record = compile(&wav(1, 2, 1, 48_000, 15_000.0), &mut Vec::new()).unwrap();
    assert!(record[30..1780].iter().all(|&byte| byte == 0));
}

#[test]
fn a_bad_file_is_refused_with_the_reason() {
    assert!(complaint(b"ID3 an MP3 in disguise").starts_with("this is not a WAV file"));
    assert!(complaint(&wav(0x11, 2, 1, 8000, 1.0)).starts_with("it is compressed (format 0x0011)"));
    assert!(complaint(&wav(1, 2, 0, 8000, 1.0)).contains("chunk is damaged"));
    assert!(complaint(&wav(1, 2, 1, 50, 1.0)).contains("its rate of 50 Hz"));
}

#[test]
fn a_file_that_is_cut_short_never_passes_in_silence() {
    let file = wav(1, 2, 2, 1000, 100.0);
    for length in 0..file.len() {
        let mut warnings = Vec::new();
        assert!(compile(&file[..length], &mut warnings).is_err() || warnings.len() == 1);
    }
}
