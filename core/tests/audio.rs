//! What each voice plays, for what a game asks.

use destructure_engine::assets::{MusicId, Pack, SoundId};
use destructure_engine::audio::{Audio, Priority, Sound};
use destructure_engine::math::ratio;
use destructure_engine::platform::score::{Sample, TICK_SAMPLES, Tone, VOICES};
use destructure_engine::platform::{AudioAccess, Conductor, Mixer};
use destructure_format::{PackWriter, to_bytes};

/// Each voice's sample, known by its first byte, and its level.
#[derive(Default)]
struct Heard([Option<(u8, u8)>; VOICES]);

impl Mixer for Heard {
    fn start(&mut self, voice: usize, sample: Sample, tone: Tone) {
        self.0[voice] = Some((sample.data()[0], tone.level));
    }

    fn adjust(&mut self, voice: usize, tone: Tone) {
        self.0[voice] = self.0[voice].map(|(sample, _)| (sample, tone.level));
    }

    fn stop(&mut self, voice: usize) {
        self.0[voice] = None;
    }
}

struct Rig {
    audio: Audio,
    pack: Pack,
    conductor: Conductor,
    heard: Heard,
}

const TUNE: MusicId = MusicId::named("tune");

fn effect(letter: char) -> Sound {
    SoundId::named(&letter.to_string()).into()
}

/// Ten ticks that repeat from the fifth. On each, the first and last voices play `T`, as loud as
/// the tick's number.
fn tune() -> Vec<u8> {
    let mut record = to_bytes(&[10_u32, 4, 1, 20, 32 + 160, 4, 0, u32::MAX]);
    for tick in 0..10_u16 {
        record.extend(to_bytes(&[[tick, 8, 256, tick], [tick, 15, 256, tick]]));
    }
    [record, b"TTTT".into()].concat()
}

impl Rig {
    /// Effects `a` to `f` last five ticks.
    fn with(tune: Vec<u8>) -> Self {
        let mut pack = PackWriter::default();
        pack.add::<MusicId>("tune", tune).unwrap();
        for letter in 'a'..='f' {
            pack.add::<SoundId>(&letter.to_string(), vec![letter as u8; 5 * TICK_SAMPLES]).unwrap();
        }
        let (conductor, heard) = Default::default();
        Self { audio: Audio::new(), pack: pack.open(), conductor, heard }
    }

    /// Ends a tick, and gives a letter for each voice.
    fn tick(&mut self) -> String {
        self.conductor.conduct(&self.audio, &self.pack, &mut self.heard);
        self.audio.advance();
        self.heard.0.iter().map(|voice| voice.map_or('.', |(sample, _)| sample.into())).collect()
    }

    fn play(&mut self, sounds: impl IntoIterator<Item = Sound>) -> String {
        sounds.into_iter().for_each(|sound| self.audio.play(sound));
        self.tick()
    }

    /// Ends a tick, and gives the tick of the tune that is heard.
    fn bar(&mut self) -> Option<u8> {
        self.tick();
        self.heard.0[0].map(|(_, level)| level)
    }
}

#[test]
fn a_tune_that_is_asked_for_on_every_tick_carries_on_and_repeats() {
    let mut rig = Rig::with(tune());
    let bars = (0..13).filter_map(|_| {
        rig.audio.play_music(TUNE);
        rig.bar()
    });
    assert_eq!(Vec::from_iter(bars), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 4, 5, 6]);
    rig.audio.stop_music();
    rig.audio.play_music(TUNE);
    assert_eq!(rig.bar(), Some(0));
    rig.audio.stop_music();
    assert_eq!(rig.tick(), "........");
}

#[test]
fn a_tune_that_is_played_once_ends() {
    let mut rig = Rig::with(tune());
    rig.audio.play_music_once(TUNE);
    assert_eq!(Vec::from_iter((0..12).map(|_| rig.bar()))[9..], [Some(9), None, None]);
}

#[test]
fn a_snapshot_resumes_the_tune_where_it_was() {
    let mut rig = Rig::with(tune());
    rig.audio.play_music(TUNE);
    let moments = Vec::from_iter((0..30).map(|_| (rig.audio.clone(), rig.bar())));
    for (audio, bar) in moments.into_iter().rev() {
        rig.audio = audio;
        assert_eq!(rig.bar(), bar);
    }
}

#[test]
fn a_fifth_effect_replaces_the_oldest_of_the_lowest_priority() {
    let mut rig = Rig::with(tune());
    let high = |letter| effect(letter).priority(Priority::High);
    assert_eq!(rig.play([high('a'), effect('b')]), "......ba");
    assert_eq!(rig.play([effect('c'), effect('d')]), "....dcba");
    assert_eq!(rig.play([effect('e').priority(Priority::Low)]), "....dcba");
    assert_eq!(rig.play([effect('e')]), "....dcea");
    assert_eq!(rig.play([effect('c')]), "....dcea");
    assert_eq!([rig.tick(), rig.tick()], ["....dce.", ".....ce."]);
}

#[test]
fn of_many_effects_on_one_tick_the_most_important_are_heard() {
    let mut rig = Rig::with(tune());
    let quiet = effect('b').volume(ratio(1, 2));
    let sounds =
        [effect('a'), effect('a'), quiet, effect('c'), effect('d'), effect('e'), effect('f')];
    assert_eq!(rig.play(sounds), "....dcea");
}

#[test]
fn an_effect_borrows_a_voice_from_the_tune_and_gives_it_back() {
    let mut rig = Rig::with(tune());
    rig.audio.play_music(TUNE);
    assert_eq!(rig.play([effect('a')]), "T......a");
    assert_eq!(Vec::from_iter((0..5).map(|_| rig.tick()))[3..], ["T......a", "T......T"]);
}

#[test]
fn each_volume_scales_its_own_voices_at_once() {
    let mut rig = Rig::with(tune());
    rig.audio.play_music(TUNE);
    (0..7).for_each(|_| drop(rig.tick()));
    rig.play([effect('a').volume(ratio(1, 2))]);
    rig.audio.set_music_volume(ratio(1, 2));
    rig.audio.set_effects_volume(ratio(1, 4));
    rig.tick();
    assert_eq!([rig.heard.0[0], rig.heard.0[7]], [Some((b'T', 4)), Some((b'a', 2))]);
}

#[test]
fn a_missing_or_damaged_asset_is_silent() {
    assert_eq!(Rig::with(tune()).play([effect('z')]), "........");
    for at in 0..tune().len() {
        let mut damaged = tune();
        damaged[at] ^= 0xFF;
        for record in [damaged, tune()[..at].into()] {
            let mut rig = Rig::with(record);
            rig.audio.play_music(TUNE);
            (0..25).for_each(|_| drop(rig.tick()));
            assert!(rig.heard.0.iter().flatten().all(|&(_, level)| level <= Tone::FULL));
        }
    }
}
