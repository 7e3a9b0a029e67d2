//! What stays as it was left.

use destructure_engine::platform::SimulationAccess;
use destructure_kit::prelude::*;

use crate::harness::*;

const GEMS: FlagId = FlagId::named("gems");
const HALL: &str = "........ ........ ........ ........ ########";
const START: &str = "........ ........ ........ .p...... ########";

fn there_and_back(run: &mut Run) -> &mut Run {
    run.go_to("b", &[Left]).go_to("a", &[Right])
}

fn beside(first: Drawn) -> Run {
    play([first, level("b", [-8, 0], HALL)])
}

#[test]
fn a_pickup_stays_taken() {
    let gem = [("flag", Text("gems".into())), ("amount", Int(5))];
    let mut run = beside(level("a", [0, 0], START).with("pickup", "gem", [3, 3], &gem));
    assert_eq!(there_and_back(&mut run).count("pickup"), 1);
    there_and_back(run.walk_to(56));
    assert_eq!((run.count("pickup"), run.stage().progress.get(GEMS)), (0, 5));
}

#[test]
fn a_block_stays_broken() {
    let mut run = beside(level("a", [0, 0], "........ ........ ........ .p..%%.. ########"));
    let tiles = |run: &mut Run| {
        [72, 88].map(|x| run.0.parts().1.terrain().tile_at(Vec2::px(x, 56)).is(Tile::SOLID))
    };
    assert_eq!(tiles(run.press(B).wait(30)), [false, true]);
    assert_eq!(tiles(there_and_back(&mut run)), [false, true]);
}

#[test]
fn an_enemy_is_back_unless_it_is_remembered() {
    let first =
        level("a", [0, 0], START).with("dummy", "boss", [4, 3], &[("remember", Bool(true))]);
    let mut run = beside(first.with("dummy", "foe", [6, 3], &[]));
    for _ in 0..4 {
        run.press(B).wait(30);
    }
    assert_eq!(run.count("dummy"), 0);
    assert_eq!(there_and_back(&mut run).all("dummy"), [(Rect::px(96, 48, 16, 16), "idle")]);
}

#[test]
fn a_crate_is_back_unless_it_is_remembered() {
    for (is_remembered, left) in [(false, 48), (true, 87)] {
        let remember = [("remember", Bool(is_remembered))];
        let mut run = beside(level("a", [0, 0], START).with("crate", "box", [3, 3], &remember));
        there_and_back(run.walk_to(80));
        let [(rect, _)] = run.all("crate")[..] else { panic!() };
        assert!((rect.min.x - px(left)).abs() <= px(2), "{rect:?}");
    }
}

#[test]
fn a_remembered_crate_stays_in_the_level_that_it_was_carried_to() {
    let mut run =
        beside(level("a", [0, 0], START).with("crate", "box", [2, 3], &[("remember", Bool(true))]));
    run.hold(&[Right], 2).press(R).wait(30);
    assert_eq!(there_and_back(&mut run).count("crate"), 1, "he has not brought it to its double");
    run.go_to("b", &[Left]).walk_to(100).press(R).wait(120);
    let thrown = run.all("crate")[0].0;
    assert_eq!(run.go_to("a", &[Right]).count("crate"), 0);
    let [(rect, _)] = run.go_to("b", &[Left]).all("crate")[..] else { panic!() };
    assert!((rect.min - thrown.min).length() <= px(1));
}

#[test]
fn a_remembered_crate_that_is_lost_in_a_pit_is_back_where_it_was_drawn() {
    let first = level("a", [0, 0], "........ ........ ........ .p...... #####...");
    let mut run = beside(first.with("crate", "box", [3, 3], &[("remember", Bool(true))]));
    assert_eq!(run.walk_to(76).wait(200).count("crate"), 0);
    assert_eq!(there_and_back(&mut run).all("crate")[0].0, Rect::px(48, 48, 16, 16));
}

#[test]
fn what_returns_is_back_after_its_time() {
    let mut run =
        play([level("a", [0, 0], START).with("dummy", "foe", [4, 3], &[("returns", Int(50))])]);
    run.press(B).wait(30).press(B).until(&[], |run| run.count("dummy") == 0);
    assert_eq!([run.wait(49).count("dummy"), run.wait(2).count("dummy")], [0, 1]);
}

#[test]
fn only_the_heros_room_has_bodies() {
    let wide = ["................................"; 3].join(" ")
        + " .p..c...................c..c.... ################################";
    let rooms = level("a", [0, 0], &wide).with_area("room", "west", Rect::px(0, 0, 256, 80), &[]);
    let mut run = play([rooms.with_area("room", "east", Rect::px(256, 0, 256, 80), &[])]);
    assert_eq!(run.count("crate"), 1);
    run.hold(&[Right, A], 60).until(&[Right], |run| !run.stage().can_pause());
    assert_eq!(run.go_to("a", &[]).count("crate"), 2);
    assert_eq!(run.0.camera().bounds(), Rect::px(256, 0, 256, 80));
}

#[test]
fn a_full_progress_refuses_a_new_number_and_keeps_the_rest() {
    let mut progress = destructure_kit::Progress::default();
    let flag = |number: usize| FlagId::named(&number.to_string());
    let most = destructure_kit::Progress::CAPACITY;
    assert!((0..most).all(|number| progress.set(flag(number), number as i32)));
    assert!(!progress.set(GEMS, 1) && progress.add(flag(7), -7));
    assert!((0..most).filter(|&it| it != 7).all(|it| progress.get(flag(it)) == it as i32));
    assert_eq!((progress.get(GEMS), progress.get(flag(7))), (0, 0));
}

#[test]
fn a_crate_can_be_put_down_before_him() {
    let mut run = play([level("a", [0, 0], START).with("crate", "box", [2, 3], &[])]);
    run.hold(&[Right], 2).press(R).wait(30).hold(&[Down, R], 1).wait(90);
    let gap = run.all("crate")[0].0.feet() - run.feet();
    assert!(gap.y == 0 && (px(15)..px(32)).contains(&gap.x), "{gap:?}");
}

#[test]
fn two_rooms_do_not_share_a_plugins_room() {
    let wide = ["................................"; 4].join(" ").replacen('.', "p", 1);
    let rooms = level("a", [0, 0], &(wide + " ################################"))
        .with_area("room", "west", Rect::px(0, 0, 256, 80), &[])
        .with_area("room", "east", Rect::px(256, 0, 256, 80), &[]);
    let columns = (2..14).chain(18..30);
    let mut run =
        play([columns.fold(rooms, |level, x| level.with("pickup", &x.to_string(), [x, 0], &[]))]);
    run.until(&[Right], |run| !run.stage().can_pause()).go_to("a", &[]);
    assert_eq!(run.all("pickup").iter().filter(|it| it.0.min.x > 256).count(), 12);
    assert_eq!(run.count("pickup"), 12);
}

#[test]
fn a_pickup_that_returns_is_there_at_the_next_visit() {
    let mut run =
        beside(level("a", [0, 0], START).with("pickup", "gem", [3, 3], &[("returns", Int(500))]));
    assert_eq!(run.walk_to(56).count("pickup"), 0);
    assert_eq!(there_and_back(&mut run).count("pickup"), 1);
}

/// With a gem taken, a checkpoint reached, a switch on, a block broken and a crate moved.
const FORMAT_1: &str = "0a00e7fc941201000000ed452c3903eb999d923a023b327ec670953078463beff06b92bd1255\
    0206600134b0c05c40007e0028207d600100000003eb999d01000000354e25e92c290ce4cf9632fc01000000";

#[test]
fn the_first_format_of_progress_still_means_the_same() {
    let first =
        level("a", [0, 0], "............ ............ ............ .p.........% ############")
            .with("pickup", "gem", [2, 3], &[("flag", Text("gems".into()))])
            .with("checkpoint", "lamp", [3, 3], &[])
            .with("switch", "lever", [0, 3], &[("target", Reference(id("gate")))])
            .with("gate", "gate", [5, 0], &[])
            .with("crate", "box", [6, 3], &[("remember", Bool(true))]);
    let mut run = play([first]);
    let hex = |at| u8::from_str_radix(&FORMAT_1[at..at + 2], 16).unwrap();
    let bytes = Vec::from_iter((0..FORMAT_1.len()).step_by(2).map(hex));
    run.0.parts().0.progress = Reader::new(&bytes).read().unwrap();

    let (stage, mut cx) = run.0.context(None);
    stage.begin(&mut cx, LevelId::named("a"));
    assert_eq!((run.go_to("a", &[]).feet(), run.stage().progress.get(GEMS)), (Vec2::px(56, 64), 1));
    assert_eq!((run.count("pickup"), run.state("switch"), run.state("gate")), (0, "on", "open"));
    assert_eq!(run.all("crate")[0].0.min.x, px(118));
    assert_eq!(run.0.parts().1.terrain().tile_at(Vec2::px(184, 56)), Tile::EMPTY);
}
