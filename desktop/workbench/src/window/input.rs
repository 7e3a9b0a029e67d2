//! From minifb's keys and mouse to egui's events and the game's buttons.

use std::sync::mpsc::{Receiver, Sender, channel};

use egui::{Event, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase};
use minifb::{InputCallback, Key, MouseButton, MouseMode, Window};

enum Typed {
    Key(Key, bool),
    Letter(char),
}

struct Listener(Sender<Typed>);

impl InputCallback for Listener {
    fn add_char(&mut self, letter: u32) {
        let letter = char::from_u32(letter).filter(|letter| !letter.is_control());
        letter.and_then(|letter| self.0.send(Typed::Letter(letter)).ok());
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        self.0.send(Typed::Key(key, down)).ok();
    }
}

/// Gathers what happens between two frames.
pub struct Input {
    pub events: Vec<Event>,
    /// Keys for the game, and whether each went down or up.
    pub game_keys: Vec<(Key, bool)>,
    /// Whether a text field has the keys.
    pub is_typing: bool,
    pub pointer: Pos2,
    pub is_pressed: bool,
    typed: Receiver<Typed>,
    modifiers: Modifiers,
}

impl Input {
    pub fn listen_to(window: &mut Window) -> Self {
        let (sender, typed) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self {
            events: Vec::new(),
            game_keys: Vec::new(),
            is_typing: false,
            pointer: Pos2::ZERO,
            is_pressed: false,
            typed,
            modifiers: Modifiers::NONE,
        }
    }

    /// Call it after each update of the window, which forgets the mouse's last state.
    pub fn gather(&mut self, window: &Window) {
        while let Ok(typed) = self.typed.try_recv() {
            match typed {
                Typed::Key(key, down) => self.key(key, down),
                Typed::Letter(letter) if self.is_typing => {
                    self.events.push(Event::Text(letter.into()))
                }
                Typed::Letter(_) => {}
            }
        }

        let pos = window.get_mouse_pos(MouseMode::Pass).map_or(self.pointer, Pos2::from);
        let (pressed, modifiers) = (window.get_mouse_down(MouseButton::Left), self.modifiers);
        if std::mem::replace(&mut self.pointer, pos) != pos {
            self.events.push(Event::PointerMoved(pos));
        }
        if std::mem::replace(&mut self.is_pressed, pressed) != pressed {
            let button = PointerButton::Primary;
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.events.extend(window.get_scroll_wheel().map(|delta| Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: delta.into(),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers,
        }));
    }

    /// The releases of the keys that are down will go to another window.
    pub fn lose_focus(&mut self) {
        self.modifiers = Modifiers::NONE;
        self.events.push(Event::ModifiersChanged(self.modifiers));
    }

    fn key(&mut self, key: Key, pressed: bool) {
        let before = self.modifiers;
        match key {
            Key::LeftShift | Key::RightShift => self.modifiers.shift = pressed,
            Key::LeftCtrl | Key::RightCtrl | Key::LeftSuper | Key::RightSuper => {
                self.modifiers.command = pressed;
            }
            _ => {}
        }
        let modifiers = self.modifiers;
        self.events.extend((modifiers != before).then_some(Event::ModifiersChanged(modifiers)));

        // Else the arrows and Space would also work whichever widget was used last.
        let for_game = !self.is_typing && !modifiers.command && !is_shortcut(key);
        if for_game || !pressed {
            self.game_keys.push((key, pressed));
        }
        if let Some(key) = translate(key).filter(|_| !for_game || !pressed) {
            self.events.push(Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            });
        }
    }
}

fn is_shortcut(key: Key) -> bool {
    (Key::F1..=Key::F12).contains(&key) || [Key::Escape, Key::PageUp, Key::PageDown].contains(&key)
}

/// The two libraries spell alike every key that matters here.
fn translate(key: Key) -> Option<egui::Key> {
    egui::Key::from_name(format!("{key:?}").trim_start_matches("NumPad"))
}
