//! Every scene of the character tests again: the console must agree with the host on every tick.

#![allow(dead_code, reason = "the property tests, which use the rest, stay on the host")]

#[path = "../../character/grounds.rs"]
mod grounds;
#[path = "../../character/moves.rs"]
mod moves;
#[path = "../../character/options.rs"]
mod options;
#[path = "../../character/scenarios/mod.rs"]
mod scenarios;
#[path = "../../character/scene.rs"]
mod scene;
#[path = "../../character/stage.rs"]
mod stage;

use std::sync::LazyLock;

use destructure_engine::assets::DataId;
use destructure_engine::state::Checksum;
use destructure_format::{PackWriter, sketch, to_bytes};
use destructure_rom::Program;
use destructure_rom_tests::{probe_program, run_probe};
use scene::*;

const OFFSETS: i32 = 2;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| probe_program("character_scenes").unwrap());

fn witness(tape: &Tape) {
    let agreed = cues_agreed(tape);
    assert_eq!(agreed, tape.cues.len(), "the console differs after {:?}", tape.cues.get(agreed));
}

fn cues_agreed(tape: &Tape) -> usize {
    let mut bytes = to_bytes(&tape.tuning);
    tape.cues.iter().for_each(|cue| cue.write(&mut bytes));
    let mut pack = PackWriter::default();
    pack.add::<LevelId>("level", tape.level.encode("level").unwrap()).unwrap();
    pack.add::<DataId>("tape", bytes).unwrap();
    run_probe("character_scenes", &PROGRAM, &pack.finish()).unwrap()["agreed"] as usize
}

#[test]
fn a_planted_difference_is_found() {
    let enter = Cue::Enter { feet: Vec2::px(8, 16), facing: Facing::Right };
    let level = Box::leak(Box::new(sketch(".. ##")));
    let tape = Tape { level, tuning: Tuning::CLASSIC, cues: vec![(enter, Checksum::EMPTY)] };
    assert_eq!(cues_agreed(&tape), 0);
}
