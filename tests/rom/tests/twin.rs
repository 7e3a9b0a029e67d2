//! The console and the desktop agree on every bit of state and every pixel, and would be caught if
//! they did not.

use destructure_desktop::platform::replay_for_rom;
use destructure_desktop::{Replay, Session};
use destructure_engine::input::{Button, Buttons};
use destructure_engine::runtime::Simulation;
use destructure_rom::{Difference, Twin};
use destructure_rom_tests::{Built, checkout, level_file, pack, random_replay};
use foundry::Foundry;

const YARD: &str = "tests/rom/levels/yard.tmx";

fn yard() -> Built<Foundry> {
    Built::new("games/foundry", &level_file(YARD)).unwrap()
}

fn recording() -> Replay {
    Replay::open(checkout("tests/replays/yard.replay")).unwrap()
}

#[test]
fn a_recording_plays_the_same_on_both() {
    let (_, pacing) = yard().verify(&recording()).unwrap();
    assert_eq!((pacing.dropped(), pacing.torn()), (vec![], vec![]));
}

#[test]
fn random_play_is_the_same_on_both() {
    let yard = yard();
    for seed in 1..=3 {
        let (_, pacing) = yard.verify(&random_replay(seed, 1000)).unwrap();
        assert_eq!((pacing.dropped(), pacing.torn()), (vec![], vec![]), "seed {seed}");
    }
}

/// Golden checksums. When a change to the rules is meant, record the file again.
#[test]
fn a_recording_still_reaches_its_checksums() {
    let mut session = Session::<Foundry>::new(pack("games/foundry", &level_file(YARD)).unwrap());
    assert!(recording().to_string().contains("\ncheck "), "it has no checksums");
    assert_eq!(session.play(&recording()), None);
}

/// The first difference when the console is given no input, and the desktop is tampered with.
fn first_difference(
    buttons: impl Fn(u32) -> Buttons,
    smudge: impl Fn(u32, &mut [u32], &mut [[i8; 2]]),
) -> Difference {
    let yard = yard();
    let runs = replay_for_rom(&Replay::from_iter([Buttons::NONE; 60]));
    let mut twin = Twin::new(&yard.program, yard.cartridge(Some(&runs))).unwrap();
    let mut session = Session::<Foundry>::new(yard.pack);
    let mut differences = (1..=60).filter_map(|tick| {
        let mut sound = session.tick_with_sound(buttons(tick));
        let mut picture = session.picture().clone();
        smudge(tick, picture.pixels_mut(), &mut sound);
        twin.compare(session.simulation().checksum(), picture.pixels(), &sound).unwrap()
    });
    differences.next().expect("the planted difference was not found")
}

#[test]
fn one_planted_bit_of_state_is_caught() {
    let select_on_37 = |tick| if tick == 37 { Button::Select.into() } else { Buttons::NONE };
    let difference = first_difference(select_on_37, |_, _, _| {});
    assert_eq!(difference.tick, 37);
    assert!(difference.state.is_some() && difference.pictures.is_none(), "{difference}");
}

#[test]
fn one_planted_pixel_is_caught() {
    let smudge =
        |tick, pixels: &mut [u32], _: &mut _| pixels[159 * 240 + 17] ^= u32::from(tick == 41);
    let message = first_difference(|_| Buttons::NONE, smudge).to_string();
    assert!(message.contains("at tick 41\n  state: the same"), "{message}");
    assert!(message.contains("the first at (17, 159)"), "{message}");
}

#[test]
fn one_planted_sample_is_caught() {
    let click = |tick, _: &mut _, sound: &mut [[i8; 2]]| sound[200][0] ^= i8::from(tick == 29);
    let message = first_difference(|_| Buttons::NONE, click).to_string();
    assert!(message.contains("at tick 29\n  state: the same\n  sound: sample 200 is"), "{message}");
}

fn bytes(simulation: &Simulation<Foundry>) -> Vec<u8> {
    let mut bytes = Vec::new();
    simulation.write(&mut bytes);
    bytes
}

#[test]
fn rewinding_and_playing_again_on_every_tick_changes_nothing() {
    const REWIND: usize = 4;
    let pack = pack("games/foundry", &level_file(YARD)).unwrap();
    let inputs: Vec<_> = random_replay(4, 1500).inputs().collect();
    let mut game = Simulation::<Foundry>::new(pack);
    let mut saved = vec![bytes(&game)];
    for (before, &input) in inputs.iter().enumerate() {
        let mut clone = game.clone();
        game.tick(input);
        clone.tick(input);
        saved.push(bytes(&game));

        let from = before.saturating_sub(REWIND);
        let mut rewound = Simulation::<Foundry>::read(pack, &saved[from]).unwrap();
        inputs[from..=before].iter().for_each(|&input| rewound.tick(input));
        assert!(bytes(&rewound) == saved[before + 1], "read back, at tick {}", game.ticks());
        assert!(bytes(&clone) == saved[before + 1], "cloned, at tick {}", game.ticks());
    }
}

#[test]
fn any_state_alone_gives_its_picture() {
    let mut session = Session::<Foundry>::new(pack("games/foundry", &level_file(YARD)).unwrap());
    for input in random_replay(5, 900).inputs() {
        session.tick(input);
        session.picture();
        let tick = session.simulation().ticks();
        if tick < 30 || tick.is_multiple_of(7) {
            let mut fresh = Session::from(session.simulation().clone());
            assert_eq!(fresh.picture(), session.picture(), "at tick {tick}");
        }
    }
}
