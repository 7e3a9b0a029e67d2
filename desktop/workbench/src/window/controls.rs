//! The player's buttons, bound as in a game's own window.

use std::path::Path;
use std::sync::mpsc::Sender;

use anyhow::Result;
use destructure_desktop::platform::{Bindings, Gamepads, Keyboard};
use destructure_engine::input::Input;
use minifb::Key;

pub struct Controls {
    keys: Sender<(Key, bool)>,
    keyboard: Keyboard,
    gamepads: Gamepads,
    bindings: Bindings,
}

impl Controls {
    pub fn open(bindings: Option<&Path>) -> Result<Self> {
        let (keys, keyboard) = Keyboard::new();
        Ok(Self { keys, keyboard, gamepads: Gamepads::open(), bindings: Bindings::open(bindings)? })
    }

    /// Takes keys that went down or up.
    pub fn feed(&mut self, keys: Vec<(Key, bool)>, is_focused: bool) {
        keys.into_iter().try_for_each(|key| self.keys.send(key)).ok();
        self.keyboard.set_focus(is_focused);
    }

    pub fn next_tick(&mut self) -> Input {
        self.gamepads.next_tick(&self.bindings, self.keyboard.next_tick(&self.bindings))
    }
}
