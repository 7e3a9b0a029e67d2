//! `play --watch --share` and `join`, through two real windows on two displays.

use std::fs;
use std::io;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

use crate::desk::{Desk, corner, destructure, on_picture};
use crate::{BLUE, WHITE, game, replace, state, walk_to};

/// A line between a guest and its host, which a test can cut.
#[derive(Clone)]
struct Line(Arc<Mutex<Option<Vec<Arc<TcpStream>>>>>);

impl Line {
    /// Also gives the invitation that leads through it.
    fn to(invitation: &str) -> (Self, String) {
        let (address, secret) = invitation.split_once('-').unwrap();
        let (line, listener) = (Self(Arc::default()), TcpListener::bind("127.0.0.1:0").unwrap());
        let invitation = format!("{}-{secret}", listener.local_addr().unwrap());
        let (address, own) = (address.to_owned(), line.clone());
        line.mend();
        thread::spawn(move || {
            for guest in listener.incoming().flatten().map(Arc::new) {
                let Some(open) = &mut *own.0.lock().unwrap() else { continue };
                let Ok(host) = TcpStream::connect(&address).map(Arc::new) else { return };
                for (from, to) in [(guest.clone(), host.clone()), (host, guest)] {
                    open.push(from.clone());
                    thread::spawn(move || {
                        io::copy(&mut &*from, &mut &*to).and(to.shutdown(Shutdown::Both))
                    });
                }
            }
        });
        (line, invitation)
    }

    fn cut(&self) {
        let open = self.0.lock().unwrap().take().unwrap();
        open.iter().for_each(|stream| _ = stream.shutdown(Shutdown::Both));
    }

    fn mend(&self) {
        *self.0.lock().unwrap() = Some(Vec::new());
    }
}

pub fn invitation(host: &Desk) -> String {
    let printed = fs::read_to_string(host.folder.join(".out")).unwrap();
    let words = Vec::from_iter(printed.split_whitespace());
    assert_eq!(words[..2], ["destructure", "join"]);
    words[2].to_owned()
}

/// The workbench's own TCP sockets that wait for a connection.
fn listening_sockets(desk: &Desk) -> usize {
    let process = PathBuf::from(format!("/proc/{}", desk.process_id()));
    let open = fs::read_dir(process.join("fd")).unwrap().flatten();
    let open = Vec::from_iter(open.filter_map(|it| it.path().read_link().ok()));
    let tables = read(&process.join("net/tcp")) + &read(&process.join("net/tcp6"));
    let rows = tables.lines().map(|row| Vec::from_iter(row.split_whitespace()));
    rows.filter(|row| row[3] == "0A" && open.contains(&format!("socket:[{}]", row[9]).into()))
        .count()
}

/// An empty home for somebody who has no Rust.
pub fn home(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder).unwrap();
    folder
}

pub fn join(home: &Path, invitation: &str) -> Desk {
    fs::remove_file(home.join(".transcript")).ok();
    let mut command = destructure(home);
    command.env_clear().env("HOME", home).env("PATH", home);
    Desk::start(home, command.args(["join", invitation, "copy", "--name", "Ann"]))
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

#[track_caller]
pub fn until_holds(desk: &mut Desk, file: &Path, text: &str) {
    desk.until(|_| read(file).contains(text).then_some(()));
}

/// Whether a version of a file in this folder is among its backups.
fn is_backed_up(assets: &Path, folder: &str, text: &str) -> bool {
    let backups = fs::read_dir(assets.join("backups").join(folder)).into_iter().flatten();
    backups.flatten().any(|entry| read(&entry.path()).contains(text))
}

/// Drags a slider to its top, or with `false` to its bottom.
fn slide(desk: &mut Desk, name: &str, is_up: bool) {
    let [_, y] = desk.place_of(name);
    desk.drag(&[[1040, y], [if is_up { 1279 } else { 700 }, y]]);
}

#[track_caller]
fn until_shown(desks: [&mut Desk; 2], values: [(&str, &str); 2]) {
    for desk in desks {
        desk.until(|screen| values.iter().all(|it| screen.value(it.0) == Some(it.1)).then_some(()));
    }
}

#[test]
fn two_people_play_and_edit_one_game_and_lose_nothing_when_the_line_drops() {
    let (folder, home) = (game("shared"), home("shared-guest"));
    let [hosts, guests] = [folder.join("assets"), home.join("copy")];
    let mut host = Desk::open(&folder, &["--share"]);
    host.sees("Shared, and nobody has joined");
    let (line, through_line) = Line::to(&invitation(&host));
    let mut guest = join(&home, &through_line);
    host.sees("With Ann");
    guest.sees("With the host");
    until_holds(&mut guest, &guests.join("yard.tmx"), "</map>");

    // Either plays, and either pauses.
    walk_to(&mut guest, 40.0);
    walk_to(&mut host, 70.0);
    let tick = guest.pause();
    host.sees(&format!("Paused at tick {tick}"));
    assert_eq!(guest.corner(), host.corner());
    assert!(guest.corner()[0] >= 70.0);
    for (key, part) in [("F9", " Right\n"), ("F10", "GIF89a")] {
        let capture = guest.capture(key);
        assert!(capture.starts_with(&home));
        assert!(String::from_utf8_lossy(&fs::read(capture).unwrap()).contains(part));
    }
    // Even a crash that a guest causes writes nothing on the host.
    guest.xdotool("key F5");
    guest.plays_past(tick);
    guest.xdotool("key BackSpace");
    assert!(guest.sees("the game panicked").contains("F9 saves the input that led to it"));
    assert!(read(&guest.capture("F9")).contains("Select") && !folder.join("captures").exists());
    guest.xdotool("key F5");
    guest.no_longer_sees("The game crashed");
    guest.pause();

    // Saved files cross both ways, into the game.
    replace(&guests.join("yard.tmx"), "0,0,0,\n0,0,0,", "0,0,1,\n0,0,0,");
    host.shows([232, 8], BLUE);
    guest.shows([232, 8], BLUE);
    replace(&hosts.join("values/hud.toml"), "[20, 20]", "[60, 20]");
    until_holds(&mut guest, &guests.join("values/hud.toml"), "[60, 20]");

    // So do unsaved edits, and each takes back only their own.
    guest.click("Values");
    guest.sees("60");
    guest.drag(&[[60, 20], [80, 30], [100, 40]].map(on_picture));
    host.shows([103, 43], WHITE);
    guest.xdotool("key ctrl+z");
    host.shows([63, 23], WHITE);
    [&mut host, &mut guest].into_iter().for_each(|desk| desk.click("Tuning"));
    slide(&mut guest, "height", true);
    slide(&mut host, "air jumps", true);
    until_shown([&mut host, &mut guest], [("height", "128"), ("air jumps", "4")]);
    guest.xdotool("key ctrl+z ctrl+z");
    until_shown([&mut host, &mut guest], [("height", "40"), ("air jumps", "4")]);
    guest.xdotool("key ctrl+y");
    until_shown([&mut host, &mut guest], [("height", "128"), ("air jumps", "4")]);
    guest.xdotool("key ctrl+s");
    let saved = "height = 128 # two tiles and a half\nair_jumps = 4\n";
    for assets in [&hosts, &guests] {
        until_holds(&mut host, &assets.join("tuning/hero.toml"), saved);
    }
    guest.sees("No unsaved edits");

    line.cut();
    guest.sees("Not connected. Trying again");
    host.sees("Shared, and nobody has joined");
    slide(&mut guest, "height", false);
    slide(&mut guest, "coyote ticks", true);
    slide(&mut host, "coyote ticks", false);
    slide(&mut host, "air jumps", false);
    for (assets, class) in [(&hosts, "ball"), (&guests, "crate")] {
        let object = format!(r#"<object id="3" type="{class}" x="8" y="40"/></objectgroup>"#);
        replace(&assets.join("yard.tmx"), "</objectgroup>", &object);
    }
    line.mend();
    until_shown([&mut host, &mut guest], [("height", "8"), ("air jumps", "0")]);
    guest.sees("You and the host both changed yard.tmx. Your version is kept as backups/yard.");
    host.sees("You and Ann both changed yard.tmx");
    for (desk, assets) in [(&mut host, &hosts), (&mut guest, &guests)] {
        desk.sees("Two edits of tuning/hero.toml clash. Ann's version is kept as backups/tuning/");
        assert!(
            read(&assets.join("yard.tmx")).contains("ball") && is_backed_up(assets, "", "crate")
        );
        assert!(is_backed_up(assets, "tuning", "coyote_ticks = 15"));
        desk.click("OK");
        desk.no_longer_sees("Two edits");
    }

    // A guest drags a body.
    guest.click("Bodies");
    host.click("Bodies");
    let before = host.corner();
    guest.drag(
        &[[before[0] as i32 + 4, before[1] as i32 + 4], [150, 60], [160, 60]].map(on_picture),
    );
    host.until(|screen| corner(screen).filter(|corner| corner[0] > 140.0));

    // The host's code does not cross, even in an error.
    replace(&folder.join("src/main.rs"), "\"first\"", "trade_secret");
    host.be_patient();
    host.sees("The code does not compile");
    guest.sees("The host's window has the details");
    assert!(host.log().contains("trade_secret") && !guest.log().contains("trade_secret"));
}

#[test]
fn a_bare_level_is_shared_alone_and_what_was_done_while_away_catches_up() {
    let (folder, home) = (game("shared-level"), home("shared-level-guest"));
    let [hosts, guests] = [folder.join("assets"), home.join("copy")];
    let host = Desk::open(&folder, &["assets/yard.tmx", "--share", "127.0.0.1:0"]);
    let first = invitation(&host);
    assert_eq!(listening_sockets(&host), 1);
    let mut guest = join(&home, &first);
    until_holds(&mut guest, &guests.join("yard.tmx"), "</map>");
    guest.click("Level");
    guest.sees("layer Terrain");

    // Neither code nor a file from outside gets in.
    fs::write(guests.join("build.rs"), "fn main() {}").unwrap();
    guest.sees("build.rs is not shared: code and project files");
    fs::copy(hosts.join("stone.png"), folder.join("private.png")).unwrap();
    replace(&guests.join("yard.tmx"), "stone.png", "../private.png");
    guest.sees("It concerns a file outside the shared folder");
    assert!(host.log().contains("private.png: an asset now refers to this file"));
    assert!(!hosts.join("build.rs").exists() && !guests.join("tuning").exists());
    replace(&guests.join("yard.tmx"), "../private.png", "stone.png");
    guest.no_longer_sees("A file is broken");

    drop(host);
    guest.sees("Not connected");
    drop(guest);
    replace(&guests.join("yard.tmx"), "0,0,0,\n0,0,0,", "0,0,1,\n0,0,0,");
    fs::remove_file(folder.join(".transcript")).unwrap();
    let mut host = Desk::open(&folder, &["assets/yard.tmx", "--share"]);
    let second = invitation(&host);
    let stale = [second.split_once('-').unwrap().0, first.split_once('-').unwrap().1].join("-");
    for (invitation, expected) in
        [(&*stale, "did not accept"), (&second[..second.len() - 1], "cut short")]
    {
        let output = destructure(&home).args(["join", invitation, "copy"]).output().unwrap();
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(expected)
        );
    }
    let _guest = join(&home, &second);
    host.shows([232, 8], BLUE);
}

#[test]
fn a_guest_reads_the_log_and_edits_the_state_and_only_the_guest_undoes_that() {
    let folder = home("shared-state");
    fs::write(folder.join("run.replay"), "9 -\n1 A").unwrap();
    let mut host = Desk::open(&folder, &[state::GAME, "--replay=run.replay", "--share"]);
    let mut guest = join(&home("shared-state-guest"), &invitation(&host));
    guest.plays_past(20);
    guest.pause();
    guest.click("Log");
    guest.sees("rolled × 1");

    [&mut host, &mut guest].into_iter().for_each(|desk| desk.click("State"));
    state::shows(&mut guest, "presses", "1");
    guest.click("1");
    guest.xdotool("key 7 7 Return");
    state::shows(&mut host, "presses", "77");
    host.xdotool("key ctrl+z F8");
    guest.sees("1/2 speed");
    guest.next_frames();
    state::shows(&mut guest, "presses", "77");
    guest.xdotool("key ctrl+z");
    state::shows(&mut host, "presses", "1");
}

#[test]
fn it_is_off_unless_asked_for() {
    let desk = Desk::open(&game("unshared"), &["assets/yard.tmx"]);
    assert_eq!((read(&desk.folder.join(".out")), listening_sockets(&desk)), (String::new(), 0));
}
