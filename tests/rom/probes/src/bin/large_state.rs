//! Foundry with 96 KB of state.

#![no_std]
#![no_main]

#[allow(dead_code, reason = "each program is one of its games")]
#[path = "../plans.rs"]
mod plans;

destructure_engine::main!(plans::LargeState);
