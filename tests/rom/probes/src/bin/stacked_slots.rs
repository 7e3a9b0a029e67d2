//! A game whose slot's data would be copied by way of the stack, which `rom` must refuse.

#![no_std]
#![no_main]

use destructure_engine::prelude::*;
use destructure_engine::save::{AnySlots, Slots};

#[derive(Clone, Default, State)]
struct Quest {
    stage: u8,
    rooms: List<u16, 7000>,
}

impl SaveData for Quest {
    const GAME: &str = "Caves";
    const VERSION: u16 = 1;
}

#[derive(State)]
struct Caves(Quest, Slots<Quest, 1>);

impl Game for Caves {
    type Bodies = Bodies<160>;

    fn start(cx: &mut Context<'_>) -> Self {
        let slots = Slots::open(cx);
        Self(slots.get(0).cloned().unwrap_or_default(), slots)
    }

    fn tick(&mut self, _: &mut Context<'_>) {
        self.0.rooms.push(7).ok();
        self.1.store(0, &self.0).ok();
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}

    fn save_slots(&self) -> Option<&dyn AnySlots> {
        Some(&self.1)
    }
}

destructure_engine::main!(Caves);
