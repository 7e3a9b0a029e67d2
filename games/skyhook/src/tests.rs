use destructure_desktop::{Replay, Session};

use super::*;

fn play(replay: &str) -> Session<Skyhook> {
    let mut session = Session::new(destructure_pack::load(".").unwrap());
    session.play(&replay.parse::<Replay>().unwrap());
    session
}

#[test]
fn the_replay_wins_and_saves_its_time() {
    let session = play(include_str!("../tests/win.replay"));
    let game = session.simulation().game();
    assert_eq!(game.scene, Scene::Won);
    assert_eq!(session.simulation().save().load(), Ok(game.time));
}

#[test]
fn running_out_of_time_saves_nothing() {
    let session = play("1 A\n7200 -");
    assert_eq!(session.simulation().game().scene, Scene::Lost);
    assert_eq!(session.simulation().save().load::<Time>(), Err(LoadError::Empty));
}
