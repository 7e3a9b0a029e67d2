//! The command as a script meets it: what it prints, what it writes, and how it exits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder to work in, far from the checkout.
struct Desk(TempDir);

struct Outcome {
    status: i32,
    out: String,
    errors: String,
}

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::Builder::new().prefix("my jeu é").tempdir().unwrap());
        desk.write("walk.replay", "30 -\n45 Right\n20 Right+A\n");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// `YARD` stands for a level file, and `FOUNDRY`, `BLAST` and the like for games' folders.
    fn run(&self, line: &str) -> Outcome {
        let arguments = line.split(' ').map(|word| match word {
            "YARD" => checkout("tests/rom/levels/yard.tmx"),
            "FOUNDRY" => checkout("games/foundry"),
            "BLAST" => checkout("games/blast"),
            "SKYHOOK" => checkout("games/skyhook"),
            "AWKWARD" => checkout("tests/web/game"),
            _ => word.into(),
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_destructure"));
        command.env("XDG_DATA_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("data"));
        let output =
            command.args(arguments).current_dir(&self.0).env_remove("DISPLAY").output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Outcome { status: output.status.code().unwrap(), out, errors }
    }

    fn succeed(&self, line: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 0, "{}", outcome.errors);
        outcome
    }

    fn refusal(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 1, "{}", outcome.errors);
        assert!(outcome.errors.contains("help: "), "{}", outcome.errors);
        outcome.errors
    }
}

#[test]
fn headless_play_prints_a_checksum_and_writes_a_trace_and_a_picture() {
    let desk = Desk::new();
    let played =
        desk.succeed("play YARD --headless --replay walk.replay --trace t.csv --screenshot s.png");
    assert!(
        played.out.len() == 9 && u32::from_str_radix(played.out.trim(), 16).is_ok(),
        "{}",
        played.out
    );
    assert_eq!(desk.read("s.png")[16..24], [0, 0, 0, 240, 0, 0, 0, 160]);

    let trace = desk.text("t.csv");
    assert!(trace.starts_with("tick,id,kind,x,y,w,h,state\n1,"));
    let hero: Vec<_> =
        trace.lines().filter_map(|row| Some(row.split_once(",player,")?.1)).collect();
    assert_eq!(hero.len(), 95);
    assert_eq!(hero[0], "33.0000,122.0000,14.0000,22.0000,stand");
    // 45 ticks at 332/256 px.
    assert_eq!(hero[74], "91.3594,122.0000,14.0000,22.0000,walk");
    assert!(hero[80].ends_with(",jump"));
}

#[test]
fn a_recording_plays_back_and_says_where_an_altered_one_parts() {
    let desk = Desk::new();
    let recorded = desk.succeed("play YARD --headless --replay walk.replay --record r.replay");
    let again = desk.succeed("play YARD --headless --replay r.replay");
    assert_eq!((again.out, again.errors), (recorded.out, String::new()));

    desk.write("r.replay", &desk.text("r.replay").replace("45 Right\n", "12 Right\n33 Left\n"));
    let warning = desk.succeed("play YARD --headless --replay r.replay").errors;
    assert!(
        warning.contains("r.replay: the game parts from this recording at tick 43"),
        "{warning}"
    );
}

#[test]
fn a_level_and_a_game_of_its_own_both_verify() {
    let desk = Desk::new();
    for target in ["YARD", "BLAST"] {
        let verified = desk.succeed(&format!("verify {target} --replay walk.replay")).out;
        assert!(verified.starts_with("95 ticks: state and picture are the same"), "{verified}");
        assert!(verified.contains(" 0 frames dropped"), "{verified}");
    }
    let slow = desk.succeed("verify YARD --replay walk.replay --slow-cartridge").out;
    assert!(slow.contains("fell back to 4/2") && slow.contains(" 0 frames dropped"), "{slow}");
}

/// A WAV file's left and right, in the console's 8 bits.
fn frames(wav: &[u8]) -> Vec<[i8; 2]> {
    assert_eq!((&wav[..4], &wav[22..28]), (&b"RIFF"[..], &[2, 0, 0xED, 0x46, 0, 0][..]));
    assert_eq!(wav[40..44], (wav.len() as u32 - 44).to_le_bytes());
    wav[44..].chunks(4).map(|frame| [frame[1] as i8, frame[3] as i8]).collect()
}

#[test]
fn a_tune_is_rendered_as_a_run_plays_it() {
    let desk = Desk::new();
    fs::copy(checkout("levels/foundry/music/title.xm"), desk.0.path().join("Title.XM")).unwrap();
    let said = desk.succeed("render Title.XM -o once.wav").out;
    assert!(said.starts_with("once.wav: 29.9 s as a mono stream, "), "{said}");
    desk.succeed("render Title.XM -o long.wav --seconds 40");
    let [once, long] = ["once.wav", "long.wav"].map(|name| frames(&desk.read(name)));
    assert_eq!([once.len() / 304, long.len() / 304], [1784, 2390]);
    assert!(once[..540_000] == long[..540_000]);

    // The title has no effect yet.
    desk.write("idle.replay", "30 -\n");
    desk.succeed("play FOUNDRY --headless --replay idle.replay --audio run.wav");
    let run = frames(&desk.read("run.wav"));
    assert!(run == once[..30 * 304] && run.iter().any(|frame| frame[0] > 20));
}

#[test]
fn check_gives_each_tunes_bytes_and_cycles() {
    let said = Desk::new().succeed("check BLAST").out;
    let tunes = Vec::from_iter(said.lines().filter(|line| line.starts_with("tune ")));
    assert_eq!(tunes.len(), 3, "{said}");
    assert!(tunes.iter().all(|it| it.contains(" ROM bytes, about ") && it.ends_with(" at most")));
}

#[test]
fn a_tune_that_cannot_be_rendered_is_refused_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("empty.it", "");
    fs::copy(checkout("examples/assets/sounds/hum.wav"), desk.0.path().join("hum.wav")).unwrap();
    for name in ["empty.it", "missing.ogg"] {
        assert!(desk.refusal(&format!("render {name} -o out.wav")).contains(name));
    }
    assert!(desk.refusal("render hum.wav -o hum.wav").contains("is made from this file"));
    assert!(desk.refusal("render YARD -o out.wav --seconds 3").contains("is for a tune"));
    assert!(desk.refusal("play hum.wav").contains("destructure render"));
    assert_eq!(desk.run("render hum.wav -o out.wav --seconds inf").status, 2);
    assert!(!desk.0.path().join("out.wav").exists());
}

#[test]
fn skyhook_is_won_alike_on_both_machines() {
    let desk = Desk::new();
    fs::copy(checkout("games/skyhook/tests/win.replay"), desk.0.path().join("win.replay")).unwrap();
    assert!(desk.succeed("verify SKYHOOK --replay win.replay").out.contains(" 0 frames dropped"));
}

#[test]
fn a_profile_is_a_call_tree_and_a_trace() {
    let desk = Desk::new();
    let tree = desk.succeed("profile YARD --replay walk.replay -o trace.json").out;
    let depth = |name| tree.lines().find_map(|line| line.find(name)).expect(name);
    assert!(depth("integrate ") > depth("solver "), "{tree}");
    let trace = desk.text("trace.json");
    assert_eq!(trace.matches(r#""name":"solver""#).count(), 95);
}

#[test]
fn a_rom_is_written_whole_or_not_at_all() {
    let desk = Desk::new();
    assert!(desk.succeed("rom YARD -o game.gba").out.contains("left for the stack"));
    let rom = desk.read("game.gba");
    assert_eq!(&rom[0xA0..0xA5], b"YARD\0");

    desk.write("broken.tmx", "<map");
    assert!(desk.refusal("rom broken.tmx -o game.gba").contains("broken.tmx"));
    assert!(desk.read("game.gba") == rom);
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn refusals_name_what_was_given() {
    let desk = Desk::new();
    desk.write("bad.replay", "10 -\n5 Jump\n");
    assert!(desk.refusal("play nowhere.tmx").contains("nowhere.tmx: there is no such file"));
    assert!(desk.refusal("play").contains("there is no game here"));
    assert!(
        desk.refusal("play YARD --headless --replay bad.replay")
            .contains("bad.replay: line 2: `Jump`")
    );
    assert!(
        desk.refusal("play YARD --headless --replay walk.replay --trace no/t.csv")
            .contains("no/t.csv")
    );
    assert!(desk.refusal("play BLAST --level hedeg").contains("hedge"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_headless() {
    assert!(Desk::new().refusal("play YARD").contains("--headless"));
}

#[test]
fn a_picture_that_leaves_sprites_out_is_a_warning() {
    let desk = Desk::new();
    let crates = (0..135).map(|n| (8 + n % 27 * 8, 16 + n / 27 * 8));
    let crates =
        String::from_iter(crates.map(|(x, y)| {
            format!(r#"<object class="crate" x="{x}" y="{y}" width="8" height="8"/>"#)
        }));
    let map = format!(
        r#"<map orientation="orthogonal" width="15" height="10" tilewidth="16" tileheight="16">
           <objectgroup name="things">{crates}</objectgroup></map>"#
    );
    desk.write("crowd.tmx", &map);
    let run = desk.succeed("play crowd.tmx --headless --replay walk.replay");
    assert!(run.errors.contains("the hardware shows 128 sprites at most"), "{}", run.errors);
}

#[test]
fn no_output_replaces_a_file_that_the_level_is_made_from() {
    let desk = Desk::new();
    desk.succeed("new game");
    let (level, art) = ("game/assets/meadow.tmx", "game/assets/tiles/meadow.png");
    let before = [level, art].map(|file| desk.read(file));
    for line in [
        format!("render {level} -o {art}"),
        format!("rom {level} -o {level}"),
        format!("play game --headless --replay walk.replay --screenshot {art}"),
    ] {
        let Outcome { status, errors, .. } = desk.run(&line);
        assert!(status == 1 && errors.contains("is made from this file"), "{errors}");
    }
    assert!([level, art].map(|file| desk.read(file)) == before);
}

#[test]
fn no_output_replaces_the_replay_or_another_output() {
    let desk = Desk::new();
    let replay = desk.text("walk.replay");
    for line in [
        "play YARD --headless --trace",
        "play YARD --headless --screenshot",
        "play YARD --headless --audio",
        "rom YARD -o",
        "profile YARD -o",
        "export YARD --target web -o",
    ] {
        let refusal = desk.refusal(&format!("{line} ./walk.replay --replay walk.replay"));
        assert!(refusal.contains("./walk.replay: it is given to --replay"), "{refusal}");
    }
    let play = "play YARD --headless --replay walk.replay";
    let refusal = desk.refusal(&format!("{play} --record out --trace out"));
    assert!(refusal.contains("out: it is given to --record"), "{refusal}");
    assert_eq!((desk.text("walk.replay"), desk.0.path().join("out").exists()), (replay, false));

    let refusal = desk.refusal("play YARD --watch --replay walk.replay --record walk.replay");
    assert!(refusal.contains("it is given to --replay"), "{refusal}");

    // But a replay may be recorded afresh.
    let checksum = desk.succeed(&format!("{play} --record walk.replay")).out;
    assert!(desk.text("walk.replay").contains("check 95 "));
    assert_eq!(desk.succeed(play).out, checksum);
}

/// Its state also has an array of 70,000, which must not stall the compiler.
#[test]
fn a_games_panic_is_an_error_and_its_recording_ends_on_that_tick() {
    let desk = Desk::new();
    desk.write("crash.replay", "3 -\n9 Select\n");
    let Outcome { status, errors, .. } =
        desk.run("play AWKWARD --headless --replay crash.replay --record kept.replay");
    assert_eq!((status, errors.matches("<b>Select</b> is broken").count()), (1, 1), "{errors}");
    assert!(errors.contains("error: the game panicked at "), "{errors}");
    assert!(desk.text("kept.replay").contains("3 -\n1 Select\n"), "{}", desk.text("kept.replay"));
}

#[test]
fn an_export_that_cannot_be_is_refused_before_anything_is_built() {
    let desk = Desk::new();
    for (line, problem) in [
        ("--target web -o game.EXE", "name of a file for windows, but --target is web"),
        ("--target windows -o game.zip", "name of a file for web"),
        ("-o game.exe --replay walk.replay", "only a page can have a replay"),
        ("-o game.html --icon walk.replay", "only a program for Windows takes an icon"),
        ("-o game.exe --icon walk.replay", "walk.replay: this cannot be the icon"),
    ] {
        let refusal = desk.refusal(&format!("export YARD {line}"));
        assert!(refusal.contains(problem), "{refusal}");
    }
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);
}

#[test]
fn a_closed_standard_error_changes_no_exit_status() {
    let desk = Desk::new();
    desk.write("empty.replay", "");
    for (replay, status) in [("empty.replay", 0), ("missing.replay", 1)] {
        let mut play = Command::new(env!("CARGO_BIN_EXE_destructure"));
        play.args(["play", "--headless", "--replay", replay]).current_dir(&desk.0);
        play.arg(checkout("tests/rom/levels/yard.tmx")).stderr(std::io::pipe().unwrap().1);
        assert_eq!(play.output().unwrap().status.code(), Some(status));
    }
}

fn lines_of_rust(path: &Path) -> usize {
    match path.read_dir() {
        Ok(_) if path.is_symlink() => 0,
        Ok(entries) => entries.map(|entry| lines_of_rust(&entry.unwrap().path())).sum(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") => {
            fs::read_to_string(path).unwrap().lines().count()
        }
        Err(_) => 0,
    }
}

#[test]
fn a_new_game_is_small_and_imports_with_no_warning() {
    let desk = Desk::new();
    desk.succeed("new game");
    let constants = desk.text("game/src/assets.rs");
    assert!(desk.succeed("check game").out.ends_with("no warnings\n"));
    assert_eq!(desk.text("game/src/assets.rs"), constants);
    assert!((50..100).contains(&lines_of_rust(&desk.0.path().join("game"))));
}

#[test]
fn the_examples_have_all_of_a_new_games_assets() {
    let mut folders = vec![std::path::PathBuf::new()];
    while let Some(folder) = folders.pop() {
        let [starter, examples] = ["games/starter/assets", "examples/assets"].map(checkout);
        for entry in starter.join(&folder).read_dir().unwrap() {
            let name = folder.join(entry.unwrap().file_name());
            match fs::read(starter.join(&name)) {
                Ok(bytes) => assert!(fs::read(examples.join(&name)).unwrap() == bytes, "{name:?}"),
                Err(_) => folders.push(name),
            }
        }
    }
}

#[test]
fn the_readme_shows_the_smallest_example_whole() {
    let [readme, example] = ["README.md", "examples/src/minimal.rs"]
        .map(|file| fs::read_to_string(checkout(file)).unwrap());
    assert!(readme.contains(&example));
}

#[test]
fn a_new_game_overwrites_nothing() {
    let desk = Desk::new();
    desk.write("README.md", "mine");
    desk.write("src", "mine");
    assert!(desk.refusal("new .").contains("nothing was written"));
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 3);

    fs::remove_file(desk.0.path().join("src")).unwrap();
    assert!(desk.succeed("new .").errors.contains("README.md was kept"));
    desk.write("src/main.rs", "mine");
    desk.refusal("new .");
    assert_eq!([desk.text("README.md"), desk.text("src/main.rs")], ["mine"; 2]);
}

#[test]
#[cfg(unix)]
fn a_game_follows_the_tool_to_its_engine_unless_it_has_its_own() {
    let desk = Desk::new();
    desk.succeed("new game");
    let link = desk.0.path().join("game/.engine");
    let point_at = |folder: &str| {
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(desk.0.path().join(folder), &link).unwrap();
    };
    fs::create_dir(desk.0.path().join("other")).unwrap();
    point_at("other");
    desk.succeed("check game");
    assert!(!link.join("core").exists());

    desk.write("other/.unpacked", "0.0.1-older");
    assert!(desk.succeed("check game").errors.contains("in place of 0.0.1-older"));
    assert!(link.join("core").exists() && desk.0.path().join("other/.unpacked").exists());
    point_at("on another machine");
    desk.succeed("check game");
    assert!(link.join("core").exists());
}

#[test]
fn completions_and_examples_cover_the_commands() {
    let desk = Desk::new();
    let script = desk.succeed("completions bash").out;
    assert!(script.contains("--headless") && !script.contains("serve"));
    for command in ["new", "play", "rom", "emu", "export", "verify", "check", "render", "profile"] {
        let help = desk.succeed(&format!("{command} --help")).out;
        assert!(help.contains(&format!("\n  destructure {command}")), "{help}");
    }
}

#[test]
fn a_tiled_world_is_a_target() {
    let desk = Desk::new();
    let room = |objects| {
        format!(
            r#"<map width="30" height="20" tilewidth="8" tileheight="8"><objectgroup>
            <object class="solid" y="144" width="240" height="16"/>{objects}</objectgroup></map>"#
        )
    };
    desk.write("west.tmx", &room(""));
    desk.write("east.tmx", &room(r#"<object class="player" x="24" y="144"/>"#));
    desk.write(
        "a.world",
        r#"{"maps": [{"fileName": "west.tmx"}, {"fileName": "east.tmx", "x": 240}]}"#,
    );
    let report = desk.succeed("check a.world").out;
    assert!(report.contains("world a: 2 levels in 480x160 px, with the start in east"), "{report}");
    assert!(report.ends_with("no warnings\n"), "{report}");
    assert!(!desk.succeed("check a.world --level west").out.contains("east"));

    let play = |more| desk.succeed(&format!("play a.world --headless --replay {more}"));
    let recorded = play("walk.replay --level west --record r.replay");
    let again = play("r.replay");
    assert_eq!((&again.out, &*again.errors), (&recorded.out, ""));
    assert_ne!(play("walk.replay").out, recorded.out);
}

#[test]
fn a_new_games_tiled_project_follows_its_classes() {
    let desk = Desk::new();
    desk.succeed("new cave");
    let (file, manifest) = ("cave/cave.tiled-project", "cave/Destructure.toml");
    assert!(
        desk.text(file).contains("\"star\"") && desk.text("cave/README.md").contains(&file[5..])
    );

    // As it is not indented, any rewriting would show.
    let flat = desk.text(file).replace("    ", "");
    desk.write(file, &flat);
    desk.succeed("check cave");
    assert_eq!(desk.text(file), flat);

    desk.write(manifest, &(desk.text(manifest) + "beetle = { speed = 0.5 }\n"));
    desk.succeed("check cave");
    assert!(desk.text(file).contains("\"beetle\""));

    desk.write(file, "{");
    assert!(desk.succeed("check cave").errors.contains("cave.tiled-project: its classes were not"));
    assert_eq!(desk.text(file), "{");
}

#[test]
fn a_wrong_call_exits_with_2() {
    let desk = Desk::new();
    for line in ["fly", "play YARD --headless", "verify YARD", "rom --fast"] {
        assert_eq!(desk.run(line).status, 2, "{line}");
    }
}

#[test]
fn the_doctor_finds_what_these_tests_use_and_misses_the_display() {
    let report = Desk::new().succeed("doctor").out;
    assert!(
        report.contains("ok       rust-src") && report.contains("ok       libmgba"),
        "{report}"
    );
    assert_eq!(report.contains("missing  a display"), cfg!(target_os = "linux"));
}

#[test]
fn verify_compares_linked_consoles_and_refuses_what_they_cannot_play() {
    let desk = Desk::new();
    desk.write("two.replay", "30 -\n45 Right | Left+A\n20 Right+A | B\n");
    let verified = desk.succeed("verify YARD --link 3 --replay two.replay").out;
    assert!(verified.contains("95 ticks: state and picture are the same"), "{verified}");
    assert_eq!(verified.matches(" 0 frames dropped").count(), 3, "{verified}");

    desk.write("three.replay", "5 -\n1 - | - | A\n");
    desk.write("leaves.replay", "5 - | -\n1 - | Leave\n");
    for (line, reason) in [
        ("verify YARD --link 2 --replay three.replay", "three.replay: player 3 plays at tick 1"),
        (
            "rom YARD --link 2 --replay leaves.replay",
            "leaves.replay: tick 6 has the mouse or a `Leave`",
        ),
        ("verify BLAST --link 2 --replay two.replay", "the game is for one player"),
    ] {
        assert!(desk.refusal(line).contains(reason), "{line}");
    }
    assert_eq!(desk.run("verify YARD --link 5 --replay two.replay").status, 2);
}
