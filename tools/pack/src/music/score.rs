//! Fits notes to the console's mixer, which has 16 levels and 8 fractional bits of speed.

use std::collections::BTreeMap;

use destructure_engine::platform::score::{Cue, MAX_SAMPLE_BYTES, RATE, Score, Tone, VOICES};
use destructure_engine::state::State;
use destructure_format::align;

use super::perform::{Moment, Note};
use super::rows::Song;
use super::xm::{Module, Wave};
use crate::Diagnostic;

/// The share of the output's range that one channel has, and that all together may have. The rest
/// is for an effect.
const CHANNEL_GAIN: f64 = 0.5;
const PEAK: f64 = 0.55;

/// A wave is stretched until it plays faster than this. Pitch is then within 3 cents, and agb's
/// mixer reads it in place: its copy of a slower one starts a sample early on every other frame.
const SLOWEST: f64 = 1.52;
/// But not beyond this many bytes.
const LONGEST_STRETCHED: usize = 64 << 10;

pub fn write(module: &Module, song: &Song, notes: &[Note]) -> Result<Vec<u8>, Diagnostic> {
    let ticks = (song.frames.round() as u32).max(1);
    let gain = CHANNEL_GAIN.min(PEAK / loudest_sum(module, notes));
    // Each wave is stored as loud as it is ever played, so that its notes have all 16 levels.
    let mut loudest = vec![f64::MIN_POSITIVE; module.waves.len()];
    for note in notes {
        loudest[note.wave] =
            note.moments.iter().map(|it| it.volume).fold(loudest[note.wave], f64::max);
    }

    let mut bank = Bank::default();
    let mut cues: Vec<Cue> = Vec::new();
    for note in notes {
        let (wave, loudest) = (&module.waves[note.wave], loudest[note.wave]);
        let stretch = stretch_for(wave, note.moments[0].rate);
        let mut sample = bank.sample(note, wave, stretch, loudest * gain)?;
        let (is_silent, mut last) = (sample == 0, None);
        for &Moment { frame, rate, volume, pan } in &note.moments {
            let speed = (rate * stretch as f64 / f64::from(RATE) * 256.0).round() as u16;
            let level = (volume / loudest * f64::from(Tone::FULL)).round() as u8;
            let level = if is_silent { 0 } else { level };
            let tone = [speed, u16::from_le_bytes([level, (pan * 64.0).round() as i8 as u8])];
            if last.replace(tone) != Some(tone) {
                let voice = (std::mem::take(&mut sample) * VOICES + note.voice) as u16;
                cues.push([frame.min(ticks as u16 - 1), voice, tone[0], tone[1]]);
            }
        }
    }
    cues.sort_by_key(|&[tick, ..]| tick);

    let mut record = Vec::new();
    let repeat_from = (song.repeat_from.round() as u32).min(ticks - 1);
    [ticks, repeat_from, bank.samples.len() as u32, cues.len() as u32].write(&mut record);
    let data_at = (16 + size_of_val(&bank.samples[..]) + size_of_val(&cues[..])) as u32;
    for &[offset, length, start, repeat_from] in &bank.samples {
        [data_at + offset, length, start, repeat_from].write(&mut record);
    }
    cues.iter().for_each(|cue| cue.write(&mut record));
    record.extend(bank.data);
    Ok(record)
}

/// The most that the voices could add up to on one side.
fn loudest_sum(module: &Module, notes: &[Note]) -> f64 {
    let peak = |wave: &Wave| wave.data.iter().fold(0.0, |peak: f32, it| peak.max(it.abs()));
    let peaks: Vec<_> = module.waves.iter().map(peak).collect();
    let moments = notes.iter().flat_map(|note| note.moments.iter().map(move |it| (note, it)));
    let mut moments: Vec<_> = moments.collect();
    moments.sort_by_key(|(_, moment)| moment.frame);

    let mut voices = [[0.0; VOICES]; 2];
    let sums = moments.into_iter().map(|(note, moment)| {
        let height = moment.volume * f64::from(peaks[note.wave]);
        voices[0][note.voice] = height * (1.0 - moment.pan);
        voices[1][note.voice] = height * (1.0 + moment.pan);
        voices.map(|side| side.iter().sum::<f64>())
    });
    sums.flatten().fold(0.0, f64::max)
}

fn stretch_for(wave: &Wave, rate: f64) -> usize {
    let mut stretch = 1;
    while rate * (stretch as f64) < SLOWEST * f64::from(RATE)
        && wave.data.len().max(1) * stretch * 2 <= LONGEST_STRETCHED
    {
        stretch *= 2;
    }
    stretch
}

/// The score's samples.
#[derive(Default)]
struct Bank {
    data: Vec<u8>,
    /// By wave and stretch, the offset and length in `data`.
    spans: BTreeMap<(usize, usize), (u32, u32)>,
    samples: Vec<[u32; 4]>,
}

impl Bank {
    /// The number of a note's sample, from 1; or 0 if the note starts past the wave's end.
    fn sample(
        &mut self,
        note: &Note,
        wave: &Wave,
        stretch: usize,
        gain: f64,
    ) -> Result<usize, Diagnostic> {
        if note.offset >= wave.data.len() {
            return Ok(0);
        }
        let &mut (offset, length) = self.spans.entry((note.wave, stretch)).or_insert_with(|| {
            let offset = self.data.len();
            self.data.extend(render(wave, stretch, gain));
            let length = self.data.len() - offset;
            align(&mut self.data);
            (offset as u32, length as u32)
        });
        let repeat_from = wave.repeat_from.map_or(Score::NO_REPEAT, |from| (from * stretch) as u32);
        let sample = [offset, length, (note.offset * stretch) as u32, repeat_from];
        let index = self.samples.iter().position(|&other| other == sample).unwrap_or_else(|| {
            self.samples.push(sample);
            self.samples.len() - 1
        });
        if self.data.len() > MAX_SAMPLE_BYTES || (index + 2) * VOICES > 1 << 16 {
            let remedy = "use fewer and shorter samples";
            return Err(Diagnostic::new("the tune has over 8 MB or 8,191 samples", remedy));
        }
        Ok(index + 1)
    }
}

fn render(wave: &Wave, stretch: usize, gain: f64) -> Vec<u8> {
    let after_end = wave.repeat_from.map_or(0.0, |from| wave.data[from]);
    let pairs = wave.data.iter().zip(wave.data[1..].iter().chain([&after_end]));
    let values = pairs.flat_map(|(from, to)| {
        (0..stretch).map(move |step| from + (to - from) * step as f32 / stretch as f32)
    });
    let mut bytes: Vec<_> =
        values.map(|it| (f64::from(it) * gain * 128.0).round() as i8 as u8).collect();
    match wave.repeat_from.map(|from| from * stretch) {
        Some(from) => {
            let once = from..bytes.len();
            while bytes.len() - from < 2 * Tone::SHORTEST_LOOP {
                bytes.extend_from_within(once.clone());
            }
        }
        None => align(&mut bytes),
    }
    bytes
}
