//! A game that only saves, in slots of a full 8 KB, for both platforms.
//!
//! A stores the next edition in the first slot, and B in the second. Select erases the first, and
//! Start stores the small save.

use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};

/// 8,192 bytes, as the derives write and copy them: plain bytes, and fields of several sizes.
#[derive(Clone, Debug, PartialEq, State)]
pub struct Volume {
    pub edition: u32,
    text: [u8; 4092],
    notes: [Note; 512],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, State)]
struct Note {
    page: u16,
    line: u8,
    is_read: bool,
    time: u32,
}

impl Default for Volume {
    fn default() -> Self {
        Self { edition: 0, text: [0; _], notes: [Note::default(); _] }
    }
}

impl SaveData for Volume {
    const GAME: &str = "Archive";
    const VERSION: u16 = 1;
}

#[derive(Debug, PartialEq, State)]
pub struct Bookmark(pub u32);

impl SaveData for Bookmark {
    const GAME: &str = "Archive";
    const VERSION: u16 = 1;
}

#[derive(State)]
pub struct Archive {
    volume: Volume,
    pub slots: Slots<Volume, 2>,
}

impl Archive {
    fn publish(&mut self, slot: usize) {
        let volume = &mut self.volume;
        volume.edition += 1;
        // Something in every share, so that a mixture of two editions cannot pass for either.
        volume.text.iter_mut().step_by(101).for_each(|it| *it = it.wrapping_add(1));
        volume.notes.iter_mut().step_by(17).for_each(|it| it.time += volume.edition);
        self.slots.store(slot, volume).unwrap();
    }
}

impl Game for Archive {
    type Bodies = Bodies<160>;

    fn start(cx: &mut Context<'_>) -> Self {
        let slots = Slots::<Volume, 2>::open(cx);
        let mut volume = slots.get(0).cloned().unwrap_or_default();
        volume.text.iter_mut().zip(0_u32..).for_each(|(it, at)| *it ^= (at * at / 7) as u8);
        Self { volume, slots }
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        for (slot, button) in [Button::A, Button::B].into_iter().enumerate() {
            if cx.pad().pressed(button) {
                self.publish(slot);
            }
        }
        if cx.pad().pressed(Button::Select) {
            self.slots.erase(0);
        }
        if cx.pad().pressed(Button::Start) {
            cx.save.store(&Bookmark(self.volume.edition)).unwrap();
        }
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(&self.slots)
    }
}
