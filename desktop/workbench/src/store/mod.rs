//! The user's files as the editors change them.

mod documents;
mod merge;
pub mod png;
#[cfg(test)]
mod tests;
pub mod toml;

pub use documents::{Change, DocumentId, Store, Version};
pub use merge::{MERGER, merge};
