//! Sprites, particles and text: from art, through the asset compiler, to the pixels on a screen.

mod console;
mod harness;
mod limits;
mod loading;
mod particles;
mod sprites;
mod squish;
mod ui;
