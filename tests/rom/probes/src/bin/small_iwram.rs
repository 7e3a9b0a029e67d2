//! Foundry with all its overlays in the room of one.

#![no_std]
#![no_main]

#[allow(dead_code, reason = "each program is one of its games")]
#[path = "../plans.rs"]
mod plans;

destructure_engine::main!(plans::SmallIwram);
