//! The video hardware in software: mode 0, with its limits.

mod blend;
mod compositor;
mod layers;
mod memory;
mod pixel;
mod sprites;
#[cfg(test)]
mod tests;

pub use compositor::Display;
pub use memory::VideoMemory;
