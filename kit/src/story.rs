//! Dialogue and cutscenes.

use destructure_engine::prelude::*;

use crate::plugin::Plugin;

/// Runs the nodes of the game's story files.
#[derive(Clone, Default, State)]
pub struct Story;

impl Plugin for Story {
    /// No object has it: it tells `Play::talk` that the game has this plug-in.
    const CLASSES: &'static [&'static str] = &["story"];
}
