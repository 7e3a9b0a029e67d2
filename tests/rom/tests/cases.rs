//! Small levels in which the solver or the controller once went wrong, under Foundry's rules.

use destructure_desktop::Replay;
use destructure_engine::prelude::*;
use destructure_engine::runtime::Simulation;
use destructure_rom_tests::{Built, checkout, level_file, pack};
use foundry::Foundry;

/// One body after one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seen {
    rect: Rect,
    kind: &'static str,
    state: &'static str,
}

/// Every body after every tick, by its slot. The hero is the first.
fn play(name: &str) -> Vec<Vec<Seen>> {
    let start = level_file(&format!("tests/cases/{name}.tmx"));
    let mut simulation = Simulation::<Foundry>::new(pack("games/foundry", &start).unwrap());
    let tick = |input| {
        simulation.tick(input);
        let (game, world) = simulation.parts();
        let see = |body: Body| Seen {
            rect: body.rect(),
            kind: game.label(body).kind(),
            state: game.label(body).state(),
        };
        world.bodies().map(see).collect()
    };
    replay(name).inputs().map(tick).collect()
}

fn replay(name: &str) -> Replay {
    Replay::open(checkout(&format!("tests/cases/{name}.replay"))).unwrap()
}

fn end(name: &str) -> Vec<Seen> {
    play(name).pop().unwrap()
}

/// The greatest of some figure of a body between two ticks, from a tick on.
fn most(run: &[Vec<Seen>], body: usize, from: usize, of: fn(Rect, Rect) -> Fix) -> Fix {
    run[from..].windows(2).map(|pair| of(pair[0][body].rect, pair[1][body].rect)).max().unwrap()
}

fn sideways(before: Rect, after: Rect) -> Fix {
    (after.centre().x - before.centre().x).abs()
}

#[test]
fn a_crate_on_his_head_does_not_trap_him() {
    let [hero, ..] = end("stuck-sliding-under-crate")[..] else { panic!() };
    assert_eq!((hero.state, hero.rect.max.y), ("stand", px(96)));
    let hero = play("stuck-crate-on-head-in-pit")[100][0];
    assert_eq!((hero.state, hero.rect.max.y), ("walk", px(96)), "he has jumped out");
}

#[test]
fn a_lift_does_not_push_him_into_a_crate() {
    for tick in play("lift-pushes-hero-through-crate") {
        assert!(!tick[0].rect.grown(Vec2::px(-1, -1)).overlaps(tick[1].rect), "{tick:?}");
    }
}

#[test]
fn he_flattens_no_crate() {
    for (name, least) in
        [("belt-hero-crushes-crates", 12), ("hero-crushes-wedged-crate-and-is-fired", 8)]
    {
        let run = play(name);
        for body in (0..run[0].len()).filter(|&it| run[0][it].kind == "crate") {
            let narrowest = run[100..].iter().map(|tick| tick[body].rect.width()).min().unwrap();
            assert!(
                narrowest >= px(least).min(run[0][body].rect.width()) - ratio(1, 4),
                "{name}: {narrowest}"
            );
            assert!(most(&run, body, 100, sideways) < 2);
        }
        assert!(most(&run, 0, 100, sideways) <= 3);
    }
}

#[test]
fn a_lift_squeezes_a_ball_out_gently() {
    // They have all landed by then.
    let run = play("lift-fires-ball");
    assert!((2..run[0].len()).all(|body| most(&run, body, 60, sideways) <= 3));
}

#[test]
fn nothing_ends_in_a_wall_or_in_a_crate() {
    assert!(play("crate-pressed-into-wall")[100..].iter().all(|tick| tick[3].rect.min.x >= 144));
    let [_, large, small, ball] = end("ball-asleep-inside-crate")[..] else { panic!() };
    assert!([large, small].iter().all(|it| !it.rect.overlaps(ball.rect.grown(Vec2::px(-1, -1)))));
}

#[test]
fn a_small_crate_on_a_raft_keeps_its_size() {
    assert_eq!(end("small-crate-on-raft-collapses")[2].rect.height().round(), px(7));
}

#[test]
fn what_shook_comes_to_rest() {
    for name in
        ["jitter-two-crates-on-slope", "jitter-hero-on-floating-crates", "ball-never-sleeps"]
    {
        let run = play(name);
        let last = &run[run.len() - 200..];
        assert!(last.iter().all(|tick| *tick == last[0]), "{name}");
        assert!(last[0][1..].iter().all(|body| body.state == "asleep"), "{name}");
    }
}

/// The crowded ones run the kernels that a few bodies do not.
#[test]
fn each_is_the_same_on_the_console_and_drops_no_frame() {
    let files = checkout("tests/cases").read_dir().unwrap().map(|file| file.unwrap().path());
    for level in files.filter(|file| file.extension().is_some_and(|it| it == "tmx")) {
        let name = level.file_stem().unwrap().to_str().unwrap();
        let built =
            Built::<Foundry>::new("games/foundry", &level_file(&format!("tests/cases/{name}.tmx")))
                .unwrap();
        let opening: Replay = replay(name).inputs().take(400).collect();
        assert_eq!(built.verify(&opening).unwrap().1.dropped(), [0; 0], "{name}");
    }
}
