//! What the ROM tests and the benchmarks share. Without libmgba or `rust-src` they fail; they
//! never skip.

mod game;
#[path = "../probes/src/party.rs"]
pub mod party;
#[path = "../probes/src/plans.rs"]
pub mod plans;
mod probe;
pub mod scenery;
mod screenshots;
pub mod sprite_files;
mod stages;
#[path = "../probes/src/tour.rs"]
pub mod tour;
mod tunes;

use std::path::{Path, PathBuf};

pub use game::{Built, build, level_file, pack, random_replay, random_replay_for};
pub use probe::{Readings, probe, probe_program, run_probe, watch_probe};
pub use screenshots::Screenshots;
pub use stages::stages;
pub use tunes::{TUNES, sound_pack};

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}
