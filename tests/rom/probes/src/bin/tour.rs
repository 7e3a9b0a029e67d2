//! The scripted tour, in a frame as busy as a real game's can be.

#![no_std]
#![no_main]

#[path = "../tour.rs"]
mod tour;

use destructure_engine::prelude::*;
use destructure_gba::clock;

use tour::Tour;

/// Stands for the most that physics and sound may take.
const OTHER_WORK: u32 = 100_000 + 27_000;

#[derive(State)]
struct Busy(Tour);

impl Game for Busy {
    type Bodies = <Tour as Game>::Bodies;

    fn start(cx: &mut Context<'_>) -> Self {
        Self(Tour::start(cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let start = clock::now();
        self.0.tick(cx);
        while clock::since(start) < OTHER_WORK {}
    }

    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.0.draw(world, canvas);
    }
}

destructure_engine::main!(Busy);
