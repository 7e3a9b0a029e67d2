//! A game that keeps guessing wrong, beside one that never guesses; and a split screen beside each
//! player's own.

use destructure_desktop::Replay;
use destructure_desktop::platform::remote::{Client, Prediction, Sequence, Server, Wanted};
use destructure_engine::input::{Button, Buttons, Input, Player};
use destructure_engine::math::Rng;
use destructure_engine::runtime::Game;
use destructure_pack::Start;
use destructure_rom_tests::{checkout, level_file, pack};

/// The ticks of wrong guesses between two comparisons of the picture.
const GUESSED: usize = 12;

fn guesses_leave_no_trace<G: Game + 'static>(name: &str) {
    let replay = Replay::open(checkout(&format!("tests/replays/{name}.replay"))).unwrap();
    let pack = pack(&format!("games/{name}"), &Start::PowerOn).unwrap();
    let [mut straight, mut guessing] = [(); 2].map(|()| Client::here(Server::<G>::for_players));
    for game in [&mut straight, &mut guessing] {
        game.power_on(pack.bytes(), &replay.save_memory()).unwrap();
    }
    let wanted = Wanted { sound: true, checksum: true, trace: true };
    let follow = |game: &mut Client, confirmed: &[Input], predicted: &[Input]| {
        let [confirmed, predicted] = [confirmed, predicted].map(|it| Sequence(it.to_vec()));
        game.follow(Prediction { confirmed, predicted, wanted, is_heard: true }).unwrap()
    };

    let (mut random, mut rolled_back) = (Rng::new(19), 0);
    for (round, inputs) in Vec::from_iter(replay.inputs()).chunks(GUESSED + 1).enumerate() {
        let guess = Input::from(Buttons::from_bits(random.bits() as u16));
        let early = follow(&mut guessing, &[], &vec![guess; inputs.len() - 1]);
        let late = follow(&mut guessing, inputs, &[]);
        rolled_back += late.rolled_back;

        let (tick, expected) = (round * (GUESSED + 1), straight.frames(inputs, wanted).unwrap());
        let heard = early.sound.0.len() + late.sound.0.len();
        assert_eq!(
            heard,
            expected.iter().map(|frame| frame.sound.0.len()).sum::<usize>(),
            "each tick is heard once"
        );
        assert_eq!(late.confirmed.0.len(), expected.len());
        for (frame, expected) in late.confirmed.0.iter().zip(&expected) {
            assert_eq!(frame.checksum, expected.checksum, "after tick {tick}");
            assert!(
                frame.sound.0 == expected.sound.0 && frame.trace.0 == expected.trace.0,
                "after tick {tick}"
            );
        }
        assert_eq!(
            guessing.picture(false).unwrap(),
            straight.picture(false).unwrap(),
            "after tick {tick}"
        );
    }
    assert!(rolled_back > replay.ticks() / 2);
}

#[test]
fn foundry_has_the_same_state_sound_and_picture_after_each_rollback() {
    guesses_leave_no_trace::<foundry::Foundry>("foundry");
}

#[test]
fn so_has_blast_whose_terrain_breaks() {
    guesses_leave_no_trace::<blast::Blast>("blast");
}

#[test]
fn a_split_screen_has_what_each_player_would_see_alone() {
    let pack = pack("games/foundry", &level_file("tests/rom/levels/yard.tmx")).unwrap();
    let mut games = [Player::One, Player::Two].map(|viewer| {
        let mut game = Client::here(Server::<foundry::Foundry>::for_players);
        game.power_on(pack.bytes(), &Default::default()).and(game.look_as(viewer)).unwrap();
        game
    });
    let apart = Input::default().with(Player::Two, Button::Right.into());
    // As when a window is late, and runs several ticks for one picture.
    for round in 0..60 {
        let own = games.each_mut().map(|game| {
            game.frames(&[apart; 3], Wanted::default()).and(game.picture(false)).unwrap()
        });
        let split = games[0].pictures(false).unwrap();
        assert!(round < 20 || split == own && own[0] != own[1], "in round {round}");
    }
}
