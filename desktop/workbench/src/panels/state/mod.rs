//! The State tab: the game's own struct as a tree, and a plot of one of its fields.

mod plot;
mod rows;
mod tree;

pub use tree::StateView;
