//! Real windows on a real X server: the game's own, and a second emulator's.

#![cfg(target_os = "linux")]

mod xvfb;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use xvfb::{Process, Xvfb, until};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn destructure(folder: &Path, command: &str, target: &str) -> Command {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_destructure"));
    tool.current_dir(folder).env("XDG_DATA_HOME", folder).env("XDG_CONFIG_HOME", folder);
    tool.arg(command).arg(Path::new(CHECKOUT).join(target)).stdout(Stdio::null());
    tool
}

#[test]
fn the_window_records_a_tap_shorter_than_a_frame_and_survives_resizing() {
    let (server, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let mut game = destructure(folder.path(), "play", "tests/rom/levels/yard.tmx");
    game.args(["--record=keys.replay", "--trace=/dev/stdout"]).env("DISPLAY", &server.display);
    let (trace, log) = (folder.path().join("trace.csv"), folder.path().join("log"));
    // With no configuration, ALSA has no device.
    game.env("ALSA_CONFIG_PATH", "/dev/null").stderr(fs::File::create(&log).unwrap());
    let mut game =
        Process(game.arg("--screenshot=last.png").stdout(Stdio::piped()).spawn().unwrap());
    let (mut rows, mut file) = (game.0.stdout.take().unwrap(), fs::File::create(&trace).unwrap());
    std::thread::spawn(move || std::io::copy(&mut rows, &mut file));
    let hero_has = |state| fs::read_to_string(&trace).unwrap().contains(state).then_some(());

    let window = until(|| server.xdotool("search --name yard"));
    until(|| hero_has(",stand\n"));
    for size in ["100 50", "1001 555"] {
        server.xdotool(&format!("windowsize {window} {size} windowfocus {window}")).unwrap();
    }
    server.xdotool("key --delay 0 x keydown Left").unwrap();
    until(|| hero_has(",jump\n").or(hero_has(",fall\n")).and(hero_has(",walk\n")));
    server.xdotool("keyup Left key Escape").unwrap();
    assert!(until(|| game.0.try_wait().unwrap()).success());

    assert_eq!(fs::read_to_string(log).unwrap().matches("will be silent").count(), 1);

    let recording = fs::read_to_string(folder.path().join("keys.replay")).unwrap();
    assert!(
        recording.lines().any(|line| line.ends_with(" A") || line.ends_with("+A")),
        "{recording}"
    );
    let mut again = destructure(folder.path(), "play", "tests/rom/levels/yard.tmx");
    let again = again.args(["--headless", "--replay=keys.replay"]).output().unwrap();
    assert_eq!((again.status.code(), &again.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn emu_plays_linked_consoles_in_one_window_and_each_keeps_its_own_save() {
    let (server, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let mut emu = destructure(folder.path(), "emu", "tests/faulty");
    let log = folder.path().join("log");
    emu.arg("--link=2").env("DISPLAY", &server.display).stderr(fs::File::create(&log).unwrap());
    let mut emu = Process(emu.env("ALSA_CONFIG_PATH", "/dev/null").spawn().unwrap());
    let window = until(|| server.xdotool("search --name console"));
    server.xdotool(&format!("windowmove {window} 0 0 windowfocus {window}")).unwrap();
    // Each console's screen is 480 px wide, and its lobby or notice covers the middle.
    let panels = || {
        let screen = server.screenshot();
        [0, 480].map(|left| screen[(left + 50, 160)] == image::Rgb([41, 41, 82]))
    };
    let press_until = |keys: &str, wanted| {
        until(|| {
            server.xdotool(&format!("key --delay 100 {keys}")).unwrap();
            (panels() == wanted).then_some(())
        });
    };
    press_until("p", [false, true]);
    press_until("Return", [true, true]);
    press_until("Return", [false, false]);

    // The guest's A is counted on both consoles, and only the host saves the count.
    let save = |name| fs::read(folder.path().join("destructure/roms").join(name)).ok();
    let blank = until(|| save("faulty.2.sav"));
    until(|| server.xdotool("key --delay 300 h").and(save("faulty.sav")).filter(|it| *it != blank));
    server.xdotool("key F2").unwrap();
    until(|| (panels() == [true, true]).then_some(()));
    server.xdotool("key Escape").unwrap();
    assert!(until(|| emu.0.try_wait().unwrap()).success());
    assert!(save("faulty.2.sav") == Some(blank));
    let log = fs::read_to_string(log).unwrap();
    let rolls = |it: &&str| it.starts_with("console") && it.ends_with("rolled × 1");
    assert_eq!(log.lines().filter(rolls).count(), 2, "{log}");
}

/// The console's 15 bits: emulators stretch them to 24 in different ways.
fn colours(picture: &image::RgbImage) -> Vec<u8> {
    picture.iter().map(|channel| channel >> 3).collect()
}

/// A ROM keeps coming back to its replay's last picture, which shows that the whole game was played.
fn mednafen_reaches_the_ending(game: &str) {
    let replay = format!("--replay={CHECKOUT}/tests/replays/{game}.replay");
    mednafen_ends_on(&format!("games/{game}"), &[&replay], <[u8]>::eq);
}

/// The top of a verdict that says that the ROM reached the desktop's checksum.
const MATCH_GREEN: [u8; 3] = [3, 16, 6];

/// Waits for the last picture and for the verdict. `is_alike` is given mednafen's picture and the desktop's last.
fn mednafen_ends_on(target: &str, options: &[&str], is_alike: impl Fn(&[u8], &[u8]) -> bool) {
    let (server, folder) = (Xvfb::start(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let run = |command, arguments: &[&str]| {
        let mut tool = destructure(folder, command, target);
        assert!(tool.args(options).args(arguments).status().unwrap().success());
    };
    run("rom", &["-o", "game.gba"]);
    run("play", &["--headless", "--screenshot=ending.png"]);
    let ending = colours(&image::open(folder.join("ending.png")).unwrap().to_rgb8());

    let mut mednafen =
        Command::new(which::which("mednafen").unwrap_or("/usr/games/mednafen".into()));
    mednafen.args(
        "-sound 0 -nothrottle 1 -video.driver softfb -gba.xscale 1 -gba.yscale 1 game.gba"
            .split(' '),
    );
    mednafen.current_dir(folder).env("MEDNAFEN_HOME", folder).env("DISPLAY", &server.display);
    let _mednafen = Process(mednafen.stdout(Stdio::null()).spawn().expect("run `./dev setup`"));
    // Its window opens in the middle of the screen.
    let (mut has_ended, mut has_matched) = (false, false);
    until(|| {
        let shown = image::imageops::crop_imm(&server.screenshot(), 520, 280, 240, 160).to_image();
        let shown = colours(&shown);
        has_ended |= is_alike(&shown, &ending);
        has_matched |= shown.starts_with(&MATCH_GREEN.repeat(240));
        (has_ended && has_matched).then_some(())
    });
}

#[test]
fn foundry_plays_to_its_ending_in_mednafen() {
    mednafen_reaches_the_ending("foundry");
}

#[test]
fn blast_plays_to_its_ending_in_mednafen() {
    mednafen_reaches_the_ending("blast");
}

/// mednafen darkens at 5 bits a channel and mGBA at 8, so a colour may be one step off.
#[test]
fn the_effects_look_the_same_in_mednafen() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("idle.replay");
    fs::write(&replay, "100 -\n").unwrap();
    for example in ["rotation", "light", "waves", "mosaic", "floor", "story"] {
        let options = ["--bin", example, "--replay", replay.to_str().unwrap()];
        mednafen_ends_on("examples", &options, |shown, expected| {
            shown.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= 1)
        });
    }
}
