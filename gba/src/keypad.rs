//! The console's buttons, and the four of them that reset it.

use destructure_engine::input::{Button, Buttons};
use gba::keys::KeyInput;

const RESET: u16 = Buttons::NONE
    .with(Button::A)
    .with(Button::B)
    .with(Button::Start)
    .with(Button::Select)
    .to_bits();

pub struct Keypad {
    /// Those that are still down from a reset, or from a lobby. They count again once they have been let go.
    ignored: u16,
}

impl Keypad {
    /// Call it as early as may be, while the buttons of a reset are all still down.
    pub fn take() -> Self {
        Self { ignored: if held() & RESET == RESET { RESET } else { 0 } }
    }

    /// Takes no notice of the buttons that are down now, until they have been let go.
    pub fn ignore_held(&mut self) {
        self.ignored = held();
    }

    /// The buttons that are down, or `None` if they ask for a reset.
    #[inline]
    pub fn read(&mut self) -> Option<Buttons> {
        let held = held();
        self.ignored &= held;
        let pressed = held & !self.ignored;
        (pressed & RESET != RESET).then_some(Buttons::from_bits(pressed))
    }
}

fn held() -> u16 {
    const KEYINPUT: *const KeyInput = 0x0400_0130 as _;
    // SAFETY: reading the keys has no effect.
    !unsafe { KEYINPUT.read_volatile() }.to_u16()
}
