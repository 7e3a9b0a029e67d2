//! Switches, plates and gates.

use destructure_kit::prelude::*;

use crate::harness::*;

const START: &str = ".......... .......... .......... .p........ ##########";

fn gated(level: Drawn, column: i32, needs: i32) -> Drawn {
    level.with_area("gate", "gate", Rect::px(16 * column, 0, 16, 64), &[("needs", Int(needs))])
}

fn wired(level: Drawn, class: &str, name: &str, column: i32) -> Drawn {
    let height = if class == "plate" { 4 } else { 16 };
    let area = Rect::px(16 * column, 64 - height, 16, height);
    level.with_area(class, name, area, &[("target", Reference(id("gate")))])
}

#[test]
fn a_shot_at_a_switch_opens_a_gate_in_another_level() {
    let first = wired(level("a", [0, 0], START), "switch", "lever", 4);
    let mut run = play([first, gated(level("b", [10, 0], START), 2, 1)]);
    assert_eq!(run.go_to("b", &[Right]).hold(&[Right], 90).feet().x, px(25));
    run.go_to("a", &[Left]).press(B).wait(40);
    assert_eq!(run.state("switch"), "on");
    assert!(run.go_to("b", &[Right]).hold(&[Right], 90).feet().x > px(64));
}

#[test]
fn a_gate_that_needs_two_waits_for_both() {
    let first = wired(wired(level("a", [0, 0], START), "switch", "one", 2), "switch", "two", 4);
    let mut run = play([gated(first, 8, 2)]);
    assert_eq!(run.walk_to(40).press(Up).state("gate"), "shut");
    assert_eq!(run.walk_to(72).press(Up).state("gate"), "open");
    assert_eq!(run.press(Up).state("gate"), "shut");
}

#[test]
fn a_plate_holds_a_gate_open_under_the_hero_or_a_crate() {
    let first =
        wired(level("a", [0, 0], START), "plate", "plate", 3).with("crate", "box", [6, 3], &[]);
    let mut run = play([gated(first, 9, 1)]);
    assert_eq!(run.walk_to(56).wait(5).state("gate"), "open");
    assert_eq!(run.walk_to(80).wait(5).state("gate"), "shut");
    run.hold(&[Right, A], 40).wait(20).walk_to(72).walk_to(110).wait(30);
    assert_eq!([run.state("plate"), run.state("gate")], ["on", "open"]);
}

#[test]
fn a_gate_does_not_close_on_him() {
    let plate = [("target", Reference(id("gate")))];
    let first =
        level("a", [0, 0], START).with_area("plate", "plate", Rect::px(40, 60, 22, 4), &plate);
    let mut run = play([gated(first, 4, 1)]);
    run.walk_to(52).wait(8).walk_to(74).wait(60);
    assert_eq!([run.state("plate"), run.state("gate")], ["off", "open"]);
    assert_eq!(run.walk_to(100).state("gate"), "shut");
}

#[test]
fn a_key_opens_one_gate_for_good() {
    let (key, lock) = ([("flag", Text("keys".into()))], [("key", Text("keys".into()))]);
    let first = level("a", [0, 0], START).with("pickup", "key", [2, 3], &key);
    let locked = [4, 7].into_iter().fold(first, |level, column| {
        level.with_area("gate", &column.to_string(), Rect::px(16 * column, 0, 16, 64), &lock)
    });
    let mut run = play([locked, level("b", [-10, 0], START)]);
    assert_eq!(run.hold(&[Right], 200).feet().x, px(105));
    run.go_to("b", &[Left]).go_to("a", &[Right]);
    assert_eq!(Vec::from_iter(run.all("gate").iter().map(|it| it.1)), ["open", "shut"]);
}
