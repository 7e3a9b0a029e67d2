//! What Foundry does not do: this has slots, logs, panics, is too large for the console, and has markup
//! for a title.

#![cfg_attr(target_os = "none", no_std, no_main)]

use destructure_engine::log;
use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};

#[derive(Clone, Default, State)]
struct Presses(u8);

impl SaveData for Presses {
    const GAME: &str = "Awkward";
    const VERSION: u16 = 1;
}

#[derive(State)]
struct Awkward {
    slots: Slots<Presses, 2>,
    ballast: [u32; 70_000],
}

impl Awkward {
    fn presses(&self) -> u8 {
        self.slots.get(1).map_or(0, |presses| presses.0)
    }
}

impl Game for Awkward {
    type Bodies = Bodies<1>;

    fn start(cx: &mut Context) -> Self {
        Self { slots: Slots::open(cx), ballast: [0; _] }
    }

    fn tick(&mut self, cx: &mut Context) {
        assert!(!cx.pad().held(Button::Select), "<b>Select</b> is broken");
        if cx.pad().pressed(Button::A) {
            self.slots.store(1, &Presses(self.presses() + 1)).unwrap();
            log!("{} × A", self.presses());
        }
        if cx.pad().pressed(Button::B) {
            self.slots.erase(1);
        }
    }

    /// A white square for each press of A.
    fn draw(&self, _: &World, canvas: &mut Canvas) {
        for press in 0..i32::from(self.presses()) {
            canvas.fill(Rect::new(Vec2::px(16 * press, 0), Vec2::px(8, 8)), Colour::WHITE);
        }
    }

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(&self.slots)
    }
}

destructure_engine::main!(Awkward);
