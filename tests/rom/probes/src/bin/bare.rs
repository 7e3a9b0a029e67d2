//! A game that uses none of the optional parts.

#![no_std]
#![no_main]

#[allow(dead_code, reason = "each program is one of its games")]
#[path = "../plans.rs"]
mod plans;

destructure_engine::main!(plans::Bare);
