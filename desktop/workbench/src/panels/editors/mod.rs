//! The editors. Each shows one document of the store, and keeps no copy of it.

mod animation;
mod effects;
mod form;
mod palettes;
mod tabs;
mod tuning;
mod values;

pub use tabs::{Editor, Editors};
