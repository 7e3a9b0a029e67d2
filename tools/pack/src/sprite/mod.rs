//! Sprites: from frames of any size to the hardware's pieces and palettes.

mod source;

pub use source::{Animation, Sheet};
