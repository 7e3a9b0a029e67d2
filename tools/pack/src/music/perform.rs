//! Runs agb's tracker on a mixer that only takes notes.

use std::borrow::Cow;

use agb_fixnum::Num;
use agb_tracker::{Mixer, SoundChannel, TrackerInner};
use destructure_engine::platform::score::VOICES;

use super::arrange::Arrangement;
use super::rows::Song;

/// A wave on a voice, from when it starts until the voice's next.
pub struct Note {
    pub voice: usize,
    pub wave: usize,
    /// Where in the wave it starts.
    pub offset: usize,
    /// How it sounds at first, and then each change. There is at most one in a frame.
    pub moments: Vec<Moment>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    pub frame: u16,
    /// In samples a second.
    pub rate: f64,
    /// From 0 to 1.
    pub volume: f64,
    /// From -1 to 1.
    pub pan: f64,
}

/// The song's notes, in the order they start.
pub fn perform(arrangement: &Arrangement, song: &Song) -> Vec<Note> {
    let mut tracker = TrackerInner::new(&arrangement.track);
    let mut voices = Voices::default();
    let (mut notes, mut latest) = (Vec::new(), [None; VOICES]);
    for (index, row) in song.rows.iter().enumerate() {
        for tick in 0..row.ticks {
            tracker.step(&mut voices);
            let frame = (row.start + f64::from(tick) * row.frames_a_tick).round() as u16;
            for voice in voices.0.iter_mut().flatten().filter(|voice| !voice.is_delayed) {
                let Voice { number, wave, .. } = *voice;
                if let Some(offset) = voice.starts_at.take() {
                    latest[number] = Some(notes.len());
                    notes.push(Note { voice: number, wave, offset, moments: Vec::new() });
                }
                let Some(note) = latest[number] else { continue };
                notes[note].change_to(Moment {
                    frame,
                    rate: voice.speed * arrangement.units[number],
                    volume: voice.volume.min(64.0) * f64::from(row.global_volume) / (64.0 * 64.0),
                    pan: f64::from(arrangement.pans[number][index]) / 128.0 - 1.0,
                });
            }
        }
    }
    notes
}

impl Note {
    fn change_to(&mut self, moment: Moment) {
        match self.moments.last_mut() {
            Some(last) if last.frame == moment.frame => *last = moment,
            Some(last) if *last == (Moment { frame: last.frame, ..moment }) => {}
            _ => self.moments.push(moment),
        }
    }
}

#[derive(Default)]
struct Voices([Option<Voice>; VOICES]);

#[derive(Default)]
struct Voice {
    number: usize,
    wave: usize,
    starts_at: Option<usize>,
    is_delayed: bool,
    speed: f64,
    volume: f64,
}

impl Mixer for Voices {
    type ChannelId = usize;
    type SoundChannel = Voice;

    fn channel(&mut self, &number: &usize) -> Option<&mut Voice> {
        self.0[number].as_mut()
    }

    fn play_sound(&mut self, voice: Voice) -> Option<usize> {
        Some(self.0[voice.number].insert(voice).number)
    }
}

impl SoundChannel for Voice {
    fn new(label: &Cow<'static, [u8]>) -> Self {
        let wave = u32::from_le_bytes([label[1], label[2], label[3], label[4]]) as usize;
        Self { number: label[0].into(), wave, starts_at: Some(0), ..Self::default() }
    }

    fn stop(&mut self) {
        self.volume = 0.0;
    }

    fn pause(&mut self) -> &mut Self {
        self.is_delayed = true;
        self
    }

    fn resume(&mut self) -> &mut Self {
        self.is_delayed = false;
        self
    }

    fn volume(&mut self, volume: impl Into<Num<i16, 8>>) -> &mut Self {
        self.volume = f64::from(volume.into().to_raw()) / 256.0;
        self
    }

    fn playback(&mut self, speed: impl Into<Num<u32, 8>>) -> &mut Self {
        self.speed = f64::from(speed.into().to_raw()) / 256.0;
        self
    }

    fn set_pos(&mut self, position: impl Into<Num<u32, 8>>) -> &mut Self {
        self.starts_at = Some(position.into().floor() as usize);
        self
    }

    // The waves have their own loops, and the arrangement has the pans.

    fn should_loop(&mut self) -> &mut Self {
        self
    }

    fn restart_point(&mut self, _: impl Into<Num<u32, 8>>) -> &mut Self {
        self
    }

    fn panning(&mut self, _: impl Into<Num<i16, 8>>) -> &mut Self {
        self
    }
}
