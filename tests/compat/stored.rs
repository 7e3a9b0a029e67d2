//! Recordings and saves that the release's own programs wrote.

use std::fs;

use destructure_desktop::Replay;
use destructure_emulator::Console;
use destructure_engine::prelude::*;
use destructure_save::image;

use crate::project::{Project, frozen};
use crate::xvfb::{Process, Xvfb, until};

/// What the `saving` example keeps.
#[derive(Clone, Copy, Debug, PartialEq, State)]
struct Tally {
    presses: u32,
    boots: u16,
}

impl SaveData for Tally {
    const GAME: &str = "Tally";
    const VERSION: u16 = 2;
}

const SAVES: [(&str, Tally); 2] = [
    ("stored/desktop.sav", Tally { presses: 3, boots: 2 }),
    ("stored/mgba.sav", Tally { presses: 5, boots: 1 }),
];

/// The state's bytes are not promised, so a recording's checksums may all be out of date.
const OUT_OF_DATE: &str = "run.replay: its checksums differ from tick 1 on";

#[test]
fn a_recording_plays_whole_and_as_it_did() {
    let project = Project::template();
    project.add("stored/stars.replay", "run.replay");
    let warnings = project.traces_as_released("play/stars.csv");
    assert!(!warnings.contains("run.replay") || warnings.contains(OUT_OF_DATE), "{warnings}");
    project.verify();
}

#[test]
fn a_recording_whose_checksums_are_out_of_date_says_so_and_can_be_renewed() {
    let project = Project::template();
    let recording = fs::read_to_string(frozen("stored/stars.replay")).unwrap();
    // As if an older engine had laid out the same state in another way.
    let recording = recording.replace("engine 0.1.0", "engine 0.0.9") + "check 1 00000000\n";
    fs::write(project.path("run.replay"), recording).unwrap();
    let warnings = project.traces_as_released("play/stars.csv");
    for words in [OUT_OF_DATE, "made with engine 0.0.9", "all of its input still plays"] {
        assert!(warnings.contains(words), "{warnings}");
    }

    let renew = "play --headless --replay run.replay --record run.replay";
    project.succeed(&mut project.destructure(renew));
    assert!(!project.traces_as_released("play/stars.csv").contains("run.replay"));
}

#[test]
fn a_recording_brings_its_save() {
    let project = Project::example("saving");
    project.add("stored/saving.replay", "run.replay");
    let save = Replay::open(project.path("run.replay")).unwrap().save();
    assert_eq!(save.load(), Ok(Tally { presses: 2, boots: 1 }));
    // The counts are on the screen, so both machines must have read them.
    project.verify();
}

#[test]
fn the_console_carries_on_from_each_save() {
    let project = Project::example("saving");
    project.succeed(&mut project.destructure("rom -o game.gba"));
    let rom = fs::read(project.path("game.gba")).unwrap();
    for (file, Tally { presses, boots }) in SAVES {
        let mut console = Console::with_save(&rom, &fs::read(frozen(file)).unwrap()).unwrap();
        for held in [Buttons::NONE, Button::A.into(), Buttons::NONE] {
            (0..60).for_each(|_| _ = console.run_frame(held.to_bits()).unwrap());
        }
        let saved = image::read(&console.save()).load();
        assert_eq!(saved, Ok(Tally { presses: presses + 1, boots: boots + 1 }), "{file}");
    }
}

#[test]
fn the_desktop_carries_on_from_each_save() {
    let project = Project::example("saving");
    project.succeed(project.command("cargo").arg("build"));
    for (file, Tally { presses, boots }) in SAVES {
        let server = Xvfb::start();
        project.add(file, "game.sav");
        let before = fs::read(project.path("game.sav")).unwrap();
        let mut play = project.destructure("play --save game.sav");
        play.env("DISPLAY", &server.display).env("ALSA_CONFIG_PATH", "/dev/null");
        let mut game = Process(play.spawn().unwrap());
        let after = until(|| {
            assert_eq!(game.0.try_wait().unwrap(), None, "the game stopped");
            fs::read(project.path("game.sav")).ok().filter(|after| *after != before)
        });
        let window = until(|| server.xdotool("search --name stars"));
        server.xdotool(&format!("windowfocus --sync {window} key Escape")).unwrap();
        assert!(until(|| game.0.try_wait().unwrap()).success());
        assert_eq!(image::read(&after).load(), Ok(Tally { presses, boots: boots + 1 }), "{file}");
    }
}
