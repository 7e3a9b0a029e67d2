//! Reads gamepads through gilrs, and gives each to a player.

use std::collections::BTreeMap;

use destructure_engine::input::{Button, Buttons, Input, Player};
use destructure_format::report;
use gilrs::{Axis, Button as PadButton, EventType, Gilrs, GilrsBuilder};

use super::bindings::Bindings;

/// The machine's gamepads, which may come and go while the game runs.
pub struct Gamepads {
    source: Option<Gilrs>,
    slots: PlayerSlots,
}

impl Gamepads {
    /// Starts to listen. If it cannot it says so, and the keyboard still works.
    pub fn open() -> Self {
        let source = GilrsBuilder::new().with_force_feedback(false).build();
        let source = source.inspect_err(|why| report!("warning: gamepads will not work: {why}"));
        Self { source: source.ok(), slots: PlayerSlots::default() }
    }

    /// One tick's input, with the keyboard's added.
    pub fn next_tick(&mut self, bindings: &Bindings, keyboard: Input) -> Input {
        while let Some(event) = self.source.as_mut().and_then(Gilrs::next_event) {
            let change = match event.event {
                EventType::ButtonPressed(button, _) => Change::Pressed(button),
                EventType::ButtonReleased(button, _) => Change::Released(button),
                EventType::AxisChanged(axis, value, _) => Change::Moved(axis, value),
                EventType::Disconnected => Change::Unplugged,
                _ => continue,
            };
            self.slots.apply(event.id.into(), change);
        }
        self.slots.next_tick(bindings, keyboard)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Pressed(PadButton),
    Released(PadButton),
    Moved(Axis, f32),
    Unplugged,
}

/// Which gamepad is which player's. A pad takes the first free slot when it is first used, so that
/// an idle joystick never becomes player one.
#[derive(Default)]
pub(super) struct PlayerSlots {
    pads: BTreeMap<usize, Pad>,
    assigned: [Option<usize>; 4],
}

#[derive(Default)]
struct Pad {
    down: Vec<PadButton>,
    /// Pressed since the last tick, even if they are up again.
    tapped: Vec<PadButton>,
    stick: Buttons,
}

impl PlayerSlots {
    pub fn apply(&mut self, id: usize, change: Change) {
        let pad = self.pads.entry(id).or_default();
        match change {
            Change::Pressed(button) => {
                pad.down.push(button);
                pad.tapped.push(button);
            }
            Change::Released(button) => pad.down.retain(|&other| other != button),
            Change::Moved(Axis::LeftStickX, value) => pad.tilt(Button::Left, Button::Right, value),
            Change::Moved(Axis::LeftStickY, value) => pad.tilt(Button::Down, Button::Up, value),
            Change::Moved(..) => {}
            Change::Unplugged => {
                *pad = Pad::default();
                self.assigned = self.assigned.map(|slot| slot.filter(|&other| other != id));
            }
        }
        let is_used = !pad.down.is_empty() || pad.stick != Buttons::NONE;
        if is_used
            && !self.assigned.contains(&Some(id))
            && let Some(slot) = self.assigned.iter_mut().find(|slot| slot.is_none())
        {
            *slot = Some(id);
        }
    }

    pub fn next_tick(&mut self, bindings: &Bindings, keyboard: Input) -> Input {
        let mut input = keyboard;
        for (player, slot) in Player::ALL.into_iter().zip(self.assigned) {
            let Some(pad) = slot.and_then(|id| self.pads.get(&id)) else { continue };
            let buttons = bindings.of_gamepad(&pad.down) | bindings.of_gamepad(&pad.tapped);
            input = input.with(player, input.of(player) | buttons | pad.stick);
        }
        self.pads.values_mut().for_each(|pad| pad.tapped.clear());
        input
    }
}

impl Pad {
    fn tilt(&mut self, negative: Button, positive: Button, value: f32) {
        for (button, value) in [(negative, -value), (positive, value)] {
            // Hysteresis, so that a stick at the threshold does not flutter.
            let threshold = if self.stick.has(button) { 0.4 } else { 0.5 };
            self.stick = if value > threshold {
                self.stick.with(button)
            } else {
                self.stick.without(button)
            };
        }
    }
}
