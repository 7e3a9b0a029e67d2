//! A game's state as a tree of named values, which a tool can work on without knowing its types.

// Imports run one way: path → tree → describe, rebuild, compare.
mod compare;
mod describe;
mod path;
mod rebuild;
#[cfg(test)]
mod tests;
mod tree;

pub use compare::{Difference, explain};
pub use path::{Path, Step};
pub use tree::{Fields, Value};
