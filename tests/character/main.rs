//! The character controller: its moves, the bugs that controllers usually have, and its properties.

mod grounds;
mod harness;
mod moves;
mod options;
mod properties;
mod scenarios;
mod scene;
mod senses;
mod shortcuts;

/// Scenes start from every 256th of a pixel, the unit in which the presets' speeds are given.
const OFFSETS: i32 = 256;

/// These tests stay on the host. `tests/rom` plays the same scenes again on the console.
fn check_recording(_: &scene::Recording) {}
