//! Going from level to level.

use destructure_engine::runtime::Simulation;
use destructure_kit::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::harness::*;

const HALL: &str = "...... ...... ...... ...... ######";
const START: &str = "...... ...... ...... .p.... ######";

fn halls() -> [Drawn; 2] {
    [level("a", [0, 0], START), level("b", [6, 0], HALL)]
}

#[test]
fn he_walks_into_the_neighbour_and_back() {
    let mut run = play(halls());
    run.go_to("b", &[Right]);
    assert_eq!((run.feet(), run.hero().mode()), (Vec2::px(7, 64), Mode::Walk));
    assert_eq!(run.go_to("a", &[Left]).feet(), Vec2::px(89, 64));
    assert!(run.hold(&[Left], 10).feet().x < px(80), "he is not thrown back and forth");
}

#[test]
fn a_jump_across_an_edge_is_the_jump_that_one_level_would_give() {
    let arc = |levels: Vec<Drawn>| {
        let mut run = play(levels);
        run.walk_to(70);
        let mut steps = Vec::new();
        while steps.len() < 50 {
            let before = run.stage().clock();
            if run.hold(&[Right, A], 1).stage().clock() != before {
                steps.push((run.feet().y, run.hero().velocity(), run.hero().mode()));
            }
        }
        (steps, run.is_in("b"))
    };
    let whole =
        level("a", [0, 0], "............ ............ ............ .p.......... ############");
    let ((across, has_crossed), (within, _)) = (arc(halls().into()), arc(vec![whole]));
    assert!(has_crossed);
    assert_eq!(across, within);
}

#[test]
fn a_slide_goes_on_under_a_low_roof() {
    let mut run =
        play([level("a", [0, 0], START), level("b", [6, 0], "###... ###... ###... ...... ######")]);
    assert!(run.hold(&[Right], 200).is_in("a"), "upright, he does not fit");
    run.walk_to(70).hold(&[Right], 1).hold(&[Down, A], 1).go_to("b", &[]);
    assert_eq!(run.hero().mode(), Mode::Slide);
}

#[test]
fn a_neighbour_at_another_height_is_met_where_it_lies() {
    let tall = level("b", [6, -2], "...... ...... ...... ...... ...... ...... ######");
    assert_eq!(
        play([level("a", [0, 0], START), tall]).go_to("b", &[Right]).feet(),
        Vec2::px(7, 96)
    );
}

#[test]
fn a_wall_in_the_neighbour_is_a_wall_and_no_neighbour_is_a_pit() {
    let walled = level("b", [6, 0], "#..... #..... #..... #..... ######");
    let mut run = play([level("a", [0, 0], "...... ...... ...... ...p.. ..####"), walled]);
    assert!(run.hold(&[Right], 200).is_in("a"));
    run.until(&[Left], |run| run.hero().mode() == Mode::Dead);
    run.until(&[], |run| run.stage().can_pause());
    assert_eq!((run.feet(), run.stage().hero.health.left()), (Vec2::px(56, 64), 3));
}

#[test]
fn he_falls_through_a_floor_at_his_speed() {
    let mut run =
        play([level("a", [0, 0], ".p.... ...... ...... ...... #..###"), level("b", [0, 5], HALL)]);
    run.until(&[], |run| !run.stage().can_pause());
    let (speed, feet) = (run.hero().velocity(), run.feet());
    run.go_to("b", &[]);
    assert!(speed.y > px(3));
    assert_eq!((run.hero().velocity(), run.feet()), (speed, feet - Vec2::px(0, 80)));
}

#[test]
fn he_climbs_a_ladder_up_and_down_across_an_edge() {
    let upper = level("b", [0, -4], "...... ...... #H#### #H####");
    let mut run = play([level("a", [0, 0], "#H#### .H.... .H.... .p.... ######"), upper]);
    assert_eq!(run.go_to("b", &[Up]).hero().mode(), Mode::Climb);
    assert_eq!(run.hold(&[Up], 90).feet(), Vec2::px(24, 32));
    assert_eq!(run.go_to("a", &[Down]).hero().mode(), Mode::Climb);
    assert_eq!(run.hold(&[Down], 90).feet(), Vec2::px(24, 64));
}

#[test]
fn the_top_row_of_the_level_below_is_a_floor_and_its_ladder_can_be_taken() {
    let lower = level("b", [0, 3], "###H## ...H.. ...H.. ######");
    let mut run = play([level("a", [0, 0], "...... .p.... ......"), lower]);
    assert_eq!((run.wait(60).feet(), run.is_in("a")), (Vec2::px(24, 48), true));
    run.walk_to(56).go_to("b", &[Down]).go_to("a", &[Up]);
    assert_eq!((run.hold(&[Up], 60).feet(), run.hero().mode()), (Vec2::px(56, 48), Mode::Stand));
}

#[test]
fn he_jumps_up_through_a_hole_and_bumps_his_head_beside_it() {
    let upper = level("b", [0, -4], "...... ...... ...... ###..#");
    let mut run = play([level("a", [0, 0], "...... .p.... ######"), upper]);
    run.until(&[A], |run| run.hero().mode() == Mode::Fall);
    assert_eq!(run.hero().rect().min.y.round(), px(0));
    run.wait(40).walk_to(64).go_to("b", &[A]);
    assert_eq!(run.hero().mode(), Mode::Jump);
}

#[test]
fn he_takes_a_crate_along() {
    let mut run =
        play([level("a", [0, 0], "...... ...... ...... .pc... ######"), level("b", [6, 0], HALL)]);
    run.hold(&[Right], 2).press(R).wait(30).go_to("b", &[Right]).hold(&[Right], 30).wait(10);
    let [(load, _)] = run.all("crate")[..] else { panic!() };
    assert!(run.hero().carried().is_some());
    assert!((load.feet() - run.feet() + Vec2::px(0, 22)).length() < px(2), "{load:?}");
}

#[test]
fn a_door_leads_to_an_object_of_a_level_far_away() {
    let here =
        level("a", [0, 0], START).with("door", "in", [1, 3], &[("to", Reference(id("out")))]);
    let back = [("to", Reference(id("in"))), ("touch", Bool(true))];
    let mut run = play([here, level("b", [40, 9], HALL).with("door", "out", [4, 3], &back)]);
    assert!(run.wait(30).is_in("a"));
    assert_eq!(run.press(Up).go_to("b", &[]).feet(), Vec2::px(72, 64));
    assert!(run.wait(90).is_in("b"), "he must first step out of it");
    assert_eq!(run.walk_to(30).go_to("a", &[Right]).feet(), Vec2::px(24, 64));
}

#[test]
fn he_comes_back_at_a_checkpoint_in_another_level() {
    let first = level("a", [0, 0], START).with("checkpoint", "lamp", [3, 3], &[]);
    let mut run = play([first, level("b", [6, 0], "...... ...... ...... ...... ##....")]);
    run.go_to("b", &[Right]).go_to("a", &[Right]);
    assert_eq!((run.feet(), run.state("checkpoint")), (Vec2::px(56, 64), "on"));
}

#[test]
fn the_map_holds_play_until_it_is_closed() {
    let mut run = play(halls());
    let feet = run.go_to("b", &[Right]).press(Select).feet();
    assert_eq!(run.hold(&[Right], 300).feet(), feet);
    assert!(run.press(B).hold(&[Right], 5).feet().x > feet.x);
}

fn square() -> Pack {
    let crated = [("remember", Bool(true))];
    world([
        level("a", [0, 0], "#..... #..... #.==.. #p.... ##.H##").with(
            "crate",
            "box",
            [4, 3],
            &crated,
        ),
        level("b", [6, 0], ".....# .....# ../#.# ./##.# ####.#"),
        level("c", [0, 5], "#..H.. #..H.. #..H.. #~~H.. ######").with("dummy", "foe", [4, 1], &[]),
        level("d", [6, 5], "==...# .....# ..==.# .....# ######"),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_buttons_keep_him_in_a_closed_world_and_any_moment_can_be_read_back(
        holds in prop::collection::vec((0..6_usize, any::<bool>(), 1..50_u32), 1..40),
    ) {
        let mut run: Run = Run(Simulation::new(square()));
        for (button, jumps, ticks) in holds {
            let buttons = [[Left, Right, Right, Up, Down, R][button], A];
            let buttons = &buttons[..1 + usize::from(jumps)];
            let mut bytes = Vec::new();
            run.0.write(&mut bytes);
            let mut twin: Run = Run(Simulation::read(run.0.pack(), &bytes).unwrap());
            prop_assert_eq!(run.hold(buttons, ticks).0.checksum(), twin.hold(buttons, ticks).0.checksum());
            let size = run.0.parts().1.terrain().bounds().max;
            prop_assert!(run.hero().rect().min.y < size.y, "he has fallen out");
            prop_assert!(run.count("crate") <= 1);
        }
    }
}

#[test]
fn a_broken_block_at_an_edge_is_a_way_back() {
    let first = level("a", [0, 0], "...... ...... .....# .p...% ######");
    let mut run = play([first, level("b", [6, 0], HALL)]);
    run.press(B).wait(40).walk_to(66).hold(&[Right], 1).hold(&[Down, A], 1).go_to("b", &[]);
    run.wait(40).walk_to(24).hold(&[Left], 1).hold(&[Down, A], 1);
    assert_eq!(run.go_to("a", &[]).hero().mode(), Mode::Slide);
}
