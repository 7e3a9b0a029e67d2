//! A whole game, which only saves in slots.

#![no_std]
#![no_main]

#[path = "../archive.rs"]
mod archive;

destructure_engine::main!(archive::Archive);
