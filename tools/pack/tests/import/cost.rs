//! The estimate of what a room costs on the console.

use crate::support::{Outcome, Tmx, assert_says, object};

const AIR: char = '.';
const WATER: char = 'b';

/// A floor 512 px long, with a row of `over` on it.
fn level(over: char, objects: &str) -> Outcome {
    let row = |letter: char| letter.to_string().repeat(32);
    let drawing = [row(AIR), row(AIR), row(over), row('a')].concat();
    let start = object(r#"class="player""#, [8, 16, 0, 0], "");
    let map =
        Tmx::new(32, 4).tile('a', "solid", "").tile(WATER, "water", "").layer("all", &drawing);
    map.objects("things", &(start + objects)).build()
}

/// Spread evenly along the level.
fn some(count: i32, class: &str) -> String {
    let one = |n| object(&format!("class={class:?}"), [n * 500 / count, 0, 4, 4], "");
    (0..count).map(one).collect()
}

#[test]
fn a_room_that_may_drop_frames_is_a_warning_that_names_what_is_dear() {
    assert_eq!(level(AIR, &(some(30, "ball") + &some(20, "crate"))).warnings, "");

    let warnings = level(AIR, &(some(90, "ball") + &some(40, "crate") + &some(2, "lift"))).warnings;
    assert_says(&warnings, &["may drop frames", "90 balls take 55%, 40 crates take 11%", "`room`"]);
    assert!(!warnings.contains("lifts"), "{warnings}");
}

#[test]
fn crates_are_dearer_over_water() {
    assert_eq!(level(AIR, &some(120, "crate")).warnings, "");
    assert_says(&level(WATER, &some(120, "crate")).warnings, &["120 crates on slopes or in water"]);
}

#[test]
fn rooms_are_estimated_apart() {
    let room = |x| object(r#"class="room""#, [x, 0, 256, 64], "");
    let whole = level(AIR, &some(100, "ball"));
    let halves = level(AIR, &(some(100, "ball") + &room(0) + &room(256)));
    assert_says(&whole.warnings, &["100 balls"]);
    assert_eq!(halves.warnings, "");
    assert!(halves.build.levels[0].cycles < whole.build.levels[0].cycles * 2 / 3);
}
