//! What is heard, for what a game asks.

use destructure_engine::assets::{MusicId, Pack, SoundId};
use destructure_engine::audio::{Audio, Priority, Sound, SoundHandle};
use destructure_engine::math::{Fix, Vec2, px, ratio};
use destructure_engine::platform::sound::{BLOCK_SAMPLES, TICK_BLOCKS, TICK_SAMPLES, cue};
use destructure_engine::platform::{AudioAccess, Mixer, Samples};
use destructure_format::{PackWriter, to_bytes};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TUNE: MusicId = MusicId::named("tune");
const OTHER: MusicId = MusicId::named("other");
const NOTES: MusicId = MusicId::named("notes");
const TICK: u32 = TICK_BLOCKS as u32;

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn sample(data: impl IntoIterator<Item = i8>, repeat: [u32; 2]) -> Vec<u8> {
    let data = Vec::from_iter(data.into_iter().map(|it| it as u8 ^ 0x80));
    [words(&[data.len() as u32, repeat[0], repeat[1]]), data].concat()
}

/// The level in a stream, or in an effect, that is heard as this.
fn level(heard: u32, gain: u32) -> i8 {
    ((heard * 64 + gain / 2) / gain) as i8
}

/// A mono stream of ten ticks with a beat on every other. It repeats from the fifth, and each tick is heard
/// as its number plus `first`.
fn stream(first: u32) -> Vec<u8> {
    let mut record = words(&[1, 10 * TICK, 4 * TICK, 10 * TICK, 0, 0, 5]);
    record.extend(words(&[0, 2, 4, 6, 8].map(|tick| tick * TICK)));
    record.extend(vec![0x88; 8 * 10 * TICK_BLOCKS]);
    record.extend((0..10 * TICK).flat_map(|block| [level(first + block / TICK, 35) as u8, 1]));
    record
}

/// One voice that plays a ramp round and round, and changes in the middle of ticks. Its loop ends a
/// little after it does.
fn notes() -> Vec<u8> {
    let whole = cue::SAMPLE | cue::SPEED | cue::GAINS;
    let cues = [
        &[whole | 30 << 3, 0, 0, 0, 0xB000, 0, 0x2020][..],
        &[whole | 25 << 3, 0, 0x1234, 0, 0x4000, 1, 0x1030],
        &[cue::SPEED | 45 << 3, 0x9000, 2],
    ];
    let samples = [words(&[1]), sample((0..200).map(|at| (at - 100) as i8), [50, 200])].concat();
    let head = words(&[0, 90, 30, 100, 0, 0, 0, 1, 17, samples.len() as u32 / 4, 0, 7]);
    [head, samples, cues.concat().iter().flat_map(|it| it.to_le_bytes()).chain([0; 2]).collect()]
        .concat()
}

/// Effects `a` to `f` last five ticks, and are heard as 1, 2, 4 and so on.
fn effect(letter: char) -> Sound {
    SoundId::named(&letter.to_string()).into()
}

struct Rig {
    audio: Audio,
    pack: Pack,
    mixer: Mixer,
}

impl Rig {
    fn new() -> Self {
        Self::with(stream(1))
    }

    fn with(tune: Vec<u8>) -> Self {
        let mut pack = PackWriter::default();
        for (name, record) in [("tune", tune), ("other", stream(41)), ("notes", notes())] {
            pack.add::<MusicId>(name, record).unwrap();
        }
        let length = 5 * TICK_SAMPLES;
        for (bit, letter) in ('a'..='f').enumerate() {
            let record = sample(vec![level(1 << bit, 29); length], [0, length as u32]);
            pack.add::<SoundId>(&letter.to_string(), record).unwrap();
        }
        pack.add::<SoundId>("r", sample((0..100).map(|at| at as i8), [63, 90])).unwrap();
        pack.add::<SoundId>("loud", sample([127, -128].repeat(500), [0, 1000])).unwrap();
        Self { audio: Audio::SILENCE, pack: pack.open(), mixer: Mixer::new() }
    }

    /// Ends a tick, and gives its samples.
    fn samples(&mut self) -> [[i8; 2]; TICK_SAMPLES] {
        let mut samples = Samples::SILENCE;
        self.audio.end_tick(&self.pack);
        self.mixer.mix(&self.audio, &self.pack, &mut samples);
        self.audio.advance(&self.pack);
        samples.frames()
    }

    /// Ends a tick, and gives the level in the middle of it, on the left.
    fn tick(&mut self) -> i8 {
        self.samples()[TICK_SAMPLES / 2][0]
    }

    fn ticks(&mut self, count: usize) -> Vec<i8> {
        (0..count).map(|_| self.tick()).collect()
    }

    /// Ends a tick, and gives the letters of the effects that are heard.
    fn play(&mut self, sounds: impl IntoIterator<Item = Sound>) -> String {
        sounds.into_iter().for_each(|sound| self.audio.play(sound));
        let heard = self.tick();
        ('a'..='f').enumerate().filter(|(bit, _)| heard >> bit & 1 != 0).map(|it| it.1).collect()
    }
}

#[test]
fn a_tune_that_is_asked_for_on_every_tick_carries_on_and_repeats() {
    let mut rig = Rig::new();
    let heard = (0..13).map(|_| {
        rig.audio.play_music(TUNE);
        rig.tick()
    });
    assert_eq!(Vec::from_iter(heard), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5, 6, 7]);
    rig.audio.stop_music();
    rig.audio.play_music(TUNE);
    assert_eq!(rig.tick(), 1);
    rig.audio.stop_music();
    assert_eq!(rig.tick(), 0);
}

#[test]
fn a_tune_that_is_played_once_ends_and_does_not_start_again() {
    let mut rig = Rig::new();
    let heard = (0..12).map(|_| {
        rig.audio.play_music_once(TUNE);
        (rig.tick(), rig.audio.has_music_ended())
    });
    assert_eq!(Vec::from_iter(heard)[8..], [(9, false), (10, true), (0, true), (0, true)]);
    assert_eq!(rig.audio.music(), Some(TUNE));
}

#[test]
fn a_tune_tells_its_position_and_its_beats() {
    let mut rig = Rig::new();
    rig.audio.play_music(TUNE);
    let (mut positions, mut beats) = (Vec::new(), Vec::new());
    for tick in 1..=14 {
        rig.tick();
        positions.push(rig.audio.music_position());
        beats.extend(rig.audio.is_on_beat().then(|| (tick, rig.audio.music_beat())));
    }
    assert_eq!(positions, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 5, 6, 7, 8]);
    assert_eq!(beats, [(1, 0), (3, 1), (5, 2), (7, 3), (9, 4), (11, 2), (13, 3)]);
}

#[test]
fn a_paused_tune_is_silent_and_resumes_where_it_was() {
    let mut rig = Rig::new();
    rig.audio.play_music(TUNE);
    rig.ticks(3);
    rig.audio.pause_music();
    rig.audio.play_music(TUNE);
    assert_eq!((rig.ticks(2), rig.audio.is_music_paused()), (vec![0, 0], true));
    assert!(!rig.audio.is_on_beat());
    rig.audio.resume_music();
    assert_eq!(rig.ticks(2), [4, 5]);
}

#[test]
fn a_tune_fades_in_and_out() {
    let mut rig = Rig::new();
    rig.audio.cross_fade_music(OTHER, 4);
    assert_eq!(rig.ticks(5), [0, 11, 22, 33, 45]);
    for expected in [46, 23, 0] {
        rig.audio.fade_out_music(2);
        assert!((rig.tick() - expected).abs() <= 1);
        assert_eq!(rig.audio.music(), None);
    }
}

#[test]
fn two_tunes_cross_fade_and_can_turn_back() {
    let mut rig = Rig::new();
    rig.audio.play_music(OTHER);
    rig.audio.cross_fade_music(TUNE, 4);
    assert_eq!(rig.ticks(5), [41, 32, 24, 14, 5]);

    let mut rig = Rig::new();
    rig.audio.play_music(OTHER);
    rig.audio.cross_fade_music(TUNE, 4);
    rig.ticks(2);
    rig.audio.cross_fade_music(OTHER, 2);
    assert_eq!(rig.ticks(3), [24, 33, 45]);
}

#[test]
fn a_tune_gives_way_to_a_jingle_and_returns() {
    let mut rig = Rig::new();
    rig.audio.play_music(OTHER);
    rig.ticks(3);
    for expected in 1..=10 {
        rig.audio.play_jingle(TUNE);
        rig.audio.play_music(OTHER);
        assert_eq!((rig.audio.jingle(), rig.tick()), (Some(TUNE), expected));
    }
    assert_eq!((rig.audio.jingle(), rig.audio.music_position()), (None, 3));
    let heard = rig.ticks(32);
    assert_eq!((heard[0], heard[15], heard[31]), (0, 23, 45));
}

#[test]
fn a_fifth_effect_replaces_the_oldest_of_the_lowest_priority() {
    let mut rig = Rig::new();
    assert_eq!(rig.play([effect('a').priority(Priority::High), effect('b')]), "ab");
    assert_eq!(rig.play([effect('c'), effect('d')]), "abcd");
    assert_eq!(rig.play([effect('e').priority(Priority::Low)]), "abcd");
    assert_eq!(rig.play([effect('e')]), "acde");
    assert_eq!(rig.play([effect('c')]), "acde");
    assert_eq!([rig.play([]), rig.play([])], ["cde", "ce"]);
}

#[test]
fn of_many_effects_on_one_tick_the_most_important_are_heard() {
    let mut sounds = ['a', 'a', 'b', 'c', 'd', 'e', 'f'].map(effect);
    sounds[2] = sounds[2].volume(ratio(1, 2));
    assert_eq!(Rig::new().play(sounds), "acde");
}

#[test]
fn effects_leave_a_tune_as_it_is() {
    let [mut alone, mut together] = [Rig::new(), Rig::new()];
    [&mut alone, &mut together].into_iter().for_each(|rig| rig.audio.play_music(NOTES));
    "abcd".chars().for_each(|letter| together.audio.play(effect(letter)));
    for (alone, together) in alone.samples().into_iter().zip(together.samples()) {
        assert!((together[0] - alone[0] - 15).abs() <= 1);
    }
}

#[test]
fn an_effect_at_volume_0_is_silence() {
    let mut rig = Rig::new();
    assert_eq!(rig.play([effect('f')]), "f");
    assert_eq!(rig.play([effect('f').volume(Fix::ZERO)]), "");
    rig.play([effect('f')]);
    rig.audio.set_effects_volume(Fix::ZERO);
    assert_eq!(rig.samples(), [[0; 2]; TICK_SAMPLES]);
}

#[test]
fn a_handle_changes_and_stops_its_own_effect_and_no_later_one() {
    let mut rig = Rig::new();
    let [first, second] = [0; 2].map(|_| rig.audio.start(effect('e').looping()));
    assert_eq!((rig.audio.started().count(), rig.ticks(20)[19]), (2, 32));
    rig.audio.stop(first);
    rig.audio.set_volume(second, ratio(1, 2));
    assert_eq!(rig.tick(), 8);
    rig.audio.set_pan(second, Fix::ONE);
    assert_eq!(rig.samples()[0], [0, 12]);

    let third = rig.audio.start(effect('a'));
    [first, SoundHandle::default()].into_iter().for_each(|stale| rig.audio.stop(stale));
    rig.audio.set_pitch(third, px(2));
    let playing = (0..3).map(|_| (rig.tick(), rig.audio.is_playing(third)));
    assert_eq!(Vec::from_iter(playing), [(1, true), (1, true), (0, false)]);
    rig.audio.stop_effects();
    assert!(!rig.audio.is_playing(second));
}

#[test]
fn an_effect_loops_between_its_loop_points_to_the_sample() {
    for (pitch, halves) in [(px(1), 2), (ratio(3, 2), 3)] {
        let mut rig = Rig::new();
        rig.audio.play(effect('r').looping().pitch(pitch));
        for (at, [left, _]) in (0..3).flat_map(|_| rig.samples()).enumerate() {
            let index = at as i32 * halves / 2;
            let index = if index < 90 { index } else { 63 + (index - 63) % 27 };
            assert_eq!(i32::from(left), (index * 29 + 32) >> 6, "at {at}");
        }
    }
    let mut rig = Rig::new();
    rig.audio.play(effect('r'));
    assert_eq!(rig.samples()[99..101], [[45; 2], [0; 2]]);
}

#[test]
fn a_loop_that_loses_its_voice_comes_back() {
    let mut rig = Rig::new();
    rig.audio.start(effect('a').looping());
    assert_eq!(rig.play("bcde".chars().map(effect)), "bcde");
    assert_eq!(rig.ticks(5)[3..], [30, 1]);
}

#[test]
fn a_placed_sound_pans_and_fades_with_its_distance_from_the_view() {
    let mut rig = Rig::new();
    let torch = rig.audio.start(effect('f').looping());
    let places = [(120, 80), (248, 80), (-64, 80), (120, 224), (368, 80), (120, -9000)];
    let heard = places.map(|(x, y)| {
        rig.audio.set_place(torch, Vec2::px(x, y));
        rig.samples()[0]
    });
    assert_eq!(heard, [[32, 32], [16, 38], [22, 4], [17, 17], [0, 0], [0, 0]]);
    assert_eq!(rig.play("abcd".chars().map(effect)), "abcd");
    assert!(rig.audio.is_playing(torch));
}

#[test]
fn a_sound_out_of_earshot_takes_nothing_from_one_that_is_near() {
    let [near, far] = [120, 2000].map(|x| move |letter| effect(letter).at(Vec2::px(x, 80)));
    let mut rig = Rig::new();
    assert_eq!(rig.play("abcd".chars().map(far).chain("ae".chars().map(near))), "ae");
    assert_eq!(rig.play([far('a'), near('b'), near('c')]), "abce");
    rig.audio.start(far('f'));
    assert_eq!(rig.play([]), "abce");
}

#[test]
fn nothing_that_was_paused_holds_back_a_new_tune_or_comes_back_over_it() {
    let before: [fn(&mut Audio); 2] =
        [|it| it.play_jingle(NOTES), |it| it.cross_fade_music(NOTES, 99)];
    for before in before {
        let mut rig = Rig::new();
        rig.audio.play_music(OTHER);
        before(&mut rig.audio);
        rig.audio.pause_music();
        rig.audio.cross_fade_music(TUNE, 1);
        assert_eq!(rig.ticks(2), [0, 2]);
        rig.audio.resume_music();
        assert_eq!(rig.tick(), 3);
    }
}

#[test]
fn a_fade_out_ends_a_longer_cross_fade_in_its_own_time() {
    let mut rig = Rig::new();
    rig.audio.play_music(OTHER);
    rig.audio.cross_fade_music(TUNE, 600);
    rig.audio.fade_out_music(2);
    assert_eq!(rig.ticks(3), [41, 22, 0]);
}

#[test]
fn loud_effects_clip_and_do_not_wrap() {
    let mut rig = Rig::new();
    for _ in 0..4 {
        rig.audio.start(Sound::new(SoundId::named("loud")).pan(Fix::NEG_ONE));
    }
    assert_eq!(rig.samples()[..4], [[127, 0], [-128, 0], [127, 0], [-128, 0]]);
}

#[test]
fn notes_change_on_their_block_and_not_on_a_tick() {
    let mut rig = Rig::new();
    rig.audio.play_music(NOTES);
    let heard = Vec::from_iter((0..2).flat_map(|_| rig.samples()));
    let first_in_stereo = heard.iter().position(|[left, right]| left != right);
    assert_eq!(first_in_stereo, Some(30 * BLOCK_SAMPLES));
    assert_eq!(heard[30 * BLOCK_SAMPLES], [-61, -20]);
}

#[test]
fn a_missing_or_damaged_asset_is_silent_or_wrong_and_no_more() {
    assert_eq!(Rig::new().play([effect('z'), effect('y').looping()]), "");
    let mut rig = Rig::with(Vec::new());
    rig.audio.play_jingle(TUNE);
    assert_eq!((rig.tick(), rig.audio.jingle()), (0, None));
    for whole in [notes(), stream(1)] {
        for at in 0..whole.len().min(330) {
            let mut damaged = whole.clone();
            damaged[at] ^= 0xFF;
            for record in [damaged, whole[..at].into()] {
                let mut rig = Rig::with(record);
                rig.audio.play_music(TUNE);
                rig.ticks(12);
            }
        }
    }
}

fn ask(audio: &mut Audio, (call, number): (u8, u16)) {
    let tune = [TUNE, OTHER, NOTES][usize::from(number) % 3];
    match call {
        0 => audio.play_music(tune),
        1 => audio.play_music_once(tune),
        2 => audio.cross_fade_music(tune, number),
        3 => audio.play_jingle(tune),
        4 => audio.fade_out_music(number),
        5 => audio.pause_music(),
        6 | 7 => audio.resume_music(),
        8 => _ = audio.start(effect('r').looping().pitch(ratio(number.into(), 7))),
        9 => audio.play(effect('c').pan(ratio(number.into(), 20))),
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

    #[test]
    fn any_moment_sounds_the_same_after_a_rewind(
        calls in prop::collection::vec((0..30_u8, 0..20_u16), 80),
    ) {
        let mut rig = Rig::new();
        let moments = Vec::from_iter(calls.into_iter().map(|call| {
            ask(&mut rig.audio, call);
            (to_bytes(&rig.audio), rig.samples())
        }));
        for (state, samples) in moments.into_iter().rev() {
            rig.audio = destructure_engine::state::Reader::new(&state).read().unwrap();
            prop_assert_eq!(rig.samples(), samples);
        }
    }
}
