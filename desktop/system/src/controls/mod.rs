//! The keyboard and gamepads, and which of their buttons are the console's.

mod bindings;
mod gamepads;
mod keyboard;
mod names;
#[cfg(test)]
mod tests;

use destructure_engine::input::{Buttons, Input, Player};
use minifb::Key;

pub use bindings::Bindings;
use gamepads::Gamepads;
use keyboard::Keyboard;

/// The players' buttons.
pub struct Controls {
    keyboard: Keyboard,
    gamepads: Gamepads,
    bindings: Bindings,
}

impl Controls {
    /// Starts to listen to the gamepads.
    pub fn open(bindings: Bindings) -> Self {
        Self { keyboard: Keyboard::default(), gamepads: Gamepads::open(), bindings }
    }

    /// Takes a key that went down or up.
    pub fn feed(&mut self, key: Key, down: bool) {
        self.keyboard.feed(key, down);
    }

    /// Whether the second player's keys count. They do not until this says so.
    pub const fn share_keyboard(&mut self, is_shared: bool) {
        self.keyboard.is_shared = is_shared;
    }

    /// One tick's buttons, for a machine at which every device is one player's.
    pub fn next_tick_as_one(&mut self) -> Buttons {
        let input = self.next_tick();
        Player::ALL.into_iter().fold(Buttons::NONE, |all, player| all | input.of(player))
    }

    /// One tick's input.
    pub fn next_tick(&mut self) -> Input {
        self.gamepads.next_tick(&self.bindings, self.keyboard.next_tick(&self.bindings))
    }
}
