//! `log!`, `--state`, and the field that `verify` names, on a game with planted faults.

use std::fs;
use std::process::Command;

use destructure_emulator::Console;
use serde_json::{Value, json};
use tempfile::TempDir;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/faulty");

struct Outcome {
    folder: TempDir,
    succeeded: bool,
    out: String,
    errors: String,
}

fn run(command: &str, replay: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.replay"), replay.replace(", ", "\n")).unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_destructure"));
    tool.current_dir(&folder).env("XDG_DATA_HOME", folder.path());
    let output =
        tool.args(command.split(' ')).args([GAME, "--replay=run.replay"]).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Outcome { folder, succeeded: output.status.success(), out, errors }
}

impl Outcome {
    fn log(&self) -> Vec<&str> {
        self.errors.lines().filter(|line| line.starts_with("tick ")).collect()
    }

    fn file(&self, name: &str) -> Vec<u8> {
        assert!(self.succeeded, "{}", self.errors);
        fs::read(self.folder.path().join(name)).unwrap()
    }
}

const TWO_PRESSES: &str = "2 -, 3 A, 4 -, 1 A";
const THEIR_LOG: [&str; 3] = ["tick 0: started", "tick 3: rolled × 1", "tick 10: rolled × 2"];

#[test]
fn the_log_goes_to_the_terminal_apart_from_the_checksum_and_up_to_a_panic() {
    let played = run("play --headless", TWO_PRESSES);
    assert_eq!((played.log(), played.out.trim().len()), (THEIR_LOG.to_vec(), 8));
    let crashed = run("play --headless", "2 -, 3 A, 9 Select");
    assert_eq!(crashed.log(), ["tick 0: started", "tick 3: rolled × 1", "tick 6: last words"]);
    assert!(crashed.errors.contains("index out of bounds") && !crashed.succeeded);
}

#[test]
fn a_rom_logs_only_if_it_is_asked_to_and_plays_the_same_either_way() {
    let [logging, shipped] = ["rom -o game.gba --log", "rom -o game.gba"]
        .map(|it| run(it, TWO_PRESSES).file("game.gba"));
    let has_text = |rom: &[u8]| rom.windows(6).any(|it| it == b"rolled");
    let printed = |rom: &[u8]| {
        let mut console = Console::new(rom).unwrap();
        (0..80).for_each(|_| _ = console.run_frame(0).unwrap());
        std::mem::take(&mut console.log.printed)
    };
    assert_eq!((has_text(&logging), printed(&logging)), (true, THEIR_LOG.map(String::from).into()));
    assert_eq!((has_text(&shipped), printed(&shipped)), (false, vec![]));
    assert!(run("verify", TWO_PRESSES).succeeded);
}

#[test]
fn the_state_is_written_by_field_name() {
    let played = run("play --headless --state state.json", "2 -, 3 A, 4 B");
    let state: Value = serde_json::from_slice(&played.file("state.json")).unwrap();
    let game = json!({"presses": 1, "bats": ["Asleep", {"Flying": {"speed": 8.0}}], "dice": 1});
    assert_eq!([&state["format"], &state["ticks"], &state["game"]], [&json!(1), &json!(9), &game]);

    let refused = run("play --headless --state run.replay", "1 -");
    assert!(!refused.succeeded && refused.errors.contains("--state"), "{}", refused.errors);
}

#[test]
fn verify_names_the_first_field_that_differs_alone_and_on_a_cable() {
    for (command, replay) in [("verify", "6 -, 5 B"), ("verify --link 2", "6 - | -, 5 - | B")] {
        let Outcome { succeeded, errors, .. } = run(command, replay);
        let field = "field: `game.bats[1].speed` is 8 on the desktop, and 4 on the GBA\n";
        assert!(!succeeded && errors.contains("at tick 7") && errors.contains(field), "{errors}");
    }
}
