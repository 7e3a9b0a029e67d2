//! Puts a song in the terms of agb's tracker, as one long pattern that it plays a tick at a step.
//!
//! agb's own converter rounds pitches by up to a quarter of a semitone, and panics on a bad file.

use std::collections::{BTreeMap, BTreeSet};

use agb_fixnum::Num;
use agb_tracker_interop::{
    Envelope, Pattern, PatternEffect as Effect, PatternSlot, Sample, Track, Waveform,
};

use super::channel::{Attack, Channel};
use super::rows::Song;
use super::xm::{self, Module};
use crate::Diagnostic;

pub struct Arrangement {
    /// A sample's data is only a label: its voice, and then its wave's index in four bytes.
    pub track: Track,
    /// For each voice, the samples a second that the tracker's speed of 1 stands for.
    pub units: Vec<f64>,
    /// For each voice and row, from 0 on the left to 255. The tracker forgets these at each note.
    pub pans: Vec<Vec<u8>>,
}

pub fn arrange(module: &Module, song: &Song, warnings: &mut Vec<Diagnostic>) -> Arrangement {
    let width = song.channels.len() + 1;
    // The tracker's first step plays two ticks, so a blank row of one tick goes first.
    let mut slots = vec![PatternSlot::default(); (1 + song.rows.len()) * width];
    for (row, slots) in song.rows.iter().zip(slots.chunks_mut(width).skip(1)) {
        slots[width - 1].effect1 = Effect::SetTicksPerStep(row.ticks);
    }

    let (mut samples, mut units, mut pans) = (Vec::new(), Vec::new(), Vec::new());
    let mut reported = BTreeSet::new();
    for (voice, &index) in song.channels.iter().enumerate() {
        let mut channel = Channel::new(module, song, index);
        let mut known = BTreeMap::new();
        let mut its_pans = Vec::new();
        for (row, slots) in song.rows.iter().zip(slots.chunks_mut(width).skip(1)) {
            let (note, effect1, effect2) = channel.read(row.slots[index], row.ticks);
            slots[voice] = PatternSlot { effect1, effect2, ..PatternSlot::default() };
            if let Some((note, speed)) = note {
                slots[voice].speed = speed;
                slots[voice].sample = *known.entry(note).or_insert_with(|| {
                    samples.push(note.sample(module, voice));
                    samples.len() as u16
                });
            }
            its_pans.push(channel.pan);
            for name in channel.unknown.drain(..).filter(|name| reported.insert(name.clone())) {
                let place =
                    format!("pattern {}, row {}, channel {}", row.pattern, row.number, index + 1);
                let remedy = "docs/sound-and-saves.md lists those that are";
                warnings.push(Diagnostic::new(format!("{name} is not played"), remedy).at(place));
            }
        }
        units.push(channel.unit);
        pans.push(its_pans);
    }

    let track = Track {
        samples: samples.into(),
        envelopes: module.instruments.iter().map(|it| envelope(it.envelope.as_ref())).collect(),
        pattern_data: slots.into(),
        patterns: vec![Pattern { length: 1 + song.rows.len(), start_position: 0 }].into(),
        patterns_to_play: vec![0].into(),
        num_channels: width,
        frames_per_tick: 1.into(),
        ticks_per_step: 1,
        repeat: 0,
    };
    Arrangement { track, units, pans }
}

fn envelope(envelope: Option<&xm::Envelope>) -> Envelope {
    let levels = envelope.map_or(&[1.0][..], |it| &it.levels);
    let repeat = envelope.and_then(|it| it.repeat);
    Envelope {
        amount: levels.iter().map(|level| Num::from_raw((level * 256.0) as i16)).collect(),
        sustain: envelope.and_then(|it| it.sustain),
        loop_start: repeat.map(|(from, _)| from),
        loop_end: repeat.map(|(_, to)| to),
        vib_waveform: Waveform::Sine,
        vib_amount: 0.into(),
        vib_speed: 0,
    }
}

impl Attack {
    fn sample(self, module: &Module, voice: usize) -> Sample {
        let instrument = &module.instruments[self.instrument];
        Sample {
            data: [voice as u8].into_iter().chain((self.wave as u32).to_le_bytes()).collect(),
            should_loop: false,
            restart_point: 0,
            volume: Num::from_raw(self.volume as i16),
            volume_envelope: instrument.envelope.as_ref().map(|_| self.instrument),
            fadeout: Num::from_raw((self.volume * i32::from(instrument.fade)) >> 15),
        }
    }
}
