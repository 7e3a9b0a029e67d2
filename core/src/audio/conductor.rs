//! Turns what a game wants heard into what each voice of the mixer plays.

use super::score::{Cue, EFFECT_VOICES, Sample, Score, TICK_SAMPLES, Tone, VOICES};
use super::{Audio, Music, Sound};
use crate::assets::Pack;
use crate::math::{FRACTION, Fix};

/// A platform's voices, numbered from 0 to [`VOICES`].
pub trait Mixer {
    /// Plays a sample in place of whatever the voice had.
    fn start(&mut self, voice: usize, sample: Sample, tone: Tone);
    /// Changes how the voice plays, if it still does.
    fn adjust(&mut self, voice: usize, tone: Tone);
    /// Silences the voice.
    fn stop(&mut self, voice: usize);
}

/// Decides what each voice plays. Like video memory it is not state: it follows any [`Audio`].
#[derive(Default)]
pub struct Conductor {
    place: Option<Place>,
    /// What the score last asked of each voice.
    tones: [Tone; VOICES],
    effects: [Option<Effect>; VOICES],
    /// Of the music and of the effects, as the voices have them.
    volumes: (Fix, Fix),
    ticks: u32,
}

/// How far a tune has come.
struct Place {
    music: Music,
    /// Tells a reloaded pack from the one that the score is in.
    pack: usize,
    score: Option<Score>,
    tick: u32,
    cues: &'static [Cue],
}

#[derive(Clone, Copy)]
struct Effect {
    sound: Sound,
    started: u32,
    /// In 256ths of a sample.
    left_to_play: u32,
}

impl Conductor {
    /// Sets the voices for the tick that has just run. The mixer then plays one tick's samples.
    pub fn conduct(&mut self, audio: &Audio, pack: &Pack, mixer: &mut dyn Mixer) {
        self.ticks = self.ticks.wrapping_add(1);
        self.age_effects(mixer);
        self.set_volumes((audio.music_volume, audio.effects_volume), mixer);
        audio.started().for_each(|sound| self.start_effect(sound, pack, mixer));
        self.follow(audio.music, pack, mixer);
        self.play_cues(mixer);
    }

    fn age_effects(&mut self, mixer: &mut dyn Mixer) {
        for (voice, slot) in self.effects.iter_mut().enumerate().skip(VOICES - EFFECT_VOICES) {
            let Some(effect) = slot else { continue };
            let played = u32::from(speed(effect.sound)) * TICK_SAMPLES as u32;
            effect.left_to_play = effect.left_to_play.saturating_sub(played);
            if effect.left_to_play == 0 {
                *slot = None;
                mixer.stop(voice);
            }
        }
    }

    fn set_volumes(&mut self, volumes: (Fix, Fix), mixer: &mut dyn Mixer) {
        if core::mem::replace(&mut self.volumes, volumes) == volumes {
            return;
        }
        for (voice, (effect, &tone)) in self.effects.iter().zip(&self.tones).enumerate() {
            let tone = match effect {
                Some(effect) => effect_tone(effect.sound, volumes.1),
                None => for_mixer(tone, volumes.0),
            };
            mixer.adjust(voice, tone);
        }
    }

    fn start_effect(&mut self, sound: Sound, pack: &Pack, mixer: &mut dyn Mixer) {
        let tone = effect_tone(sound, self.volumes.1);
        let sample = pack.record(sound.id).and_then(|data| Sample::new(data, 0, None));
        if let (Some(sample), Some(voice), 1..) = (sample, self.voice_for(sound), tone.level) {
            let left_to_play = (sample.data().len() as u32) << 8;
            self.effects[voice] = Some(Effect { sound, started: self.ticks, left_to_play });
            mixer.start(voice, sample, tone);
        }
    }

    /// From the last voice down, so that a tune of over four channels is disturbed least.
    fn voice_for(&self, sound: Sound) -> Option<usize> {
        let mut voices = (VOICES - EFFECT_VOICES..VOICES).rev();
        let is_same =
            |&voice: &usize| self.effects[voice].is_some_and(|it| it.sound.id == sound.id);
        if let Some(voice) = voices.clone().find(is_same) {
            return Some(voice);
        }
        let claim = |&voice: &usize| self.effects[voice].map(|it| (it.sound.priority, it.started));
        let weakest = voices.by_ref().min_by_key(claim)?;
        claim(&weakest).is_none_or(|(priority, _)| priority <= sound.priority).then_some(weakest)
    }

    fn follow(&mut self, wanted: Option<Music>, pack: &Pack, mixer: &mut dyn Mixer) {
        match (&mut self.place, wanted) {
            (None, None) => {}
            (Some(place), Some(music)) if place.leads_to(music, pack) => {
                place.music = music;
                if place.step() {
                    self.stop_music(mixer);
                }
            }
            _ => {
                self.stop_music(mixer);
                self.place = wanted.map(|music| Place::find(music, pack));
            }
        }
    }

    fn stop_music(&self, mixer: &mut dyn Mixer) {
        (0..VOICES).filter(|&voice| self.effects[voice].is_none()).for_each(|it| mixer.stop(it));
    }

    fn play_cues(&mut self, mixer: &mut dyn Mixer) {
        let Some(Place { score: Some(score), tick, cues, .. }) = &mut self.place else { return };
        while let [cue, later @ ..] = *cues
            && u32::from(cue[0]) <= *tick
        {
            *cues = later;
            let (voice, tone, sample) = score.read(cue);
            self.tones[voice] = tone;
            match sample {
                _ if self.effects[voice].is_some() => {}
                Some(sample) => mixer.start(voice, sample, for_mixer(tone, self.volumes.0)),
                None => mixer.adjust(voice, for_mixer(tone, self.volumes.0)),
            }
        }
    }
}

impl Place {
    fn find(music: Music, pack: &Pack) -> Self {
        let score = pack.record(music.id).and_then(Score::open);
        let tick = match score {
            Some(score) if music.repeats && music.age >= score.ticks() => {
                let from = score.repeat_from();
                from + (music.age - from) % (score.ticks() - from)
            }
            _ => music.age,
        };
        let cues = score.map_or(&[][..], |score| score.cues_from(tick));
        Self { music, pack: pack.bytes().as_ptr().addr(), score, tick, cues }
    }

    fn leads_to(&self, music: Music, pack: &Pack) -> bool {
        (music.id, music.age) == (self.music.id, self.music.age.wrapping_add(1))
            && self.pack == pack.bytes().as_ptr().addr()
    }

    /// Moves on by a tick, and says whether that has ended the tune.
    fn step(&mut self) -> bool {
        let Some(score) = &self.score else { return false };
        self.tick = self.tick.saturating_add(1);
        if self.music.repeats && self.tick >= score.ticks() {
            self.tick = score.repeat_from();
            self.cues = score.cues_from(self.tick);
        }
        self.tick == score.ticks()
    }
}

fn speed(sound: Sound) -> u16 {
    (sound.pitch.to_bits() >> (FRACTION - 8)).max(1) as u16
}

fn effect_tone(sound: Sound, volume: Fix) -> Tone {
    let pan = (sound.pan.to_bits() >> (FRACTION - 6)) as i8;
    let volume = Fix::from_bits((sound.volume.to_bits() * volume.to_bits()) >> FRACTION);
    for_mixer(Tone { speed: speed(sound), level: Tone::FULL, pan }, volume)
}

fn for_mixer(tone: Tone, volume: Fix) -> Tone {
    let level = (i32::from(tone.level) * volume.to_bits() + (1 << (FRACTION - 1))) >> FRACTION;
    // At exactly one and a half, agb's copy of a sample does not fit its buffer, and it panics.
    let speed = tone.speed + u16::from(tone.speed == 384);
    Tone { speed, level: level as u8, ..tone }
}
