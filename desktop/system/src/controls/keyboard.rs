//! Turns a window's key events into the console's buttons, tick by tick.

use std::collections::VecDeque;

use destructure_engine::input::{Input, Player};
use minifb::Key;

use super::bindings::Bindings;

#[derive(Default)]
pub struct Keyboard {
    /// Whether a second player has keys too.
    pub is_shared: bool,
    /// Each key that has changed, and whether it went down.
    waiting: VecDeque<(Key, bool)>,
    down: Vec<Key>,
}

impl Keyboard {
    pub fn feed(&mut self, key: Key, down: bool) {
        self.waiting.push_back((key, down));
    }

    /// The buttons for one tick. A key changes at most once in it, so every tap is seen.
    pub fn next_tick(&mut self, bindings: &Bindings) -> Input {
        let mut changed = Vec::new();
        while let Some((key, down)) = self.waiting.pop_front_if(|(key, _)| !changed.contains(key)) {
            if self.down.contains(&key) != down {
                changed.push(key);
                self.down.retain(|&other| other != key);
                self.down.extend(down.then_some(key));
            }
        }
        if !self.is_shared {
            return bindings.of_keys(&self.down).into();
        }
        let [first, second] = bindings.of_shared_keys(&self.down);
        Input::from(first).with(Player::Two, second)
    }
}

#[cfg(test)]
mod tests {
    use destructure_engine::input::Button;

    use super::*;

    fn ticks(keyboard: &mut Keyboard, count: usize) -> Vec<String> {
        (0..count)
            .map(|_| keyboard.next_tick(&Bindings::default()).of(Player::One).to_string())
            .collect()
    }

    #[test]
    fn two_taps_within_one_frame_are_two_presses() {
        let mut keyboard = Keyboard::default();
        keyboard.feed(Key::Right, true);
        for down in [true, false, true, false] {
            keyboard.feed(Key::X, down);
        }
        assert_eq!(ticks(&mut keyboard, 5), ["Right+A", "Right", "Right+A", "Right", "Right"]);
    }

    #[test]
    fn the_second_players_keys_do_nothing_in_a_game_for_one() {
        let mut keyboard = Keyboard::default();
        [Key::X, Key::J].into_iter().for_each(|key| keyboard.feed(key, true));
        let alone = keyboard.next_tick(&Bindings::default());
        assert_eq!(alone, Button::A.into());
        keyboard.is_shared = true;
        assert_eq!(
            keyboard.next_tick(&Bindings::default()),
            alone.with(Player::Two, Button::Left.into())
        );
    }
}
