//! Blast, from power-on to its ending.

use blast::{Blast, Progress};
use destructure_desktop::{Replay, Session};
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_pack::Start;
use destructure_rom_tests::{Built, checkout, pack};

#[test]
fn the_stored_replay_wins_every_star_on_both_machines() {
    let replay = Replay::open(checkout("tests/replays/blast.replay")).unwrap();
    let blast = Built::<Blast>::new("games/blast", &Start::PowerOn).unwrap();
    let (session, pacing) = blast.verify(&replay).unwrap();
    assert_eq!((pacing.dropped(), pacing.torn()), (vec![], vec![]));

    let ending = session.simulation();
    assert!(ending.game().has_ended());
    assert_eq!(ending.game().progress().total(), 24);
    assert_eq!(ending.save().load::<Progress>().as_ref(), Ok(ending.game().progress()));
    let next_day = Simulation::<Blast>::with_save(blast.pack, ending.save().clone());
    assert_eq!(next_day.game().progress().total(), 24);
}

#[test]
fn a_retry_is_instant_and_the_same_bombs_fly_the_same_way() {
    let mut session =
        Session::<Blast>::new(pack("games/blast", &Start::Level("skittles".into())).unwrap());
    let mut play = |text: &str| -> Vec<Rect> {
        session.play(&text.parse().unwrap());
        session.simulation_mut().parts().1.bodies().map(|body| body.rect()).collect()
    };
    let start = play("40 -\n1 A");
    let first = play("1 Start\n60 -");
    assert_ne!(first, start);
    assert_eq!(play("1 B"), start);
    assert_eq!(play("7 -\n1 Start\n60 -"), first);
}
