//! The State and Log tabs.

use std::fs;

use crate::desk::Desk;

pub const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/faulty");

pub fn shows(desk: &mut Desk, field: &str, value: &str) {
    desk.until(|screen| (screen.value(field) == Some(value)).then_some(()));
}

#[test]
fn a_field_is_plotted_paused_on_edited_and_undone_and_the_log_leads_to_its_ticks() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.replay"), "9 -\n1 A\n9 -\n1 B").unwrap();
    let mut desk = Desk::open(folder.path(), &[GAME, "--replay=run.replay"]);
    desk.plays_past(20);
    desk.click("State");
    desk.click("bats");
    shows(&mut desk, "[1]", "Flying");

    desk.click("presses");
    desk.sees("least 0");
    desk.sees("most 1");
    desk.click("Pause on change");
    desk.xdotool("keydown x");
    desk.sees("Paused, as `presses` went from 1 to 2");
    desk.xdotool("keyup x");
    let tick: u32 = desk.sees("Paused at tick ").parse().unwrap();
    assert!(desk.log().contains(&format!("tick {tick}: rolled × 2\n")), "{}", desk.log());

    desk.click("Close");
    desk.no_longer_sees("Close");
    desk.click("2");
    desk.xdotool("key 3 0 0 Return");
    shows(&mut desk, "presses", "255");
    desk.xdotool("key F6");
    shows(&mut desk, "presses", "1");
    desk.xdotool("key F7");
    shows(&mut desk, "presses", "255");
    desk.xdotool("key ctrl+z");
    shows(&mut desk, "presses", "2");
    desk.xdotool("key ctrl+y");
    shows(&mut desk, "presses", "255");

    desk.click("Log");
    desk.click("rolled × 1");
    desk.sees("Paused at tick 10");
    desk.click("State");
    shows(&mut desk, "[1]", "Asleep");
}
