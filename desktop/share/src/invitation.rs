//! The one word that lets a guest in: `ADDRESS:PORT-SECRET`.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use blake2::{Blake2s256, Digest};
use data_encoding::BASE32_DNSSEC as BASE32;

const SECRET_BYTES: usize = 16;

/// Where a host listens, and the secret that it asks for.
///
/// The secret carries a checksum. The address does not, so that it can be changed for a tunnel's.
#[derive(Clone, PartialEq, Eq)]
pub struct Invitation {
    machine: String,
    port: u16,
    secret: [u8; SECRET_BYTES],
}

impl Invitation {
    /// One with a new secret.
    pub(crate) fn new(address: SocketAddr) -> Result<Self> {
        let mut secret = [0; SECRET_BYTES];
        getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot make a secret: {error}"))?;
        Ok(Self { machine: address.ip().to_string(), port: address.port(), secret })
    }

    /// `ADDRESS:PORT`.
    pub fn address(&self) -> String {
        let Self { machine, port, .. } = self;
        if machine.contains(':') {
            format!("[{machine}]:{port}")
        } else {
            format!("{machine}:{port}")
        }
    }

    /// The channel's pre-shared key.
    pub(crate) fn key(&self) -> [u8; 32] {
        Blake2s256::digest(self.secret).into()
    }

    fn parse(text: &str) -> Option<Self> {
        // Chat programs and sentences put quotes and stops around it.
        let text = text.trim_matches(|it: char| !it.is_alphanumeric() && it != ':');
        let (address, code) = text.rsplit_once('-')?;
        let (machine, port) = address.rsplit_once(':')?;
        let code = BASE32.decode(code.as_bytes()).ok()?;
        let (secret, checksum) = code.split_first_chunk()?;
        let is_name = machine.chars().all(|it| it.is_ascii_alphanumeric() || ".:-_".contains(it));
        (is_name && *checksum == crc32fast::hash(secret).to_le_bytes()).then_some(Self {
            machine: machine.to_owned(),
            port: port.parse().ok()?,
            secret: *secret,
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let code = [&self.secret[..], &crc32fast::hash(&self.secret).to_le_bytes()].concat();
        // No brackets around an IPv6 address, as a shell would read them.
        write!(f, "{}:{}-{}", self.machine, self.port, BASE32.encode(&code))
    }
}

impl FromStr for Invitation {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).context(
            "the invitation is cut short or mistyped\n  \
             help: copy the whole word that `play --watch --share` printed: an address, a port, \
             a dash, and 32 letters and digits",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_back_however_it_was_pasted() {
        for address in ["192.168.1.20:7421", "[::1]:80"] {
            let invitation = Invitation::new(address.parse().unwrap()).unwrap();
            let word = invitation.to_string();
            assert!(word.chars().all(|it| it.is_ascii_alphanumeric() || ".:-".contains(it)));
            for pasted in [format!(" {word}\r\n"), format!("“{word}”."), word.to_uppercase()] {
                assert!(pasted.parse::<Invitation>().unwrap() == invitation, "{pasted}");
            }
            assert_eq!(invitation.address(), address);
        }
    }

    #[test]
    fn every_cut_and_every_wrong_letter_of_the_secret_is_noticed() {
        let word = Invitation::new("10.0.0.2:7421".parse().unwrap()).unwrap().to_string();
        for at in word.len() - 32..word.len() {
            let other = if &word[at..=at] == "a" { "b" } else { "a" };
            for bad in [word[..at].to_owned(), [&word[..at], other, &word[at + 1..]].concat()] {
                let error = bad.parse::<Invitation>().err().unwrap();
                assert!(error.to_string().contains("cut short or mistyped"));
            }
        }
    }
}
