//! The few things that a game says beside its plug-ins.

use destructure_engine::memory::MemoryPlan;
use destructure_engine::physics::Capacity;
use destructure_engine::prelude::*;

use crate::cue::Cue;
use crate::plugin::Plugin;
use crate::style::Style;

/// Makes a game of a [`Plugin`], which is usually a struct of others.
pub trait Rules: Plugin + Default {
    /// How many bodies it has room for, such as `Bodies<64>`.
    type Bodies: Capacity;

    /// Tells this game's saves from another's. Never change it.
    const NAME: &'static str;
    /// The level that a new game begins in.
    const START: LevelId;
    /// The hero's health.
    const HEARTS: u8 = 3;
    /// How many lives he begins with, if they are counted.
    const LIVES: Option<u8> = None;
    /// The look of menus and dialogue.
    const STYLE: Style = Style::DEFAULT;
    /// How it shares out the console's memory.
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT;

    /// The effect and the sound of a cue: by default, those of its name.
    fn cue(cue: Cue) -> (EffectId, Sound) {
        cue.named()
    }
}
