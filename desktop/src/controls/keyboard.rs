//! Turns a window's key events into the console's buttons, tick by tick.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, Sender, channel};

use destructure_engine::input::Buttons;
use minifb::{InputCallback, Key, Window};

use super::bindings::Bindings;

/// A key, and whether it went down or up.
type Event = (Key, bool);

/// The keyboard. It reads events, because polling would lose a tap that is shorter than a frame.
pub struct Keyboard {
    incoming: Receiver<Event>,
    waiting: VecDeque<Event>,
    down: Vec<Key>,
    focused: bool,
}

struct Listener(Sender<Event>);

impl InputCallback for Listener {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: Key, down: bool) {
        // This fails only while the window is closing.
        self.0.send((key, down)).ok();
    }
}

impl Keyboard {
    pub(crate) fn listen_to(window: &mut Window) -> Self {
        let (sender, keyboard) = Self::new();
        window.set_input_callback(Box::new(Listener(sender)));
        keyboard
    }

    /// A keyboard with no window of its own, and where to send it key events.
    pub fn new() -> (Sender<Event>, Self) {
        let (sender, incoming) = channel();
        (sender, Self { incoming, waiting: VecDeque::new(), down: Vec::new(), focused: false })
    }

    /// Lets go of every key when the focus is lost: their releases will go to another window.
    pub fn set_focus(&mut self, focused: bool) {
        if std::mem::replace(&mut self.focused, focused) && !focused {
            self.waiting.extend(self.incoming.try_iter());
            self.waiting.clear();
            self.down.clear();
        }
    }

    /// Whether a key that is not a button has been pressed, once for each press.
    pub(crate) fn take_press(&mut self, key: Key) -> bool {
        self.waiting.extend(self.incoming.try_iter());
        let press = self.waiting.iter().position(|&event| event == (key, true));
        press.and_then(|at| self.waiting.remove(at)).is_some()
    }

    /// The buttons for one tick. A key changes at most once in it, so every tap is seen.
    pub fn next_tick(&mut self, bindings: &Bindings) -> Buttons {
        self.waiting.extend(self.incoming.try_iter());
        let mut changed = Vec::new();
        while let Some((key, down)) = self.waiting.pop_front_if(|(key, _)| !changed.contains(key)) {
            if self.down.contains(&key) != down {
                changed.push(key);
                self.down.retain(|&other| other != key);
                self.down.extend(down.then_some(key));
            }
        }
        bindings.of_keys(&self.down)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(keyboard: &mut Keyboard, count: usize) -> Vec<String> {
        (0..count).map(|_| keyboard.next_tick(&Bindings::default()).to_string()).collect()
    }

    #[test]
    fn two_taps_within_one_frame_are_two_presses() {
        let (events, mut keyboard) = Keyboard::new();
        events.send((Key::Right, true)).unwrap();
        for down in [true, false, true, false] {
            events.send((Key::X, down)).unwrap();
        }
        assert_eq!(ticks(&mut keyboard, 5), ["Right+A", "Right", "Right+A", "Right", "Right"]);
    }

    #[test]
    fn losing_the_focus_releases_every_key() {
        let (events, mut keyboard) = Keyboard::new();
        keyboard.set_focus(true);
        events.send((Key::Left, true)).unwrap();
        assert_eq!(ticks(&mut keyboard, 1), ["Left"]);
        keyboard.set_focus(false);
        assert_eq!(ticks(&mut keyboard, 1), ["-"]);
    }
}
