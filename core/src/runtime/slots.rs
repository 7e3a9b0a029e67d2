//! Opens a game's slots. It is here because saving knows nothing of a [`Context`].

use destructure_macros::link_optional;

use super::context::{Context, Occasion};
use crate::save::{SaveData, Slots};

impl<T: SaveData + Clone + Default, const COUNT: usize> Slots<T, COUNT> {
    /// What was saved when the power came on, with older versions migrated. If the workbench starts
    /// the game again, it is what the game had stored by then.
    ///
    /// # Panics
    ///
    /// In a tick: only [`Game::start`](super::Game::start) may call it. A game that restarts itself
    /// keeps the slots that it has.
    pub fn open(cx: &mut Context<'_>) -> Self {
        link_optional!(slots);
        let Occasion::Start { slots, has_opened_slots, .. } = &mut cx.occasion else {
            panic!("`Slots::open` was called in a tick: open them once, in `Game::start`")
        };
        *has_opened_slots = true;
        Self::found_in(*slots)
    }
}
