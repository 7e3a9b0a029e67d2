//! Dialogue, cutscenes and translations.

use crate::assets::{CommandId, FlagId, Pack};
use crate::math::Facing;
use crate::state::State;

/// Where a story keeps its flags.
pub trait Variables {
    /// A flag's value, if it was ever set.
    fn get(&self, flag: FlagId) -> Option<i32>;
    /// Sets it.
    fn set(&mut self, flag: FlagId, value: i32);
}

/// The language that texts are shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
pub struct Language(u32);

impl Language {
    /// The one that the texts are written in.
    pub const SOURCE: Self = Self(0);

    /// Its own name for itself.
    pub fn name(self, _assets: &Pack) -> &'static str {
        ""
    }

    /// The one before or after it.
    #[must_use]
    pub fn next(self, _assets: &Pack, _way: Facing) -> Self {
        self
    }

    /// A text in this language.
    pub fn translate(self, _assets: &Pack, text: &'static str) -> &'static str {
        text
    }
}

/// What a story tells the game to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Command(CommandId);

impl Command {
    /// Which it is.
    pub const fn id(&self) -> CommandId {
        self.0
    }
}
