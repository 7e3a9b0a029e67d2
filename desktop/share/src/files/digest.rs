//! Stands for a file's content.

use std::fmt;
use std::num::ParseIntError;

use blake2::{Blake2s256, Digest as _};
use serde::{Deserialize, Serialize};

/// The first 128 bits of a BLAKE2s hash, stored in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u128);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        let hash = Blake2s256::digest(bytes);
        Self(u128::from_be_bytes(std::array::from_fn(|at| hash[at])))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:032x}", self.0))
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = ParseIntError;

    fn try_from(text: String) -> Result<Self, ParseIntError> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}
