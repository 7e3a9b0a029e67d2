//! `play --watch`, through its real window.

#![cfg(target_os = "linux")]

mod desk;
mod importers;
mod sharing;
mod state;
#[allow(dead_code, reason = "it is shared with other tests")]
#[path = "../xvfb/mod.rs"]
mod xvfb;

use std::fs;
use std::path::{Path, PathBuf};

use desk::{Desk, corner, destructure, on_picture};

const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255; 3];

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match (entry.path(), to.join(entry.file_name())) {
            (from, to) if from.is_dir() => copy(&from, &to),
            (from, to) => _ = fs::copy(from, to).unwrap(),
        }
    }
}

/// A fresh copy of the small game beside this file.
fn game(name: &str) -> PathBuf {
    let (cli, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let (engine, folder) = (cli.join("../..").canonicalize().unwrap(), folder.join(name));
    fs::remove_dir_all(&folder).ok();
    copy(&cli.join("tests/workbench/game"), &folder);
    fs::copy(engine.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();

    let workspace = fs::read_to_string(engine.join("Cargo.toml")).unwrap();
    let profiles = &workspace[workspace.find("[profile.").unwrap()..];
    let (core, desktop) = (engine.join("core"), engine.join("desktop"));
    let manifest = format!(
        "[package]\nname = {name:?}\nedition = \"2024\"\n[workspace]\n[dependencies]\n\
         destructure-engine.path = {core:?}\ndestructure-desktop.path = {desktop:?}\n{profiles}"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    folder
}

/// As many editors do: into a new file, which is then renamed.
fn replace(file: &Path, from: &str, to: &str) {
    let text = fs::read_to_string(file).unwrap();
    assert!(text.contains(from), "{text}");
    fs::write(file.with_extension("new"), text.replacen(from, to, 1)).unwrap();
    fs::rename(file.with_extension("new"), file).unwrap();
}

fn walk_to(desk: &mut Desk, x: f64) {
    desk.xdotool("keydown Right");
    desk.until(|screen| corner(screen).filter(|corner| corner[0] >= x));
    desk.xdotool("keyup Right");
}

/// Drags the timeline, which is above the buttons, to its start.
fn rewind(desk: &mut Desk) {
    let [_, buttons] = desk.place_of("Resume");
    desk.drag(&[[600, buttons - 27], [0, buttons - 27]]);
    desk.sees("Paused at tick 0");
}

#[test]
fn a_bare_level_is_played_reloaded_broken_and_mended() {
    let folder = game("bare-level");
    let level = folder.join("assets/yard.tmx");
    let mut desk = Desk::open(&folder, &["assets/yard.tmx"]);
    walk_to(&mut desk, 40.0);
    desk.plays_past(60);
    desk.pause();
    let hero = desk.corner();

    replace(&level, "0,0,0,\n0,0,0,", "0,0,1,\n0,0,0,");
    replace(&level, "</objectgroup>", r#"<object id="3" type="ball" x="8" y="40"/></objectgroup>"#);
    desk.sees("Reloaded in");
    desk.sees("ball ");
    desk.shows([232, 8], BLUE);
    assert_eq!(desk.corner(), hero);

    // Saved in two writes, with the game running between them.
    let whole = fs::read_to_string(&level).unwrap().replace("ball", "crate");
    fs::write(&level, &whole[..whole.len() / 2]).unwrap();
    desk.sees("A file is broken");
    desk.sees("assets/yard.tmx: ");
    desk.xdotool("key F5");
    desk.sees("Playing");
    desk.shows([232, 8], BLUE);
    fs::write(&level, whole).unwrap();
    desk.no_longer_sees("A file is broken");
    desk.no_longer_sees("ball ");
}

#[test]
fn a_guess_is_shown_and_a_click_corrects_it_in_the_project_file() {
    let folder = game("guessed");
    let (level, project) = (folder.join("assets/yard.tmx"), folder.join("assets/Destructure.toml"));
    fs::remove_file(folder.join("Destructure.toml")).unwrap();
    replace(
        &level,
        "</objectgroup>",
        r#"<object id="3" type="Gué" x="96" y="96" width="32" height="32"/></objectgroup>"#,
    );
    let mut desk = Desk::open(&folder, &["assets/yard.tmx"]);
    desk.plays_past(30);
    desk.click("Level");
    desk.sees("layer Terrain");
    desk.drag(&[on_picture([110, 110])]);
    desk.sees("Taken for unknown: the game has no such class");

    desk.click("water");
    desk.sees("Taken for water: Destructure.toml");
    desk.no_longer_sees("Warnings");
    let written = "format = 2\n\n[meanings.objects]\n\"Gué\" = \"water\"\n";
    assert_eq!(fs::read_to_string(&project).unwrap(), written);

    desk.xdotool("key ctrl+z");
    desk.sees("Taken for unknown");
    desk.click("ladder");
    desk.sees("Taken for ladder");
    desk.click("Guess again");
    desk.sees("Taken for unknown");
    assert!(!fs::read_to_string(&project).unwrap().contains("Gué"));
}

#[test]
fn a_run_is_rewound_resumed_and_saved_and_a_body_is_dragged() {
    let folder = game("rewound");
    fs::write(folder.join("walk.replay"), "40 -\n50 Right").unwrap();
    let mut desk = Desk::open(&folder, &["assets/yard.tmx", "--replay", "walk.replay"]);
    desk.plays_past(100);
    let (end, walked) = (desk.pause(), desk.corner());

    rewind(&mut desk);
    let start = desk.corner();
    assert!(start[0] + 60.0 < walked[0]);
    desk.xdotool("key Next F6 F6");
    desk.sees("Paused at tick 58");
    desk.xdotool("key F7");
    desk.sees("Paused at tick 59");
    let midway = desk.corner();
    assert!(start[0] < midway[0] && midway[0] < walked[0]);

    desk.xdotool("key F8 F5");
    desk.sees("1/2 speed");
    desk.plays_past(end);
    desk.pause();
    assert_eq!(desk.corner(), midway);
    let replay = desk.capture("F9");
    assert!(fs::read_to_string(&replay).unwrap().contains("\n40 -\n19 Right\n"));
    let mut headless = destructure(&folder);
    headless.args(["play", "assets/yard.tmx", "--headless", "--replay"]).arg(replay);
    let output = headless.output().unwrap();
    assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("parts"));
    assert!(fs::read(desk.capture("F10")).unwrap().starts_with(b"GIF89a"));

    desk.drag(&[[216, 120], [200, 100], [176, 60]].map(on_picture));
    assert_eq!(desk.corner().map(f64::round), [168.0, 52.0]);

    desk.click("Hardware");
    desk.sees("Sprite cycles by scanline");
    desk.click("VRAM");
    desk.sees("Tiles in use: ");
    desk.click("Palette RAM");
    desk.sees("Layers");
    desk.click("Streamer");
    desk.sees("Uploaded");
    desk.click("Cycles");
    desk.click("Measure in mGBA");
    desk.be_patient();
    desk.sees("Worst");
    let mean = desk.until(|screen| screen.value("Mean")?.split(' ').next()?.parse::<u32>().ok());
    assert!((5_000..280_896).contains(&mean), "{mean}");
}

#[test]
fn edits_show_at_once_are_undone_across_panels_and_saved_with_care() {
    let folder = game("edited");
    let [tuning, hud, animation, art] =
        ["tuning/hero.toml", "values/hud.toml", "sprites/hero.toml", "sprites/hero.png"]
            .map(|file| folder.join("assets").join(file));
    let read = |file: &Path| fs::read_to_string(file).unwrap();
    let slide = |desk: &mut Desk, name: &str| {
        let [_, y] = desk.place_of(name);
        desk.drag(&[[1000, y], [1060, y], [1279, y]]);
    };
    fs::write(folder.join("jump.replay"), "40 -\n10 A").unwrap();
    let mut desk = Desk::open(&folder, &["--replay", "jump.replay"]);
    desk.plays_past(60);
    desk.pause();
    rewind(&mut desk);
    desk.xdotool("key Next");
    desk.sees("Paused at tick 60");

    desk.click("Tuning");
    slide(&mut desk, "height");
    desk.sees("— with these values");
    desk.click("Values");
    desk.sees("badge");
    desk.drag(&[[20, 20], [50, 30], [100, 40]].map(on_picture));
    desk.sees("Unsaved: 2 files");
    desk.shows([103, 43], WHITE);
    desk.xdotool("key ctrl+z");
    desk.shows([23, 23], WHITE);
    desk.xdotool("key ctrl+z");
    desk.sees("No unsaved edits");
    desk.xdotool("key ctrl+y ctrl+shift+z");
    desk.sees("Unsaved: 2 files");
    assert!(read(&tuning).contains("height = 40"));
    desk.xdotool("key ctrl+s");
    desk.sees("No unsaved edits");
    assert_eq!(
        read(&tuning),
        "# The hero.\nformat = 1\n\n[jump]\nheight = 128 # two tiles and a half\n"
    );
    assert_eq!(read(&hud), "format = 1\nbadge = [100, 40] # top left\n");

    desk.click("Effects");
    slide(&mut desk, "first size");
    desk.shows([130, 80], [255, 255, 0]);
    desk.click("Animation");
    slide(&mut desk, "ticks, every frame");
    desk.sees("120 ticks");
    replace(&animation, "format = 1", "format = 1 # mine");
    desk.sees("sprites/hero.toml has changed on disk");
    desk.click("Take the file");
    desk.sees("12 ticks");

    desk.click("Palettes");
    slide(&mut desk, "green");
    desk.sees("#ffff00");
    desk.xdotool("key ctrl+q");
    desk.click("Cancel");
    desk.no_longer_sees("Save before closing?");
    desk.xdotool("key ctrl+q");
    assert!(desk.close_with("Save and close"));
    assert_eq!(image::open(art).unwrap().into_rgb8()[(0, 0)].0, [255, 255, 0]);
    assert!(read(&animation).contains("# mine") && read(&animation).contains("ticks = 6 "));
}

#[test]
fn rust_is_rebuilt_into_the_same_moment_and_a_panic_leaves_its_replay() {
    let folder = game("rebuilt");
    let source = folder.join("src/main.rs");
    let mut desk = Desk::open(&folder, &[]);
    desk.be_patient();
    walk_to(&mut desk, 40.0);
    let (tick, hero) = (desk.pause(), desk.corner());

    replace(&source, "\"first\"", "second");
    desk.sees("The code does not compile");
    desk.sees("error[E0425]: cannot find value `second`");
    desk.sees("first");
    replace(&source, "second", "\"second\"");
    desk.sees(&format!("Rebuilt, and back at tick {tick} with its state"));
    desk.sees("second");
    assert_eq!(desk.corner(), hero);

    replace(&source, "    hero: Character,", "    keys: u8,\n    hero: Character,");
    replace(&source, "Self { hero", "Self { keys: 7, hero");
    desk.sees(&format!("Rebuilt, and back at tick {tick} with its state; `keys` is new, and is 7"));
    assert_eq!(desk.corner(), hero);

    desk.xdotool("key F5");
    desk.plays_past(tick);
    desk.xdotool("key BackSpace");
    assert!(desk.sees("the game panicked at src/main.rs").contains("Select is broken"));
    // A plain recording of that run is kept through the panic, and leads to it too.
    for replay in ["captures/crash-1.replay", "again.replay"] {
        let mut headless = destructure(&folder);
        headless.args(["play", "--headless", "--record=again.replay", "--replay", replay]);
        assert!(String::from_utf8_lossy(&headless.output().unwrap().stderr).contains("is broken"));
    }
    desk.xdotool("key F5");
    desk.no_longer_sees("The game crashed");
}
