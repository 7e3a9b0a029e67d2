//! `play --host` and `play --join` on loopback, with no window and with one.

#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "other tests use the rest")]
mod xvfb;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

use tempfile::TempDir;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const YARD: &str = "tests/rom/levels/yard.tmx";

/// A running `destructure play`, which ends with the test.
struct Player {
    child: Child,
    log: BufReader<ChildStderr>,
}

struct Outcome {
    status: Option<i32>,
    checksum: String,
    log: String,
}

fn command(folder: &TempDir, target: &str, options: &str) -> Command {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_destructure"));
    tool.current_dir(folder)
        .env("XDG_DATA_HOME", folder.path())
        .env("XDG_CONFIG_HOME", folder.path());
    tool.arg("play").arg(Path::new(CHECKOUT).join(target)).args(options.split(' '));
    tool
}

impl Player {
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { log: BufReader::new(child.stderr.take().unwrap()), child }
    }

    fn headless(folder: &TempDir, target: &str, options: &str) -> Self {
        Self::start(command(folder, target, options).arg("--headless"))
    }

    /// Waits for a line that starts so, and gives the rest of it.
    fn says(&mut self, start: &str) -> String {
        let mut lines = (&mut self.log).lines().map(Result::unwrap);
        lines.find_map(|line| line.strip_prefix(start).map(Into::into)).expect(start)
    }

    fn address(&mut self) -> String {
        self.says("Waiting for players on ")
    }

    fn end(mut self) -> Outcome {
        let (mut log, mut checksum) = (String::new(), String::new());
        self.log.read_to_string(&mut log).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut checksum).unwrap();
        Outcome { status: self.child.wait().unwrap().code(), checksum, log }
    }

    fn succeed(self) -> Outcome {
        let outcome = self.end();
        assert_eq!(outcome.status, Some(0), "{}", outcome.log);
        outcome
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn folder_with(replays: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    replays.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn both_sides_of_a_desync_name_the_field_and_each_line_is_logged_once() {
    let folder = folder_with(&[("1", "90 -"), ("2", "10 -\n1 A\n19 -\n60 B")]);
    let play = |options: &str, speed| {
        let mut tool = command(&folder, "tests/faulty", options);
        Player::start(tool.arg("--headless").env("SPEED", speed))
    };
    let mut host = play("--replay 1 --host 127.0.0.1:0", "1.5");
    let guest = play(&format!("--replay 2 --join {}", host.address()), "2");
    for Outcome { status, log, .. } in [guest.end(), host.end()] {
        let message = "desync at tick 31: player 2's game differs from the host's\n  \
            `game.bats[1].speed` is 1.5 for the host, and 2 for player 2\n";
        assert!(status == Some(1) && log.contains(message), "{log}");
        assert_eq!(
            Vec::from_iter(log.lines().filter(|it| it.contains("rolled"))),
            ["tick 11: rolled × 1"]
        );
    }
}

#[test]
fn three_end_as_their_columns_do_alone_with_the_same_files() {
    let folder = folder_with(&[
        ("1", "40 Right\n20 Right+A\n30 -"),
        ("2", "40 -\n20 Left"),
        ("3", "40 Left+A\n20 B\n60 Right"),
        ("all", "40 Right | - | Left+A\n20 Right+A | Left | B\n60 - | - | Right"),
    ]);
    let play = |options: &str| Player::headless(&folder, YARD, options);
    let files = |name| format!("--trace {name}.csv --audio {name}.wav --screenshot {name}.png");
    let mut host = play(&format!("--replay 1 --host 127.0.0.1:0 --players 3 {}", files("host")));
    let address = host.address();
    let second = play(&format!("--replay 2 --join {address} --record 2.replay"));
    host.says("Player 2 has joined");
    let third = play(&format!("--replay 3 --join {address}"));

    let alone = play(&format!("--replay all {}", files("alone"))).succeed();
    for player in [host, second, third] {
        assert_eq!(player.succeed().checksum, alone.checksum);
    }
    let again = play("--replay 2.replay").succeed();
    assert_eq!((again.checksum, again.log), (alone.checksum, alone.log));
    for kind in ["csv", "wav", "png"] {
        let read = |name| fs::read(folder.path().join(name).with_extension(kind)).unwrap();
        assert!(read("host") == read("alone"), "the {kind} differs");
    }
}

#[test]
fn another_level_is_refused_and_the_host_waits_on() {
    let folder = folder_with(&[("idle", "5 -")]);
    let mut host = Player::headless(&folder, YARD, "--replay idle --host 127.0.0.1:0");
    let join = format!("--replay idle --join {}", host.address());
    let other =
        Player::headless(&folder, "tools/cli/tests/maps/cases/markers/level.tmx", &join).end();
    let reason = "the host plays `yard`, and the guest another game, `level`";
    assert!(other.status == Some(1) && other.log.contains(reason), "{}", other.log);
    assert!(host.says("warning: refused 127.0.0.1:").ends_with(reason));
    let guest = Player::headless(&folder, YARD, &join);
    assert_eq!(host.succeed().checksum, guest.succeed().checksum);
}

#[test]
fn options_that_cannot_work_are_refused() {
    let folder = folder_with(&[("idle", "5 -")]);
    for (options, status, reason) in [
        ("--host 127.0.0.1", 1, "is not an address and a port"),
        ("--join 127.0.0.1:0", 1, "is no machine's address"),
        ("--host 127.0.0.1:0 --players 5", 2, "2..=4"),
        ("--players 3", 2, "--host"),
        ("--host 127.0.0.1:0 --join 127.0.0.1:0", 2, "cannot be used with"),
    ] {
        let outcome = Player::headless(&folder, YARD, &format!("--replay idle {options}")).end();
        assert!(outcome.status == Some(status) && outcome.log.contains(reason), "{}", outcome.log);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_window_shows_the_line_and_plays_on_when_its_guest_has_gone() {
    use xvfb::{Xvfb, until};

    let (server, folder) = (Xvfb::start(), folder_with(&[("2", "60 Right\n240 Left+A")]));
    let mut host = command(&folder, YARD, "--host 127.0.0.1:0 --record host.replay");
    let mut host =
        Player::start(host.env("DISPLAY", &server.display).env("ALSA_CONFIG_PATH", "/dev/null"));
    let address = host.address();
    let window = until(|| server.xdotool("search --name yard"));
    let guest = Player::headless(&folder, YARD, &format!("--replay 2 --join {address}"));
    let title_has =
        |text| server.xdotool(&format!("getwindowname {window}")).filter(|it| it.contains(text));
    assert!(until(|| title_has(" ms, rollback ")).starts_with("yard - player 1, round trip "));

    guest.succeed();
    until(|| title_has("the others have left"));
    server.xdotool(&format!("windowfocus {window} key Escape")).unwrap();
    assert!(host.succeed().log.contains("Player 2 has left, at tick "));
    let recording = fs::read_to_string(folder.path().join("host.replay")).unwrap();
    assert!(recording.contains("| Leave"), "{recording}");
    assert!(
        !Player::headless(&folder, YARD, "--replay host.replay")
            .succeed()
            .log
            .contains("parts from")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_guest_whose_host_has_gone_can_open_the_lobby_and_then_play_at_one_keyboard() {
    use xvfb::{Xvfb, until};

    let (server, folder) = (Xvfb::start(), folder_with(&[("1", "120 -")]));
    let mut host = Player::headless(&folder, "games/foundry", "--replay 1 --host 127.0.0.1:0");
    let join = format!("--join {} --record guest.replay", host.address());
    let mut guest = command(&folder, "games/foundry", &join);
    let guest =
        Player::start(guest.env("DISPLAY", &server.display).env("ALSA_CONFIG_PATH", "/dev/null"));
    let window = until(|| server.xdotool("search --name Foundry"));
    host.succeed();
    let title = || server.xdotool(&format!("getwindowname {window}"));
    until(|| title().filter(|it| it.contains("the others have left")));

    // B goes back to the title, whose last item is the lobby.
    let press = |keys| server.xdotool(&format!("windowfocus {window} key --delay 150 {keys}"));
    until(|| {
        press("z sleep 3 key --delay 150 Up x sleep 1").and(title()).filter(|it| it == "Foundry")
    });
    press("Escape sleep 2 key --delay 300 l F2 sleep 2 key Escape").unwrap();
    guest.succeed();
    let [online, here] = ["guest-earlier.replay", "guest.replay"]
        .map(|it| fs::read_to_string(folder.path().join(it)).unwrap());
    assert!(online.contains("1 Leave"), "{online}");
    assert!(here.contains("| Right") && here.contains("- | Leave"), "{here}");
}
