//! The user's files as the editors change them.

mod documents;
pub mod png;
#[cfg(test)]
mod tests;
pub mod toml;

pub use documents::{DocumentId, Store, Version};
