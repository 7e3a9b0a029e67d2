//! Health, teams and shots.

use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;

use crate::harness::*;

const START: &str = "............ ............ ............ .p.......... ############";

fn hearts(run: &Run) -> u8 {
    run.stage().hero.health.left()
}

#[test]
fn his_shot_hurts_only_the_first_enemy_in_its_way() {
    let mut run = play([level("a", [0, 0], START).with("dummy", "near", [4, 3], &[]).with(
        "dummy",
        "far",
        [6, 3],
        &[],
    )]);
    run.press(B).until(&[], |run| run.state("dummy") == "hurt").wait(30);
    let (stage, world) = run.0.parts();
    let health = |body: Body| Some(stage.plugins.dummies.of(body.id())?.0.health.left());
    assert_eq!(Vec::from_iter(world.bodies().filter_map(health)), [1, 2]);
    assert_eq!(run.press(B).wait(30).all("dummy"), [(Rect::px(96, 48, 16, 16), "idle")]);
}

#[test]
fn an_enemys_shot_passes_its_own_team_and_is_stopped_by_a_crate() {
    let armed = level("a", [0, 0], START).with("dummy", "gun", [8, 3], &[("armed", Bool(true))]);
    let mut run = play([armed.clone().with("dummy", "friend", [5, 3], &[])]);
    assert_eq!((hearts(run.wait(90)), run.count("dummy")), (2, 2));
    assert_eq!(hearts(play([armed.with("crate", "cover", [5, 3], &[])]).wait(90)), 3);
}

#[test]
fn a_touch_takes_a_heart_and_health_waits_until_he_needs_it() {
    let first = level("a", [0, 0], START).with("health", "heart", [3, 3], &[]);
    let mut run = play([first.with("dummy", "foe", [7, 3], &[])]);
    run.until(&[Right], |run| run.hero().mode() == Mode::Hurt);
    assert_eq!((hearts(&run), run.count("health")), (2, 1));
    run.wait(40).walk_to(56);
    assert_eq!((hearts(&run), run.count("health")), (3, 0));
}

#[derive(Default, State, Plugin)]
struct Mortal {
    pickups: Entities<Pickup>,
}

impl Rules for Mortal {
    type Bodies = Bodies<8>;
    const NAME: &str = "Mortal";
    const START: LevelId = LevelId::named("a");
    const LIVES: Option<u8> = Some(2);
}

#[test]
fn lives_are_won_and_lost_and_the_last_starts_the_game_again() {
    let pit = level("a", [0, 0], "...... .p.... ####..").with("life", "extra", [3, 1], &[]);
    let mut run = Run::<Stage<Mortal>>(Simulation::new(world([pit])));
    let mut lives = vec![run.0.game().hero.lives];
    for _ in 0..600 {
        lives.push(run.hold(&[Right], 1).0.game().hero.lives);
    }
    lives.dedup();
    assert_eq!(lives[..7], [2, 3, 2, 1, 0, 2, 3].map(Some));
}
