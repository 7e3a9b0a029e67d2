//! Encrypted records on a TCP stream, by the Noise protocol.
//!
//! The handshake needs the invitation's key on both sides, and makes new keys for each connection. So
//! an invitation that leaks later does not open what was sent before.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use snow::{Builder, HandshakeState, StatelessTransportState};

const PATTERN: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
/// Both sides must have the same. Only the handshake may never change.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// A side that has sent nothing for this long is gone.
pub const SILENCE: Duration = Duration::from_secs(6);

/// Noise's limit on a record.
const RECORD_BYTES: usize = u16::MAX as usize;
const HANDSHAKE_BYTES: usize = 256;
const TAG_BYTES: usize = 16;

pub struct Channel {
    pub sender: Half,
    pub receiver: Half,
    /// The other side's.
    pub version: String,
}

/// One direction of a channel.
pub struct Half {
    pub stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    nonce: u64,
}

impl Channel {
    /// The guest's side of the handshake.
    pub fn initiate(stream: Arc<TcpStream>, key: &[u8; 32], version: &str) -> io::Result<Self> {
        let mut noise = prepare(&stream, key)?.build_initiator().map_err(invalid)?;
        write_handshake(&stream, &mut noise, version)?;
        let version = read_handshake(&stream, &mut noise)?;
        Self::new(stream, noise, version)
    }

    /// The host's side. A recorded handshake gets this far, so only a first record proves the key.
    pub fn respond(stream: Arc<TcpStream>, key: &[u8; 32]) -> io::Result<Self> {
        let mut noise = prepare(&stream, key)?.build_responder().map_err(invalid)?;
        let version = read_handshake(&stream, &mut noise)?;
        write_handshake(&stream, &mut noise, VERSION)?;
        Self::new(stream, noise, version)
    }

    fn new(stream: Arc<TcpStream>, noise: HandshakeState, version: String) -> io::Result<Self> {
        let cipher = Arc::new(noise.into_stateless_transport_mode().map_err(invalid)?);
        let half = || Half { stream: stream.clone(), cipher: cipher.clone(), nonce: 0 };
        Ok(Self { sender: half(), receiver: half(), version })
    }
}

impl Half {
    pub fn send(&mut self, plain: &[u8]) -> io::Result<()> {
        let mut record = vec![0; plain.len() + TAG_BYTES];
        self.cipher.write_message(self.nonce, plain, &mut record).map_err(invalid)?;
        self.nonce += 1;
        write_record(&self.stream, &record)
    }

    pub fn receive(&mut self) -> io::Result<Vec<u8>> {
        let record = read_record(&self.stream, RECORD_BYTES)?;
        let mut plain = vec![0; record.len()];
        let length = self.cipher.read_message(self.nonce, &record, &mut plain).map_err(invalid)?;
        self.nonce += 1;
        plain.truncate(length);
        Ok(plain)
    }
}

fn prepare<'a>(stream: &TcpStream, key: &'a [u8; 32]) -> io::Result<Builder<'a>> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(SILENCE))?;
    let builder = Builder::new(PATTERN.parse().map_err(invalid)?);
    builder.prologue(b"destructure share").and_then(|it| it.psk(0, key)).map_err(invalid)
}

fn write_handshake(stream: &TcpStream, noise: &mut HandshakeState, text: &str) -> io::Result<()> {
    let mut record = [0; HANDSHAKE_BYTES];
    let length = noise.write_message(text.as_bytes(), &mut record).map_err(invalid)?;
    write_record(stream, &record[..length])
}

fn read_handshake(stream: &TcpStream, noise: &mut HandshakeState) -> io::Result<String> {
    let (record, mut text) = (read_record(stream, HANDSHAKE_BYTES)?, [0; HANDSHAKE_BYTES]);
    let length = noise.read_message(&record, &mut text).map_err(invalid)?;
    Ok(text[..length].escape_ascii().to_string())
}

fn write_record(mut stream: &TcpStream, record: &[u8]) -> io::Result<()> {
    let length = u16::try_from(record.len()).map_err(invalid)?;
    stream.write_all(&[&length.to_le_bytes(), record].concat())
}

fn read_record(mut stream: &TcpStream, most: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 2];
    stream.read_exact(&mut length)?;
    let length = usize::from(u16::from_le_bytes(length));
    if length > most {
        return Err(invalid("a record is too long"));
    }
    let mut record = vec![0; length];
    stream.read_exact(&mut record).map(|()| record)
}

/// The error for bytes that break the protocol.
pub fn invalid(why: impl ToString) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, why.to_string())
}
