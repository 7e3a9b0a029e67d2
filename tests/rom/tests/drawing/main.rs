//! Sprites, particles and text: from art, through the asset compiler, to the pixels on a screen.

mod console;
mod harness;
mod limits;
mod lines;
mod loading;
mod pages;
mod particles;
mod rich;
mod sketchbook;
mod sprite_files;
mod sprites;
mod squish;
mod surfaces;
mod turning;
mod typefaces;
mod ui;
