//! A project's own importers, through the command.

mod probe;
mod project;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use destructure_engine::assets::{DataId, LevelId};
use destructure_pack::{Compiler, Project, Start};
use image::{Rgb, RgbImage};
use project::{PATIENT, add_probe, append, checkout, follow_the_manual, list_probe, write_probe};

/// A fresh copy of the workbench's small game, in a folder whose name needs quoting.
struct Game(PathBuf);

struct Outcome {
    out: String,
    errors: String,
}

impl Game {
    fn new(name: &str) -> Self {
        let tests = Path::new(env!("CARGO_TARGET_TMPDIR")).join("importers");
        let game = Self(tests.join(format!("{name}'s jeu é")));
        fs::remove_dir_all(&game.0).ok();
        let original = checkout().join("tools/cli/tests/workbench/game");
        for entry in walkdir::WalkDir::new(&original).into_iter().map(Result::unwrap) {
            let copy = game.0.join(entry.path().strip_prefix(&original).unwrap());
            match entry.file_type().is_dir() {
                true => fs::create_dir_all(copy).unwrap(),
                false => _ = fs::copy(entry.path(), copy).unwrap(),
            }
        }
        // Its own code is never built.
        game.write("Cargo.toml", "[workspace]");
        game.write("walk.replay", "10 -\n30 Right\n");
        game
    }

    fn with_probe(name: &str) -> Self {
        let game = Self::new(name);
        add_probe(&game.0);
        game
    }

    fn write(&self, file: &str, text: &str) {
        project::write(&self.0.join(file), text);
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.join(file)).unwrap()
    }

    #[track_caller]
    fn replace(&self, file: &str, from: &str, to: &str) {
        assert!(self.read(file).contains(from), "{from}");
        self.write(file, &self.read(file).replace(from, to));
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_destructure"));
        command.args(line.split(' ')).current_dir(&self.0).env_remove("RUST_BACKTRACE");
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join(".."));
        command.env("XDG_CACHE_HOME", self.0.join("cache"));
        command
    }

    #[track_caller]
    fn succeed(&self, line: &str) -> Outcome {
        finish(&mut self.command(line), 0)
    }

    #[track_caller]
    fn refuse(&self, line: &str, parts: &[&str]) {
        let errors = finish(&mut self.command(line), 1).errors;
        assert!(parts.iter().chain(&["\n  help: "]).all(|it| errors.contains(it)), "{errors}");
    }

    fn pixel(&self, line: &str, place: (u32, u32)) -> [u8; 3] {
        self.succeed(&format!("render {line} -o out.png"));
        image::open(self.0.join("out.png")).unwrap().into_rgb8()[place].0
    }
}

#[track_caller]
fn finish(command: &mut Command, status: i32) -> Outcome {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{errors}");
    Outcome { out, errors }
}

#[test]
fn every_command_uses_the_importer_of_the_manual() {
    let game = Game::new("manual");
    follow_the_manual(&game.0);
    let checked = game.succeed("check");
    assert!(checked.out.contains("cave") && !checked.out.contains("cannot be built"));
    assert!(game.read("src/assets.rs").contains("CAVE"));
    assert_eq!(game.pixel("--level cave", (0, 0)).map(|it| it >> 3), [15, 13, 11]);

    let level = "assets/cave.level --replay walk.replay";
    let played = game.succeed(&format!("play {level} --headless --trace t.csv --record r.replay"));
    assert!(game.read("t.csv").contains(",crate,"));
    let again = game.succeed("play assets/cave.level --headless --replay r.replay");
    assert_eq!(again.out, played.out);
    assert!(game.succeed(&format!("verify {level}")).out.contains("40 ticks: state and"));
    game.succeed(&format!("profile {level}"));
    game.succeed("rom assets/cave.level --fit 32MB");
    assert_eq!(&fs::read(game.0.join("cave.gba")).unwrap()[0xA0..0xA5], b"CAVE\0");

    // Each of these would go on to compile the game.
    game.replace("assets/cave.level", ".p.", ".?.");
    let replayed =
        ["play --headless", "verify", "profile"].map(|it| format!("{it} --replay r.replay"));
    let others = ["rom", "rom --tier small", "rom --fit 1MB", "export -o x", "export -o x.html"];
    for line in replayed.iter().map(String::as_str).chain(others) {
        game.refuse(
            line,
            &["cave.level: line 9: `?` is no tile (from the importer `text-levels`)"],
        );
    }
}

#[test]
fn a_listed_importer_gives_the_pack_that_a_linked_one_does() {
    let game = Game::with_probe("same");
    let lines = "print noise\nlevel one\nwarn odd\nlevel two\nsprite stone.png\ndata yard.tmx";
    game.write("assets/all.probe", lines);
    let checked = game.succeed("check");
    assert!(checked.errors.contains("noise") && !checked.out.contains("noise"));
    assert!(checked.errors.contains("all.probe: odd"), "{}", checked.errors);

    let build = |it: Compiler| it.build(&Project::open(&game.0).unwrap(), &Start::PowerOn);
    let linked = build(Compiler::new().with_importer(probe::Probe::new())).unwrap();
    let listed = build(Compiler::new().with_listed_importers()).unwrap();
    assert!(linked.pack == listed.pack);
    assert_eq!(linked.warnings, listed.warnings);

    let pack = destructure_pack::load(&game.0).unwrap();
    assert_eq!(pack.record(DataId::named("all")), Some(game.read("assets/yard.tmx").as_bytes()));
    assert_eq!(pack.all::<LevelId>().count(), 3);
    let refusal = build(Compiler::new()).unwrap_err().to_string();
    assert!(refusal.contains("`probe` is listed") && refusal.contains("with_listed_importers()"));

    let two = game.succeed("check assets/all.probe --level two").out;
    assert!(two.contains("two") && !two.contains("one:"), "{two}");
    RgbImage::from_pixel(16, 16, Rgb([255, 0, 0])).save(game.0.join("red.png")).unwrap();
    fs::create_dir(game.0.join("assets/small")).unwrap();
    fs::rename(game.0.join("red.png"), game.0.join("assets/small/stone.png")).unwrap();
    assert_eq!(game.pixel("--level one", (0, 150)), [0, 0, 255]);
    assert_eq!(game.pixel("--level one --tier small", (0, 150)), [255, 0, 0]);
}

#[test]
fn only_what_has_changed_is_built_or_imported_again() {
    let game = Game::with_probe("cached");
    game.write("assets/a.probe", "print [a]\ndata notes.txt");
    game.write("assets/b.probe", "print [b]");
    let imported = |command: &mut Command| finish(command, 0).errors;
    assert_eq!(imported(&mut game.command("check")), "[a][b]");

    // With no Cargo to be found, it cannot have been run.
    let without_cargo = || imported(game.command("check").env("PATH", ""));
    assert_eq!(without_cargo(), "");
    game.write("assets/b.probe", "print [B]");
    assert_eq!(without_cargo(), "[B]");
    game.write("assets/notes.txt", "now it is there");
    assert_eq!(without_cargo(), "[a]");

    game.replace("importers/probe/src/lib.rs", "print!(\"{rest}\")", "print!(\"{rest}!\")");
    let refusal = finish(game.command("check").env("PATH", ""), 1).errors;
    assert!(refusal.contains("`probe` cannot be built, as Cargo is not installed"), "{refusal}");
    assert_eq!(imported(&mut game.command("check")), "[a]![B]!");
}

#[test]
fn one_that_fails_panics_crashes_or_hangs_is_reported_by_name() {
    let game = Game::with_probe("faults");
    for (line, said) in [
        ("fly", "cannot fly (from the importer `probe`)"),
        ("sprite lost.png", "there is no such file (from the importer `probe`)"),
        ("panic oh no", "the importer `probe` panicked at importers"),
        ("panic oh no", ": oh no\n  help: mend the importer"),
        ("abort", "the importer `probe` ended before it had answered"),
        ("exit", "the importer `probe` ended before it had answered"),
    ] {
        game.write("assets/bad.probe", line);
        game.refuse("check", &["bad.probe: ", said]);
    }

    game.write("assets/unwelcome.txt", "");
    game.refuse("check", &["Destructure.toml: line 5: the importer `probe` panicked", "not that"]);
    fs::remove_file(game.0.join("assets/unwelcome.txt")).unwrap();

    game.replace("Destructure.toml", PATIENT, "timeout = 1");
    for line in ["hang", "spin"] {
        game.write("assets/bad.probe", line);
        game.refuse("check", &["the importer `probe` did not answer within 1 s", "`timeout`"]);
    }

    game.replace("Destructure.toml", "Probe::new()", "Nothing");
    game.refuse("check", &["line 5: the importer `probe` is not what its entry says", "`Nothing`"]);
    game.replace("importers/probe/src/lib.rs", "Self(())", "Self(oops)");
    game.refuse("check", &["`probe` does not compile:\nerror[E0425]", "--> importers"]);
    game.replace("importers/probe/Cargo.toml", "[package]", "[package");
    game.refuse("check", &["line 5: the importer `probe` cannot be built:", "Cargo.toml"]);
}

#[test]
fn a_downloaded_map_runs_no_code_unasked() {
    let game = Game::with_probe("trust");
    game.write("assets/map.probe", "print [ran]\nlevel map");
    let said = game.succeed("check assets/yard.tmx").errors;
    assert!(said.contains("the importer `probe` is not run") && said.contains("--trust"), "{said}");

    fs::remove_file(game.0.join("Cargo.toml")).unwrap();
    game.succeed("play assets/yard.tmx --headless --replay walk.replay");
    for line in ["check", "render --level map -o x.png", "check assets/map.probe"] {
        game.refuse(line, &["the importer `probe` is not run", "no Cargo.toml", "--trust"]);
    }
    assert!(!game.0.join("target").exists());
    assert!(game.succeed("check assets/map.probe --trust").errors.contains("[ran]"));
}

#[test]
fn importers_come_from_git_and_from_a_registry_and_get_this_engine() {
    let game = Game::new("crates");
    let url = |folder: &str| {
        let path = game.0.join(folder).display().to_string().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20"))
    };
    let commit = |folder: &str| {
        for line in ["init -q", "add .", "-c user.name=test -c user.email= commit -qm first"] {
            finish(Command::new("git").args(line.split(' ')).current_dir(game.0.join(folder)), 0);
        }
    };
    // An engine that would not do.
    let version = env!("CARGO_PKG_VERSION");
    let other = format!("[package]\nname = 'destructure-pack'\nversion = '{version}'");
    game.write("other/Cargo.toml", &other);
    game.write("other/src/lib.rs", "");
    commit("other");
    write_probe(&game.0.join("origin"), &format!("{{ git = {:?} }}", url("other")));
    commit("origin");

    let bare = game.read("Destructure.toml");
    list_probe(&game.0, &format!("git = {:?}\npackage = 'the-probe'", url("origin")));
    game.write("assets/a.probe", "level from_git");
    assert!(game.succeed("check").out.contains("from_git"));

    write_probe(&game.0.join("shelf/the-probe"), &format!("'{version}'"));
    game.write("shelf/the-probe/.cargo-checksum.json", r#"{"files":{}}"#);
    let index = url("no-index");
    let settings = format!(
        "registries.ours.index = {index:?}\nsource.shelf.directory = 'shelf'\n\
         source.ours = {{ registry = {index:?}, replace-with = 'shelf' }}"
    );
    game.write(".cargo/config.toml", &settings);
    game.write("Destructure.toml", &bare);
    list_probe(&game.0, "version = '1'\nregistry = 'ours'\npackage = 'the-probe'");
    game.write("assets/a.probe", "level by_version");
    assert!(game.succeed("check").out.contains("by_version"));
}

#[test]
fn a_mistake_in_the_list_has_its_line_and_a_remedy_and_builds_nothing() {
    let game = Game::new("mistakes");
    game.succeed("check");
    for (entry, said) in [
        ("[importers.a]\nimporter = 'A'", "line 2: the importer `a` does not say where"),
        ("[importers.a]\npath = 'a'", "line 2: the importer `a` does not say what"),
        ("[importers.a]\npath = 'a'\ngit = 'b'", "line 2: the importer `a` has both"),
        ("[importers.a]\npath = 'a'\nimporter = 'A'", "line 2: the importer `a` has no crate"),
        ("[importers.a]\npath = 'a'\nimporter = 'A); evil(); (0'", "line 4: the importer `a` has"),
        ("[importers.a]\npath = 'a'\nimporter = 'A'\ntimeout = -1", "line 5: the importer `a` has"),
        ("[importers.a]\npath = 'a'\nimportr = 'A'", "line 4: unknown field `importr`"),
        ("[importers.'../a']\npath = 'a'", "line 2: the importer `../a` has a name that"),
        ("[importers]\na = '1.0'", "line 3: invalid type: string \"1.0\", expected a table with"),
        ("importers.a.path = 'a'\nimporters.a.importer = 'A'", "line 2: the importer `a` has no"),
    ] {
        game.write("Destructure.toml", "format = 2\n");
        append(&game.0.join("Destructure.toml"), entry);
        game.refuse("check", &[&format!("Destructure.toml: {said}")]);
    }
    assert!(!game.0.join("target").exists());
}
