//! Keeps a guest's folder and the host's the same. Messages go in and come out: there is no socket here.
//!
//! The host lists its files, hands them out, and replaces one only if it still holds what the guest
//! expects. The guest does the thinking: it compares each file with the host's and with what the two
//! last agreed on. So a message can be lost with its connection at any moment, and nothing else is.

// Imports run one way: message, record → source, replica.
mod message;
mod record;
mod replica;
mod source;

#[cfg(test)]
pub use message::{Answer, Request};
pub use message::{FromHost, decode, encode};
pub use record::Record;
pub use replica::{Merged, Merger, Replica};
pub use source::{Listed, Source};
