//! What the probes share. A probe is a small ROM that prints readings, and then `done`.

#![no_std]
#![cfg(target_os = "none")]

extern crate alloc;

use alloc::boxed::Box;
use core::fmt::Display;
use core::hint::black_box;

use destructure_engine::assets::Pack;
use destructure_engine::platform::{Overlay, Renderer};
use destructure_gba::{clock, memory};

/// Makes `fn(agb::Gba, Pack)` a probe's program.
#[macro_export]
macro_rules! probe {
    ($measure:path) => {
        destructure_gba::memory_plan!(destructure_engine::memory::MemoryPlan::DEFAULT);

        #[agb::entry]
        fn main(gba: agb::Gba) -> ! {
            $crate::run(gba, $measure)
        }
    };
}

/// What [`probe!`] calls.
pub fn run(gba: agb::Gba, measure: fn(agb::Gba, Pack)) -> ! {
    Overlay::ALL.into_iter().for_each(Overlay::load);
    clock::start();
    measure(gba, destructure_gba::cartridge::pack());
    agb::println!("done");
    loop {
        clock::wait_for_vblank();
    }
}

/// Makes a value that is too large for the stack, and then the renderer.
pub fn beside_renderer<T>(make: impl FnOnce() -> T) -> (&'static mut T, &'static mut Renderer) {
    memory::start_then_make_renderer(|| Box::leak(Box::write(Box::new_uninit(), make())))
}

/// The cycles that some work takes, less those of reading the clock.
#[inline(always)]
pub fn cycles<T>(work: impl FnOnce() -> T) -> u32 {
    timed(work).saturating_sub(timed(|| ()))
}

#[inline(never)]
fn timed<T>(work: impl FnOnce() -> T) -> u32 {
    let start = clock::now();
    black_box(black_box(work)());
    clock::since(start)
}

/// The cycles of a fixed loop that lasts a little over a frame. From the start of a vblank, it shows
/// what a picture's DMA and one interrupt take from the CPU.
#[inline(never)]
pub fn spin_through_a_picture() -> u32 {
    let spun = cycles(|| (0..SPINS).for_each(|turn| _ = black_box(turn)));
    assert!((280_896..345_000).contains(&spun), "the loop took {spun} cycles");
    spun
}

const SPINS: u32 = 20_000;

/// Prints a reading.
pub fn report(name: impl Display, value: u32) {
    agb::println!("{name}\t{value}");
}

/// Prints the mean of the cycles that `tick` gives, once a frame, and then the worst.
pub fn report_ticks(name: impl Display, ticks: u32, mut tick: impl FnMut(u32) -> u32) {
    let (mut total, mut most) = (0, 0_u32);
    for number in 0..ticks {
        clock::wait_for_vblank();
        let taken = tick(number);
        (total, most) = (total + taken, taken.max(most));
    }
    report(&name, total / ticks);
    report(format_args!("{name}, worst"), most);
}

/// Has what is on the screen kept under a name.
pub fn screenshot(name: impl Display) {
    // The screen must be drawn whole before the request, and stay until it has been seen.
    (0..2).for_each(|_| clock::wait_for_vblank());
    agb::println!("screenshot: {name}");
    clock::wait_for_vblank();
}
