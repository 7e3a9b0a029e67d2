//! Checks the clock that every other probe relies on, against the length of a frame.

#![no_std]
#![no_main]

use destructure_engine::assets::Pack;
use destructure_gba::clock;
use destructure_probes::{cycles, probe, report};

probe!(measure);

fn measure(_: agb::Gba, _: Pack) {
    clock::wait_for_vblank();
    report("ten frames", cycles(|| (0..10).for_each(|_| clock::wait_for_vblank())));
    report("nothing", cycles(|| ()));
}
