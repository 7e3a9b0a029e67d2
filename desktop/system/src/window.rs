//! A window that behaves alike on every system, which minifb's does not quite.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, MouseButton, MouseMode, ScaleMode, WindowOptions};

use crate::os;

/// Something that the user has done. Keys are events, as polling would lose a short tap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key went down, is repeating, or went up.
    Key(Key, bool),
    /// A letter was typed.
    Letter(char),
    /// The wheel turned this many notches, across and along.
    Wheel(f32, f32),
}

/// A resizable window that shows a buffer of pixels.
pub struct Window {
    window: minifb::Window,
    incoming: Receiver<Event>,
    is_closed_by_keys: Rc<Cell<bool>>,
    keys: Keys,
    events: Vec<Event>,
}

impl Window {
    /// Opens it. The error is the system's reason, and the caller adds a remedy.
    pub fn open(title: &str, (width, height): (usize, usize)) -> Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = minifb::Window::new(title, width, height, options)
            .map_err(|error| anyhow!("there is no display to open a window on ({error:?})"))?;
        // minifb's own limiter drifts.
        window.set_target_fps(0);
        let (sender, incoming) = channel();
        let is_closed_by_keys = Rc::default();
        window.set_input_callback(Box::new(Listener {
            sender,
            closes: Rc::clone(&is_closed_by_keys),
        }));
        os::use_programs_icon(&window);
        Ok(Self { window, incoming, is_closed_by_keys, keys: Keys::default(), events: Vec::new() })
    }

    /// Another of the same size and place. A closed window cannot refuse, so this is how it stays.
    pub fn reopen(&mut self, title: &str) -> Result<()> {
        let (x, y) = self.window.get_position();
        *self = Self::open(title, self.size())?;
        self.window.set_position(x, y);
        Ok(())
    }

    /// Changes what its title bar says.
    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    /// False once the user has closed it.
    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.is_closed_by_keys.get()
    }

    /// In pixels, and never zero, even when it is minimised.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    /// Where the mouse is, which may be outside.
    pub fn pointer(&self) -> Option<(f32, f32)> {
        self.window.get_mouse_pos(MouseMode::Pass)
    }

    /// Whether its left button is down.
    pub fn is_pressed(&self) -> bool {
        self.window.get_mouse_down(MouseButton::Left)
    }

    /// Shows a buffer of this size, and polls.
    pub fn show(&mut self, pixels: &[u32], (width, height): (usize, usize)) -> Result<()> {
        self.window.update_with_buffer(pixels, width, height)?;
        self.gather();
        Ok(())
    }

    /// Asks the system what has happened.
    pub fn poll(&mut self) {
        self.window.update();
        self.gather();
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn gather(&mut self) {
        self.events.extend(self.incoming.try_iter().filter(|&event| self.keys.admit(event)));
        let notches = |(x, y)| Event::Wheel(x / os::WHEEL_NOTCH, y / os::WHEEL_NOTCH);
        self.events.extend(self.window.get_scroll_wheel().map(notches));
        self.events.extend(self.keys.set_focus(os::has_focus(&mut self.window)));
    }
}

struct Listener {
    sender: Sender<Event>,
    closes: Rc<Cell<bool>>,
}

impl InputCallback for Listener {
    fn add_char(&mut self, letter: u32) {
        let letter = char::from_u32(letter).filter(|letter| !letter.is_control());
        letter.and_then(|letter| self.sender.send(Event::Letter(letter)).ok());
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        if down && os::closes_window(key) {
            return self.closes.set(true);
        }
        // This fails only while the window is closing.
        self.sender.send(Event::Key(key, down)).ok();
    }
}

/// Which keys are down.
#[derive(Default)]
struct Keys {
    down: Vec<Key>,
    has_focus: bool,
}

impl Keys {
    /// Notes an event, and says whether it is one to pass on.
    fn admit(&mut self, event: Event) -> bool {
        let Event::Key(key, down) = event else { return true };
        let was_down = self.down.contains(&key);
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        // On macOS, it reports all eight modifiers whenever one of them changes.
        down || was_down
    }

    /// When the focus goes, gives a release for each key, as the real one will go to another window.
    fn set_focus(&mut self, has_focus: bool) -> impl Iterator<Item = Event> {
        let is_lost = std::mem::replace(&mut self.has_focus, has_focus) && !has_focus;
        self.down.extract_if(.., move |_| is_lost).map(|key| Event::Key(key, false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admitted(keys: &mut Keys, events: &[(Key, bool)]) -> Vec<(Key, bool)> {
        events.iter().copied().filter(|&(key, down)| keys.admit(Event::Key(key, down))).collect()
    }

    #[test]
    fn a_release_of_a_key_that_is_up_is_dropped() {
        let as_on_macos =
            [(Key::LeftCtrl, false), (Key::LeftSuper, true), (Key::RightSuper, false)];
        assert_eq!(admitted(&mut Keys::default(), &as_on_macos), [(Key::LeftSuper, true)]);
    }

    #[test]
    fn losing_the_focus_releases_every_key() {
        let mut keys = Keys::default();
        admitted(&mut keys, &[(Key::Left, true)]);
        assert_eq!(keys.set_focus(true).count(), 0);
        assert_eq!(Vec::from_iter(keys.set_focus(false)), [Event::Key(Key::Left, false)]);
        assert_eq!(admitted(&mut keys, &[(Key::Left, false)]), []);
    }
}
