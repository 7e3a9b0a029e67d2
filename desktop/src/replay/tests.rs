//! Tests of reading, writing and checking replays.

use destructure_engine::platform::SaveAccess;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const FROZEN: &str = include_str!("../../../tests/replays/frozen/format-1.replay");

fn complaint(text: &str) -> String {
    text.parse::<Replay>().unwrap_err().to_string()
}

#[test]
fn format_1_opens_whole_and_is_written_back_as_it_was() {
    let replay: Replay = FROZEN.parse().unwrap();
    assert_eq!((replay.ticks(), replay.level()), (6, Some("stage #1")));
    assert_eq!(replay.inputs().nth(3), Some((Button::Right | Button::A).into()));
    assert_eq!(replay.inputs().last().unwrap().of(Player::Three), Button::A.into());
    assert_eq!(replay.to_string(), FROZEN.split_once('\n').unwrap().1);
}

#[test]
fn format_2_opens_whole_and_is_written_back_as_it_was() {
    let text = include_str!("../../../tests/replays/frozen/format-2.replay");
    let replay: Replay = text.parse().unwrap();
    let first = Input::from(Button::Right).with(Player::Three, Button::A.into());
    assert_eq!(replay.inputs().next(), Some(first.joining(Player::Two).joining(Player::Three)));
    assert_eq!(replay.inputs().last(), Some(Input::default().leaving(Player::One)));
    assert_eq!(replay.to_string(), text.split_once('\n').unwrap().1);
}

#[test]
fn a_typed_column_is_a_player_from_the_first_tick_unless_it_says_when() {
    let written = |text: &str| text.parse::<Replay>().unwrap().to_string();
    assert_eq!(written("5 Right\n2 - | - | A"), "format 2\n\n5 Right | Join | Join\n2 - | - | A\n");
    assert_eq!(written("5 Right\n2 - | join"), "format 2\n\n5 Right\n2 - | Join\n");
    assert_eq!(written("5 Right | Left"), "format 1\n\n5 Right | Left\n");
    assert_eq!(written("format 1\n5 Right\n2 - | A"), "format 1\n\n5 Right\n2 - | A\n");
}

#[test]
fn it_reads_files_as_people_type_and_save_them() {
    let clean: Replay = "30 -\n20 Right+A\n".parse().unwrap();
    let typed = "\u{FEFF}# départ\r\n 30\t-  \r\n\r\n20  a + RIGHT#jump";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [typed.as_bytes(), &utf16, b"30 - # d\xE9part\r20 Right+A"] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Replay::open(&file), Ok(clean.clone()));
    }
}

#[test]
fn a_file_that_is_not_text_is_named_with_the_cause_and_the_remedy() {
    let file = tempfile::NamedTempFile::new().unwrap();
    crate::Picture::default().save(&file).unwrap();
    let message = Replay::open(&file).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: it is not text", file.path().display())));
    assert!(message.ends_with("save it as UTF-8"));
}

#[test]
fn a_fault_is_named_with_its_line_and_its_remedy() {
    assert_eq!(
        complaint("1 A\n5 Rihgt"),
        "line 2: `Rihgt` is not a button\n  help: did you mean `Right`?"
    );
    assert!(complaint("5 Right A").ends_with("join them with `+`"));
    assert!(complaint("Right 5").starts_with("line 1: `Right` is not a whole number of ticks"));
    assert!(complaint("-5 A").starts_with("line 1: `-5` is not a whole number of ticks"));
    assert!(complaint("5").starts_with("line 1: a button is missing"));
    assert!(complaint("9000000 A\n1000001 B").starts_with("line 2: the replay is longer than"));
    assert!(complaint("format 3").starts_with("line 1: its format is `3`"));
    assert!(complaint("check 5 xyz").contains("delete the line"));
}

#[test]
fn a_recording_knows_the_very_tick_at_which_a_game_diverges() {
    let state = |tick: u32| Checksum::of(&tick);
    let mut recording = Replay::default();
    (1..=100).for_each(|tick| recording.push_check(tick, state(tick)));
    let recording: Replay = recording.to_string().parse().unwrap();
    assert_eq!(recording.checks.keys().copied().collect::<Vec<_>>(), [40, 80, 100]);
    for divergence in [1, 39, 40, 41, 100] {
        let drifted = |tick| if tick < divergence { state(tick) } else { state(tick + 1) };
        assert_eq!(
            (1..=120).find(|&tick| recording.differs(tick, || drifted(tick))),
            Some(divergence)
        );
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_input_survives_being_written(bits in prop::collection::vec(0..1024_u16, 0..50)) {
        let replay: Replay = bits.into_iter().map(Buttons::from_bits).collect();
        prop_assert_eq!(replay.to_string().parse(), Ok(replay));
    }

    #[test]
    fn a_damaged_file_is_refused_by_line_or_plays(edits in prop::collection::vec((0..FROZEN.len(), any::<u8>()), 1..6)) {
        let mut bytes = FROZEN.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        match String::from_utf8_lossy(&bytes).parse::<Replay>() {
            Ok(replay) => prop_assert_eq!(replay.inputs().count(), replay.ticks() as usize),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}

#[test]
fn a_recording_carries_its_save_and_a_written_replay_has_none() {
    let text = "format 1\nsave 445301f40c88d1010007\n\n3 A\n";
    let replay: Replay = text.parse().unwrap();
    assert_eq!(replay.save().bytes(), b"DS\x01\xF4\x0C\x88\xD1\x01\x00\x07");
    let written: Replay = "3 A".parse().unwrap();
    assert_eq!(written.save(), Save::default());
    assert_eq!(written.with_save(&replay.save()).to_string(), text);
    assert!(complaint("save 4x").contains("damaged"));
}
