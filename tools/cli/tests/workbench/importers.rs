//! A project's own importers, while its game runs.

#[path = "../importers/project.rs"]
mod project;

use std::fs;

use crate::desk::{Desk, on_picture};
use crate::sharing::{home, invitation, join, until_holds};
use crate::{BLUE, game, replace};
use project::{PATIENT, add_probe, follow_the_manual};

#[test]
fn an_importer_is_reloaded_and_the_last_good_assets_outlast_its_faults() {
    let folder = game("imported");
    let [level, source, orders, list] = [
        "assets/cave.level",
        "importers/text-levels/src/lib.rs",
        "assets/a.probe",
        "Destructure.toml",
    ]
    .map(|file| folder.join(file));
    follow_the_manual(&folder);
    // The game starts in the level of this name.
    let yard = folder.join("assets/yard.level");
    fs::remove_file(folder.join("assets/yard.tmx")).unwrap();
    fs::rename(level, &yard).unwrap();
    // Sharing refuses assets that come to be read from elsewhere, and an importer's source is none.
    let mut desk = Desk::open(&folder, &["--share"]);
    desk.be_patient();
    desk.plays_past(10);

    replace(&source, "[120, 104, 88, 255]", "[0, 0, 255, 255]");
    desk.sees("Reloaded in");
    desk.shows([8, 8], BLUE);
    replace(&yard, "#.............#", "##............#");
    desk.shows([30, 30], BLUE);

    // A guest has no importer, and edits its files all the same.
    let home = home("imported-guest");
    let (mut guest, copy) = (join(&home, &invitation(&desk)), home.join("copy/yard.level"));
    until_holds(&mut guest, &copy, "##............#");
    replace(&copy, "##............#", "###...........#");
    guest.shows([46, 30], BLUE);
    assert!(fs::read_to_string(&yard).unwrap().contains("###...........#"));
    drop(guest);

    replace(&source, "[0, 0, 255, 255]", "green");
    sees_fault(&mut desk, "the importer `text-levels` does not compile");
    sees_fault(&mut desk, "error[E0425]: cannot find value `green`");
    desk.shows([8, 8], BLUE);
    replace(&source, "green", "[0, 255, 0, 255]");
    desk.no_longer_sees("A file is broken");
    desk.shows([8, 8], [0, 255, 0]);

    // One that is listed now, and has never compiled, is watched too.
    let before = fs::read_to_string(&list).unwrap();
    let draft = folder.join("draft");
    add_probe(&draft);
    replace(&draft.join("importers/probe/src/lib.rs"), "Self(())", "Self(oops)");
    fs::rename(draft.join("importers/probe"), folder.join("importers/probe")).unwrap();
    let entry = fs::read_to_string(draft.join("Destructure.toml")).unwrap();
    fs::write(&list, before.clone() + &entry).unwrap();
    sees_fault(&mut desk, "the importer `probe` does not compile");
    replace(&folder.join("importers/probe/src/lib.rs"), "oops", "()");
    desk.no_longer_sees("A file is broken");

    fs::write(&list, before.clone() + &entry.replace(PATIENT, "timeout = 1")).unwrap();
    fs::write(&orders, "hang").unwrap();
    sees_fault(&mut desk, "the importer `probe` did not answer within 1 s");
    let tick = desk.sees("Playing tick ").parse().unwrap();
    desk.plays_past(tick);
    desk.shows([8, 8], [0, 255, 0]);
    fs::write(&orders, "needs values/hud.toml").unwrap();
    fs::write(&list, before + &entry).unwrap();
    desk.no_longer_sees("A file is broken");

    // It refuses any other place for the badge, so it must have read the unsaved one.
    desk.click("Values");
    desk.sees("badge");
    desk.drag(&[[20, 20], [50, 30], [100, 40]].map(on_picture));
    sees_fault(&mut desk, "cannot needs values/hud.toml (from the importer `probe`)");
    assert!(fs::read_to_string(folder.join("assets/values/hud.toml")).unwrap().contains("20, 20"));
    desk.xdotool("key ctrl+z");
    desk.no_longer_sees("A file is broken");
}

/// Waits for the panel, and for the terminal to have these words.
#[track_caller]
fn sees_fault(desk: &mut Desk, words: &str) {
    let log = desk.folder.join(".log");
    desk.until(|screen| {
        let is_told = fs::read_to_string(&log).unwrap().contains(words);
        screen.find("A file is broken").filter(|_| is_told).map(drop)
    });
}
