//! Every scene of the character tests again: the console must agree with the host on every tick.

#![allow(dead_code, reason = "the property tests, which use the rest, stay on the host")]

#[path = "../../character/grounds.rs"]
mod grounds;
#[path = "../../character/harness.rs"]
mod harness;
#[path = "../../character/moves.rs"]
mod moves;
#[path = "../../character/options.rs"]
mod options;
#[path = "../../character/scenarios/mod.rs"]
mod scenarios;
#[path = "../../character/scene.rs"]
mod scene;

use std::sync::LazyLock;

use destructure_engine::assets::DataId;
use destructure_engine::state::Checksum;
use destructure_format::{PackWriter, sketch, to_bytes};
use destructure_rom::Program;
use destructure_rom_tests::{probe_program, run_probe};
use scene::*;

const OFFSETS: i32 = 2;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| probe_program("character_scenes").unwrap());

fn check_recording(recording: &Recording) {
    let agreed = actions_agreed(recording);
    assert_eq!(
        agreed,
        recording.actions.len(),
        "the console differs after {:?}",
        recording.actions.get(agreed)
    );
}

fn actions_agreed(recording: &Recording) -> usize {
    let mut bytes = to_bytes(&recording.tuning);
    recording.actions.iter().for_each(|action| action.write(&mut bytes));
    let mut pack = PackWriter::default();
    pack.add::<LevelId>("level", recording.level.encode("level").unwrap()).unwrap();
    pack.add::<DataId>("recording", bytes).unwrap();
    run_probe("character_scenes", &PROGRAM, &pack.finish()).unwrap()["agreed"] as usize
}

#[test]
fn a_planted_difference_is_found() {
    let enter = Action::Enter { feet: Vec2::px(8, 16), facing: Facing::Right };
    let level = Box::leak(Box::new(sketch(".. ##")));
    let recording =
        Recording { level, tuning: Tuning::CLASSIC, actions: vec![(enter, Checksum::EMPTY)] };
    assert_eq!(actions_agreed(&recording), 0);
}
