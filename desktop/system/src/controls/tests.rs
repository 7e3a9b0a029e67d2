//! Tests of the bindings file, and of gamepads with made-up events.

use destructure_engine::input::{Button, Buttons, Input, Player};
use gilrs::{Axis, Button as PadButton};
use minifb::Key;

use super::bindings::Bindings;
use super::gamepads::{Change, PlayerSlots};

const FROZEN: &str = include_str!("../../../../tests/controls/format-1.toml");

fn complaint(text: &str) -> String {
    Bindings::parse(text).unwrap_err().to_string()
}

#[test]
fn the_default_bindings_reach_every_button() {
    use super::names::Named;
    let all = Button::ALL.into_iter().fold(Buttons::NONE, Buttons::with);
    let default = Bindings::parse(include_str!("default.toml")).unwrap();
    assert_eq!((default.of_keys(Key::ALL), default.of_gamepad(PadButton::ALL)), (all, all));
    assert_eq!(default.of_shared_keys(Key::ALL), [all, all]);
}

#[test]
fn format_1_changes_what_it_names_and_keeps_the_rest() {
    let bindings = Bindings::parse(FROZEN).unwrap();
    let presses = |key| bindings.of_keys(&[key]).to_string();
    assert_eq!([Key::A, Key::Left, Key::S, Key::Key1].map(presses), ["Left", "Left", "Down", "L"]);
    assert_eq!([Key::K, Key::X, Key::Enter, Key::Backspace].map(presses), ["A", "-", "Start", "-"]);
    assert_eq!(bindings.of_gamepad(&[PadButton::East]), Button::A.into());
}

/// What a key presses for each of two players.
fn shared(bindings: &Bindings, key: Key) -> [String; 2] {
    bindings.of_shared_keys(&[key]).map(|buttons| buttons.to_string())
}

#[test]
fn a_users_own_key_wins_over_the_second_players_default() {
    let bindings = Bindings::parse(FROZEN).unwrap();
    assert_eq!([Key::K, Key::I].map(|key| shared(&bindings, key)), [["A", "-"], ["-", "Up"]]);
}

#[test]
fn format_2_takes_the_first_players_keys_only_while_the_keyboard_is_shared() {
    let bindings =
        Bindings::parse(include_str!("../../../../tests/controls/format-2.toml")).unwrap();
    assert_eq!(
        [Key::A, Key::LeftShift, Key::G, Key::P, Key::O].map(|key| shared(&bindings, key)),
        [["-", "Left"], ["-", "A"], ["B", "-"], ["-", "Start"], ["-", "-"]]
    );
    assert_eq!(bindings.of_keys(&[Key::A, Key::W]), Button::L.into());
}

#[test]
fn it_reads_files_as_people_type_and_save_them() {
    let clean = Bindings::parse("[keyboard]\nA = [\"LeftShift\", \"1\"]").unwrap();
    let typed = "\u{FEFF}# départ\r\n[Keyboard]\r\na = ['left shift', 1]\r\n";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [typed.as_bytes(), &utf16] {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Bindings::open(Some(file.path())).unwrap(), clean);
    }
}

#[test]
fn a_fault_is_named_with_its_line_and_its_remedy() {
    assert_eq!(
        complaint("[keyboard]\nA = \"Spcae\""),
        "line 2: `Spcae` is not a key that can be bound\n  help: did you mean `Space`?"
    );
    assert!(complaint("[keyboard]\n\nJump = \"X\"").starts_with("line 3: `Jump` is not one of"));
    assert!(complaint("[gamepad]\nA = \"Cross\"").contains("the choices are South East"));
    assert!(complaint("[keyboard]\nA = X").contains("as in `B = \"Z\"`"));
    assert!(complaint("A = \"X\"").ends_with("under `[keyboard]`, `[keyboard2]` or `[gamepad]`"));
    assert!(complaint("axes = 1\nformat = 3").starts_with("line 2: its format is 3"));
}

/// The first two players' buttons on the tick after these changes.
fn after(slots: &mut PlayerSlots, changes: &[(usize, Change)]) -> [String; 2] {
    changes.iter().for_each(|&(id, change)| slots.apply(id, change));
    let input = slots.next_tick(&Bindings::default(), Input::default());
    [Player::One, Player::Two].map(|player| input.of(player).to_string())
}

#[test]
fn gamepads_take_slots_as_they_are_used_and_leave_them_when_unplugged() {
    let (slots, a) = (&mut PlayerSlots::default(), Change::Pressed(PadButton::South));
    assert_eq!(after(slots, &[(0, Change::Moved(Axis::LeftStickX, 0.1)), (5, a)]), ["A", "-"]);
    assert_eq!(after(slots, &[(0, Change::Pressed(PadButton::West))]), ["A", "B"]);
    assert_eq!(after(slots, &[(5, Change::Unplugged)]), ["-", "B"]);
    assert_eq!(after(slots, &[(6, a)]), ["A", "B"]);
    let both = slots.next_tick(&Bindings::default(), Button::Up.into());
    assert_eq!(both.of(Player::One), Button::Up | Button::A);
}

#[test]
fn a_tap_between_ticks_is_seen_and_a_stick_does_not_flutter() {
    let slots = &mut PlayerSlots::default();
    let tap = [Change::Pressed, Change::Released].map(|change| (0, change(PadButton::Start)));
    assert_eq!(after(slots, &tap)[0], "Start");
    let mut tilted =
        |value| after(slots, &[(0, Change::Moved(Axis::LeftStickY, value))])[0].clone();
    assert_eq!([0.45, 0.6, 0.45, 0.3, -0.9].map(&mut tilted), ["-", "Up", "Up", "-", "Down"]);
}
