//! A game for four.

#![no_std]
#![no_main]

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../party.rs"]
mod party;

destructure_engine::main!(party::Party);
