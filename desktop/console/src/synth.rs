//! The sound mixer in software, sample for sample as on the console.

use destructure_engine::assets::Pack;
use destructure_engine::audio::Audio;
use destructure_engine::platform::score::{Sample, TICK_SAMPLES, Tone, VOICES};
use destructure_engine::platform::{Conductor, Mixer};

/// One tick's samples, each left and right.
pub type Samples = [[i8; 2]; TICK_SAMPLES];

/// Makes a game's sound with the console's rate and arithmetic. It needs no device.
#[derive(Default)]
pub struct Synth {
    conductor: Conductor,
    voices: Voices,
}

#[derive(Default)]
struct Voices([Option<Voice>; VOICES]);

struct Voice {
    sample: Sample,
    tone: Tone,
    /// In 256ths of a sample.
    position: usize,
}

impl Synth {
    /// Mixes the tick that has just run.
    pub fn mix(&mut self, audio: &Audio, pack: &Pack) -> Samples {
        self.conductor.conduct(audio, pack, &mut self.voices);
        let mut sums = [[0_i32; 2]; TICK_SAMPLES];
        // As on the console, a silent voice does not advance.
        for voice in self.voices.0.iter_mut().flatten().filter(|voice| voice.tone.level != 0) {
            let (level, pan) = (i32::from(voice.tone.level), i32::from(voice.tone.pan));
            let [to_left, to_right] = [64 - pan, 64 + pan].map(|share| level * share / 64);
            for ([left, right], value) in sums.iter_mut().zip(voice) {
                *left += i32::from(value) * to_left;
                *right += i32::from(value) * to_right;
            }
        }
        // agb adds up both sides in one word, in which a negative left borrows from the right.
        let sums = sums.map(|[left, right]| [left, right - i32::from(left < 0)]);
        sums.map(|sides| sides.map(|sum| (sum >> 4).clamp(-128, 127) as i8))
    }
}

impl Iterator for Voice {
    type Item = i8;

    fn next(&mut self) -> Option<i8> {
        let data = self.sample.data();
        if self.position >> 8 >= data.len() {
            self.position -= (data.len() - self.sample.repeat_from()? as usize) << 8;
        }
        let value = *data.get(self.position >> 8)?;
        self.position += usize::from(self.tone.speed);
        Some(value as i8)
    }
}

impl Mixer for Voices {
    fn start(&mut self, voice: usize, sample: Sample, tone: Tone) {
        self.0[voice] = Some(Voice { sample, tone, position: (sample.start() as usize) << 8 });
    }

    fn adjust(&mut self, voice: usize, tone: Tone) {
        if let Some(voice) = &mut self.0[voice] {
            voice.tone = tone;
        }
    }

    fn stop(&mut self, voice: usize) {
        self.0[voice] = None;
    }
}
