//! What the two sides say about files.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{AssetPath, Digest, Entry, Kinds};

/// What a guest asks about a file. Each gets one [`Answer`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Fetch,
    /// Writes the file or removes it, if it still holds what is expected.
    Replace {
        expected: Option<Digest>,
        #[serde(with = "serde_bytes")]
        new: Option<Vec<u8>>,
    },
    /// Keeps the guest's version of a file that both have changed.
    BackUp(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Content(#[serde(with = "serde_bytes")] Vec<u8>),
    Done,
    /// The file has changed meanwhile.
    Outdated,
    Refused(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum FromHost {
    /// How the host's files differ from what it last said on this connection. `None` is a removal.
    Changes(Kinds, Vec<(AssetPath, Option<Entry>)>),
    Answer(AssetPath, Answer),
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("every message has a known length")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
