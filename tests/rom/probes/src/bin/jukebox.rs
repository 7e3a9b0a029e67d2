//! A whole game, which only makes sound and saves.

#![no_std]
#![no_main]

#[path = "../jukebox.rs"]
mod jukebox;

destructure_engine::main!(jukebox::Jukebox);
