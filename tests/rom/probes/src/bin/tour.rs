//! The scripted tour, with as many cycles of each tick taken by other work as its pack says.

#![no_std]
#![no_main]

#[path = "../tour.rs"]
mod tour;

use destructure_engine::assets::DataId;
use destructure_engine::prelude::*;
use destructure_engine::state::Reader;
use destructure_gba::clock;

use tour::Tour;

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
        let other_work =
            cx.assets.record(const { DataId::named("other work") }).unwrap_or_default();
        let other_work = Reader::new(other_work).read().unwrap_or(0);
        while clock::since(start) < other_work {}
    }

    fn draw(&self, world: &World<'_>, canvas: &mut Canvas<'_>) {
        self.0.draw(world, canvas);
    }
}

destructure_engine::main!(Busy);
