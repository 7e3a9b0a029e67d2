//! Foundry with several players. `SCREENSHOTS=folder` saves what each of them sees.

use std::env;
use std::path::Path;

use destructure_desktop::platform::remote::Value;
use destructure_desktop::{Replay, Session};
use destructure_emulator::Faults;
use destructure_engine::input::Player::{One, Two};
use destructure_engine::platform::SimulationAccess;
use destructure_engine::platform::cable::RollingChecksum;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_format::to_bytes;
use destructure_pack::Start;
use destructure_rom::Running;
use destructure_rom_tests::{Built, checkout, level_file, pack, random_replay};
use foundry::Foundry;

const FOLDER: &str = "games/foundry";
const TWO: &str = "tests/replays/foundry_two.replay";
const FOUR: &str = "tests/replays/foundry_four.replay";
const REMEDY: &str = "run `cargo run -p destructure-rom-tests --example foundry_autopilot`";

/// A replay whose lines are parted by commas.
fn replay(lines: &str) -> Replay {
    format!("format 2,{lines}").replace(',', "\n").parse().unwrap()
}

fn session(start: &Start, lines: &str) -> Session<Foundry> {
    let mut session = Session::new(pack(FOLDER, start).unwrap());
    session.play(&replay(lines));
    session
}

#[test]
fn the_stored_replays_clear_a_stage_on_linked_consoles_with_no_frame_dropped() {
    let built = Built::<Foundry>::new(FOLDER, &Start::PowerOn).unwrap();
    for (path, players) in [(TWO, 2), (FOUR, 4)] {
        let replay = Replay::open(checkout(path)).unwrap();
        let (session, twin) =
            built.verify_linked(&replay, players, Faults::USUAL, |_, _| Ok(())).unwrap();
        assert_eq!(session.simulation().game().scene(), "cleared", "{REMEDY}");
        assert_eq!(session.simulation().players(), Players::first(players));
        for Running { pacing, .. } in twin.consoles() {
            assert_eq!(
                (pacing.dropped(), pacing.torn(), pacing.waits()),
                (vec![], vec![], 0),
                "{path}"
            );
        }
    }
}

#[test]
fn the_rolling_checksum_goes_round_a_stage_within_twenty_seconds() {
    let mut game = Simulation::<Foundry>::new(pack(FOLDER, &Start::PowerOn).unwrap());
    Replay::open(checkout(FOUR)).unwrap().inputs().take(600).for_each(|input| game.tick(input));
    let mut checksum = RollingChecksum::default();
    let ticks = (1..).find(|_| game.roll(&mut checksum)).unwrap();
    assert!((100..20 * 60).contains(&ticks), "{ticks}");
}

#[test]
fn in_the_replay_for_two_they_throw_each_other_and_a_crate() {
    let mut game = Simulation::<Foundry>::new(pack(FOLDER, &Start::PowerOn).unwrap());
    let mut holds = Vec::new();
    for input in Replay::open(checkout(TWO)).unwrap().inputs() {
        game.tick(input);
        for hero in [One, Two].into_iter().filter_map(|it| game.game().hero_of(it)) {
            holds.extend(hero.carrier().map(|carrier| (carrier, "partner")));
            holds.extend(hero.character.carried().map(|_| (hero.player(), "crate")));
        }
    }
    holds.dedup();
    assert_eq!(holds, [(One, "partner"), (Two, "crate"), (Two, "partner")], "{REMEDY}");
}

#[test]
fn the_title_opens_the_lobby_and_those_who_come_from_it_choose_a_stage() {
    assert!(session(&Start::PowerOn, "30 -,1 Down,1 -,1 Down,1 A").simulation().wants_lobby());
    for (lines, scene) in [("60 -", "select"), ("60 -,1 - | A,90 -,1 - | Start", "pause")] {
        let session = session(&Start::PowerOn, &format!("1 - | Join,{lines}"));
        assert_eq!(session.simulation().game().scene(), scene);
    }
}

#[test]
fn a_bare_level_has_a_hero_for_each_from_the_first_tick_even_if_it_is_crowded() {
    for name in ["classes", "crowd", "heap"] {
        let start = level_file(&format!("tests/rom/levels/foundry_{name}.tmx"));
        let mut session = session(&start, "1 - | Join | Join | Join");
        let (game, world) = session.simulation_mut().parts();
        assert_eq!(world.bodies().filter(|&it| game.label(it).kind() == "player").count(), 4);
    }
}

#[test]
fn each_player_sees_their_own_hero_in_their_own_colour() {
    const HELMETS: [u32; 4] = [0xF8C840, 0x78D848, 0xF890C8, 0x80B8F8];
    let lines =
        "1 - | Join | Join | Join,60 -,1 A,150 -,9 - | Right,30 - | Right+A,70 - | Right | Left";
    let mut session = session(&Start::PowerOn, lines);
    for (player, helmet) in Player::ALL.into_iter().zip(HELMETS) {
        session.set_viewer(player);
        session.tick(Input::default());
        let game = session.simulation();
        let view = game.cameras().get(player).unwrap().view();
        let hero = game.game().hero_of(player).unwrap().character.rect().moved(-view.min);
        if let Some(folder) = env::var_os("SCREENSHOTS") {
            session.picture().save(Path::new(&folder).join(format!("{player:?}.png"))).unwrap();
        }
        let pixels = session.picture().pixels().iter().zip(0..);
        let mut his = pixels.filter(|&(_, at)| hero.contains(Vec2::px(at % 240, at / 240)));
        assert!(his.any(|(pixel, _)| pixel & 0xF8F8F8 == helmet), "{player:?}");
    }
}

#[test]
fn four_who_press_anything_drop_no_frame_in_a_stage() {
    let pads =
        Player::ALL.map(|it| Vec::from_iter(random_replay(it.number().into(), 2000).inputs()));
    let input = |tick: usize| {
        let buttons = |it: Player| pads[it.index()][tick].of(One).without(Button::Start);
        Player::ALL.into_iter().fold(Input::default(), |all, it| all.with(it, buttons(it)))
    };
    let built = Built::<Foundry>::new(FOLDER, &level_file("levels/foundry/cistern.tmx")).unwrap();
    assert_eq!(built.verify(&(0..2000).map(input).collect()).unwrap().1.dropped(), [0; 0]);
}

#[test]
fn all_of_the_state_has_names_and_reads_back_by_them() {
    let mut game = Simulation::<Foundry>::new(pack(FOLDER, &Start::PowerOn).unwrap());
    for input in Replay::open(checkout(FOUR)).unwrap().inputs() {
        game.tick(input);
        if game.ticks().is_multiple_of(97) {
            let whole = Value::of_simulation(&game);
            assert_eq!(whole.find(|_, it| matches!(it, Value::Bytes(..))), []);
            let again: Foundry = Value::of(game.game()).rebuild(None).unwrap();
            assert!(to_bytes(&again) == to_bytes(game.game()), "at tick {}", game.ticks());
        }
    }
}
