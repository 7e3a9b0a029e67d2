//! The video hardware in software: modes 0 and 1, with their limits.

mod blend;
mod compositor;
mod layers;
mod memory;
mod mgba;
mod pixel;
mod scanline;
mod sprites;
#[cfg(test)]
mod tests;
mod windows;

pub use compositor::Display;
pub use memory::VideoMemory;
