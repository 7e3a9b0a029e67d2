//! A game that `destructure rom` has every reason to refuse. It is never run.

#![no_std]
#![no_main]

use core::hint::black_box;

use destructure_engine::memory::{MemoryPlan, kernel};
use destructure_engine::prelude::*;

#[derive(State)]
struct Refused([u32; 48 * 1024]);

#[inline(never)]
fn in_rom(number: u32) -> u32 {
    black_box(number)
}

#[kernel(draw)]
fn of_draw(number: u32) -> u32 {
    black_box([1, 2])[number as usize]
}

#[kernel(tick)]
fn calls_rom(number: u32) -> u32 {
    in_rom(number) + 1
}

#[kernel(tick)]
fn calls_draw(number: u32) -> u32 {
    of_draw(number) + 1
}

#[kernel(tick)]
fn calls_pointer(function: fn(u32) -> u32) -> u32 {
    function(0) + 1
}

#[kernel(tick)]
fn panics(number: u32) -> u32 {
    black_box([3, 4])[number as usize]
}

#[kernel(tick)]
fn divides(number: u64) -> u32 {
    (u64::MAX / (number | 1)) as u32
}

impl Game for Refused {
    type Bodies = Bodies<256>;
    const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(20 * 1024);

    fn start(_: &mut Context<'_>) -> Self {
        let copy = black_box([1; _]);
        Self(copy)
    }

    fn tick(&mut self, cx: &mut Context<'_>) {
        let ticks = cx.ticks();
        self.0[0] = calls_rom(ticks) + calls_draw(ticks) + calls_pointer(black_box(in_rom));
        self.0[1] = divides(ticks.into()) + panics(ticks);
    }

    fn draw(&self, _: &World<'_>, _: &mut Canvas<'_>) {}
}

destructure_engine::main!(Refused);
