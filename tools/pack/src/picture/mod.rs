//! A level's picture: from layers as an editor has them to layers as the hardware has them.

mod source;

pub use source::{Art, ArtFrame, Flip, Image, Layer, Picture, Placement};
