//! The tool as a stranger gets it: installed from git or unpacked from the archive, and used far
//! from the checkout. These build much, so they have to be asked for.

#![cfg(target_os = "linux")]

mod tutorial;
#[expect(dead_code, reason = "other tests use the rest")]
mod xvfb;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;
use xvfb::{Process, Xvfb, until};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PROGRAM: &str = env!("CARGO_BIN_EXE_destructure");
/// The workspace's, so that dependencies are not compiled once more.
const TARGET: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/..");

/// A user's folders, with a space and an accent in their path.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::Builder::new().prefix("chez moi é").tempdir().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// A program, with a line's words as its arguments; `_` stands for a space.
    fn command(&self, folder: &str, program: impl AsRef<Path>, line: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(line.split(' ').map(|word| word.replace('_', " ")));
        command.current_dir(self.path(folder)).env("CARGO_TARGET_DIR", TARGET);
        for name in ["XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"] {
            command.env(name, self.path(name));
        }
        // They describe this test's package.
        let own = std::env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_"));
        own.for_each(|(name, _)| _ = command.env_remove(name));
        command.env_remove("CARGO_MANIFEST_DIR").env_remove("DISPLAY");
        command
    }

    fn destructure(&self, folder: &str, line: &str) -> Command {
        self.command(folder, self.path("bin/destructure"), line)
    }
}

#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [out, errors] = [stdout, stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(status.success() && !errors.contains("warning"), "{command:?}\n{out}\n{errors}");
    out
}

#[track_caller]
fn opens_a_window(mut command: Command, title: &str) {
    let server = Xvfb::start();
    let mut program = Process(command.env("DISPLAY", &server.display).spawn().unwrap());
    until(|| {
        assert!(program.0.try_wait().unwrap().is_none(), "{command:?} has ended");
        server.xdotool(&format!("search --name {title}"))
    });
}

#[test]
#[ignore = "slow: `./dev outside` runs it"]
fn the_tool_from_git_starts_a_game_and_ships_it() {
    let home = Home::new();
    // A repository of the files as they are now, which Cargo can fetch however they were got.
    let origin = tempfile::tempdir().unwrap();
    for line in ["init -q", "add --all", "-c user.name=test -c user.email= commit -qm engine"] {
        let mut git = home.command("", "git", line);
        succeeds(git.env("GIT_DIR", origin.path()).env("GIT_WORK_TREE", CHECKOUT));
    }
    let url = format!("file://{}", origin.path().display());
    let mut install =
        home.command("", "cargo", "install --debug --locked --root . destructure-cli");
    // Cargo moves the program out of the target folder, where the other tests look for it.
    fs::copy(PROGRAM, home.path("kept")).unwrap();
    assert!(install.args(["--git", &url]).status().unwrap().success());
    if !Path::new(PROGRAM).exists() {
        fs::copy(home.path("kept"), PROGRAM).unwrap();
    }

    succeeds(&mut home.destructure("", "new Night_Lights --template world"));
    let written = ["main", "enemies"].map(|it| home.path(&format!("Night Lights/src/{it}.rs")));
    let lines: usize =
        written.iter().map(|it| fs::read_to_string(it).unwrap().lines().count()).sum();
    assert!(lines <= 250, "the template has {lines} lines");
    let mut verify = home.destructure("Night Lights", "verify --replay tests/ending.replay");
    assert!(succeeds(&mut verify).contains(" 0 frames dropped"));

    succeeds(&mut home.destructure("", "new Cave_Diver"));
    let game = |line| home.destructure("Cave Diver/src", line);
    let replay = "--replay ../tests/stars.replay";
    let (play, verify) = (format!("play --headless {replay}"), format!("verify {replay}"));
    assert!(succeeds(&mut game(&verify)).contains(" 0 frames dropped"));
    assert!(succeeds(&mut home.command("Cave Diver", "cargo", "test")).contains("1 passed"));
    opens_a_window(game("play"), "Cave.Diver");

    tutorial::follow(&home.path("Cave Diver"));
    let meeting = tutorial::meet_the_beetle(&home.path("Cave Diver"));
    fs::write(home.path("Cave Diver/meet.replay"), meeting).unwrap();
    succeeds(&mut game("play --headless --replay ../meet.replay --trace meet.csv"));
    let trace = fs::read_to_string(home.path("Cave Diver/src/meet.csv")).unwrap();
    tutorial::assert_the_beetle_is_squashed(&trace);
    assert!(succeeds(&mut game("verify --replay ../meet.replay")).contains(" 0 frames dropped"));
    let checksum = succeeds(&mut game(&play));

    // A tool of the game's own, which could not be built for the console.
    fs::create_dir(home.path("Cave Diver/src/bin")).unwrap();
    let tool = "fn main() { std::process::exit(0) }";
    fs::write(home.path("Cave Diver/src/bin/editor.rs"), tool).unwrap();

    // A teammate's clone has no `.engine`.
    fs::remove_file(home.path("Cave Diver/.engine")).unwrap();
    succeeds(&mut home.destructure("", "rom Cave_Diver"));
    assert_eq!(&fs::read(home.path("Cave Diver.gba")).unwrap()[0xA0..0xB0], b"CAVE DIVER\0\0DCAV");
    let mut emu = game("emu");
    emu.env("MGBA", home.path("player"));
    fs::write(home.path("player"), "#!/bin/sh\ncp \"$1\" played.gba\n").unwrap();
    succeeds(&mut home.command("", "chmod", "+x player"));
    succeeds(&mut emu);
    let [played, built] = ["Cave Diver/src/played.gba", "Cave Diver.gba"].map(|it| home.path(it));
    assert!(fs::read(played).unwrap() == fs::read(built).unwrap());

    // A game that is moved and then edited links with what was built in its old folder.
    fs::rename(home.path("Cave Diver"), home.path("Moved")).unwrap();
    succeeds(&mut home.command("Moved", "touch", "src/main.rs"));
    succeeds(&mut home.destructure("", "rom Moved -o moved.gba"));
    assert_eq!(&fs::read(home.path("moved.gba")).unwrap()[0xA0..0xAA], b"CAVE DIVER");
    fs::rename(home.path("Moved"), home.path("Cave Diver")).unwrap();

    succeeds(&mut home.destructure("", "export Cave_Diver -o shipped"));
    fs::copy(home.path("Cave Diver/tests/stars.replay"), home.path("stars.replay")).unwrap();
    for folder in ["Cave Diver", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
        fs::remove_dir_all(home.path(folder)).unwrap();
    }
    let shipped = |line| home.command("", home.path("shipped"), line);
    assert_eq!(succeeds(&mut shipped("--headless --replay stars.replay")), checksum);
    opens_a_window(shipped("--save player.sav"), "Cave.Diver");
}

#[test]
#[ignore = "slow: `./dev outside` runs it"]
fn each_example_runs_alike_on_both_machines() {
    let home = Home::new();
    let buttons = "30 -\n1 A\n60 -\n1 B\n40 Right\n1 A\n30 Right+B\n60 Left\n";
    fs::write(home.path("try.replay"), buttons).unwrap();
    let examples = Path::new(CHECKOUT).join("examples");
    let files = examples.join("src").read_dir().unwrap().map(|file| file.unwrap().path());
    for file in files.filter(|file| !file.ends_with("assets.rs")) {
        let mut verify = home.command("", PROGRAM, "verify --replay try.replay --bin");
        let said = succeeds(verify.arg(file.file_stem().unwrap()).arg(&examples));
        assert!(said.contains(" 0 frames dropped"), "{}: {said}", file.display());
    }

    let race = "20 Right | Right\n25 Right+A | Right\n5 Right | Right+A\n".repeat(8);
    fs::write(home.path("race.replay"), race).unwrap();
    let mut verify = home.command("", PROGRAM, "verify --link 2 --replay race.replay --bin versus");
    assert_eq!(succeeds(verify.arg(&examples)).matches(" 0 frames dropped").count(), 2);
    assert!(fs::read_to_string(examples.join("src/versus.rs")).unwrap().lines().count() < 100);
}

#[test]
#[ignore = "slow: `./dev outside` runs it"]
fn the_tool_from_the_archive_plays_and_builds_a_bare_level() {
    let home = Home::new();
    let archive = succeeds(&mut home.command("", PROGRAM, "dist ."));
    fs::create_dir(home.path("bin")).unwrap();
    succeeds(home.command("bin", "tar", "--strip-components=1 -xf").arg(home.path(archive.trim())));
    assert!(home.path("bin/LICENSE-MIT").is_file() && home.path("bin/docs/tutorial.md").is_file());

    succeeds(&mut home.destructure("", "new game"));
    fs::write(home.path("walk.replay"), "90 Right\n").unwrap();
    fs::copy(home.path("game/assets/meadow.tmx"), home.path("game/assets/my map.tmx")).unwrap();
    let on_level = |line: &str| {
        let mut command = home.destructure("", line);
        command.arg("game/assets/my map.tmx");
        command
    };
    assert!(succeeds(&mut on_level("verify --replay walk.replay")).contains("90 ticks: state and"));

    // With a header that cannot be found, libmgba is as good as missing.
    let without_libmgba = |line| {
        let mut command = on_level(line);
        command.env("CFLAGS", "-nostdinc");
        command
    };
    succeeds(&mut without_libmgba("play --headless --replay walk.replay"));
    succeeds(&mut without_libmgba("rom"));
    assert_eq!(&fs::read(home.path("my map.gba")).unwrap()[0xA0..0xA7], b"MY MAP\0");
    let refusal = without_libmgba("verify --replay walk.replay").output().unwrap();
    assert_eq!(refusal.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("this needs libmgba"));
}
