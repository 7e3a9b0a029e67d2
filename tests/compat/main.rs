//! What version 0.1 gave its users, and what they stored, still works with today's command.

#![cfg(target_os = "linux")]

mod project;
mod stored;
#[allow(dead_code, reason = "it is shared with other tests")]
#[path = "../../tools/cli/tests/xvfb/mod.rs"]
mod xvfb;

use std::collections::BTreeSet;
use std::fs;

use destructure_desktop::Session;
use destructure_engine::runtime::Simulation;
use foundry::Foundry;

use project::{Project, files_in, frozen};

/// The CRC-32 of `0.1.crc`, which has that of each frozen file.
const LIST_CRC: u32 = 0x359B_D591;

#[test]
fn no_frozen_file_is_edited_added_or_removed() {
    let list = fs::read_to_string(frozen("../0.1.crc")).unwrap();
    assert_eq!(crc32fast::hash(list.as_bytes()), LIST_CRC, "tests/compat/0.1.crc has been edited");

    let listed = BTreeSet::from_iter(list.lines().map(str::to_owned));
    let found = BTreeSet::from_iter(files_in(&frozen("")).into_iter().map(|file| {
        let crc = crc32fast::hash(&fs::read(frozen(&file)).unwrap());
        format!("{crc:08x} {}", file.display())
    }));
    let changed = listed.symmetric_difference(&found).filter_map(|row| row.split_once(' '));
    let changed = BTreeSet::from_iter(changed.map(|(_, file)| file));
    assert!(
        changed.is_empty(),
        "in tests/compat/0.1, these differ from the release: {changed:?}\n  \
         help: restore them; if one no longer works, mend the engine"
    );
}

#[test]
fn the_template_plays_as_it_did_and_passes_its_own_test() {
    let project = Project::template();
    project.plays_as_released("game/tests/stars.replay", "play/stars.csv");
    // This builds the asset compiler again, which takes minutes if it is optimised.
    let mut test = project.command("cargo");
    test.args(["test", "--config=profile.dev.opt-level=0"]).env_remove("CARGO_TERM_QUIET");
    let report = project.succeed(&mut test).out;
    assert!(report.contains("the_replay_collects_every_star ... ok"), "{report}");
}

/// `saving` has no bodies to trace, and is tested with its saves.
#[test]
fn each_example_plays_as_it_did() {
    for name in ["blocks", "menus", "minimal", "rope", "shooting", "squish"] {
        Project::example(name)
            .plays_as_released(&format!("play/{name}.replay"), &format!("play/{name}.csv"));
    }
}

// `verify` refuses a ROM that leaves less than 4 KB for the stack.
#[test]
fn a_game_that_uses_everything_has_room_for_168_bodies() {
    Project::at_limit("bodies").plays_as_released("play/limits.replay", "play/bodies.csv");
}

#[test]
fn a_game_that_uses_everything_has_room_for_38_kb_of_its_own() {
    Project::at_limit("state").plays_as_released("play/limits.replay", "play/state.csv");
}

// The API's listing cannot say for which games a generic type has these traits.
const _: () = {
    const fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Simulation<Foundry>, Session<Foundry>)>();
};
