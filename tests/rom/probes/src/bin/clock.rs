//! Checks the clock that every other probe relies on, against the length of a frame.

#![no_std]
#![no_main]

use core::hint::black_box;

use agb::interrupt::{Interrupt, add_interrupt_handler};
use destructure_engine::assets::Pack;
use destructure_engine::memory::kernel;
use destructure_engine::runtime::FRAME_CYCLES;
use destructure_gba::clock;
use destructure_probes::{cycles, probe, report};

probe!(measure);

fn measure(_: agb::Gba, _: Pack) {
    clock::wait_for_vblank();
    report("ten frames", cycles(|| (0..10).for_each(|_| clock::wait_for_vblank())));
    report("nothing", cycles(|| ()));
    report("waits that missed the vblank", wait_from_every_distance());
}

/// Waits for the vblank from just before it, while a timer interrupts as the mixer's does.
#[expect(unsafe_code, reason = "agb has no safe way to an interrupt, nor any to timer 0")]
fn wait_from_every_distance() -> u32 {
    /// Enabled, with its interrupt, every 3,000 times 64 cycles.
    const TIMER: u32 = 0xC1 << 16 | (0x1_0000 - 3000);
    // SAFETY: the handler does not allocate, and no mixer has the timer.
    let _handler = unsafe {
        (0x0400_0100 as *mut u32).write_volatile(TIMER);
        add_interrupt_handler(Interrupt::Timer0, |_| {})
    };
    let misses = |&lead: &u32| {
        clock::wait_for_vblank();
        let start = clock::now();
        while clock::since(start) < FRAME_CYCLES - lead / 3 {}
        spin(lead % 17);
        clock::wait_for_vblank();
        (clock::since(start) + 2000) % FRAME_CYCLES > 14_000
    };
    (0..6000).filter(misses).count() as u32
}

/// Takes an odd number of cycles a turn, which no loop in ROM does.
#[kernel(tick)]
fn spin(mut turns: u32) {
    while turns > 0 {
        turns = black_box(turns) - 1;
    }
}
