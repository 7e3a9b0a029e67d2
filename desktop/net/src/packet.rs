//! What a host and a guest say to each other, and how it is laid out in a datagram.
//!
//! Any packet may be lost, late or doubled. So each says how things stand, and is sent again until
//! its answer comes.

use std::fmt;
use std::time::Duration;

use destructure_engine::input::Player;
use serde::{Deserialize, Serialize};

use crate::identity::{Identity, Refusal};
use crate::row::{Row, Seat, Seats};

/// The largest datagram. No route has to split it.
pub const LARGEST: usize = 1200;
/// The bytes of the save that one packet holds.
pub const PIECE: usize = 1024;
/// The most pieces that a save has.
pub const PIECES: usize = 32;
/// The most that a state has. The console's memory holds fewer.
pub const STATE_PIECES: u16 = 1024;
/// The confirmed ticks that one packet holds.
pub const ENTRIES: usize = 50;

/// How often the host and a guest tell each other how far they are.
pub const REPORT_INTERVAL: Duration = Duration::from_millis(30);
/// One who is silent for this long has gone.
pub const TIMEOUT: Duration = Duration::from_secs(5);
/// How long a goodbye waits for its answer.
pub const GOODBYE_TIMEOUT: Duration = Duration::from_secs(1);

const MAGIC: [u8; 4] = *b"DSNP";
/// A greeting is padded to the size of any answer, so that a forged sender gains nothing by it.
const HELLO_BYTES: usize = 700;

/// A random number that tells one guest's packets from all others.
pub type Token = u64;

/// The first two must keep their places and their layout, so that any two releases can tell why they
/// cannot play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packet {
    /// A guest asks for a seat, under a token of its own. A scripted one says how long its script is.
    Hello {
        identity: Identity,
        script: Option<u32>,
    },
    Refused(Refusal),
    /// The host gives the token for all that follows, and the size of its save.
    Welcome {
        token: Token,
        pieces: u8,
    },
    /// A guest asks for a piece of the save.
    Fetch(u8),
    Piece(u8, Vec<u8>),
    /// A guest has the whole save.
    Ready,
    /// The answer to that, until the game begins.
    Lobby {
        seated: Seats,
        seat: Seat,
    },
    Report(Report),
    /// A guest has run this many confirmed ticks, and has found the host's checksums.
    Checked(u32),
    Letter(Letter),
    /// The sender leaves.
    Goodbye(Option<Desync>),
    /// The answer to that.
    Farewell,
    /// A guest whose checksum differs asks for a piece of the host's state after that tick.
    FetchState {
        tick: u32,
        piece: u16,
    },
    StatePiece {
        piece: u16,
        of: u16,
        bytes: Vec<u8>,
    },
}

/// How the game stands, from the host to a guest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub seat: Seat,
    /// The longest of the scripts.
    pub script: Option<u32>,
    pub plan: Plan,
    /// How many ticks come before `entries`.
    pub after: u32,
    pub entries: Vec<Entry>,
}

/// Who plays from which tick on. There is a new one whenever somebody leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub number: u8,
    /// How many ticks were confirmed under earlier plans.
    pub after: u32,
    pub seats: Seats,
}

/// A tick that the host has confirmed, and the checksum that it had after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub row: Row,
    pub checksum: u32,
}

/// A message from one player's ggrs to another's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Letter {
    /// The number of its plan.
    pub plan: u8,
    pub from: Seat,
    pub to: Seat,
    pub message: Vec<u8>,
}

/// Two machines have run the same input, and have reached different states.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Desync {
    pub(crate) tick: u32,
    pub(crate) guest: Seat,
    /// The first field that differs, in the guest's words.
    pub(crate) field: Option<String>,
}

impl Desync {
    /// The first tick after which they differ.
    pub const fn tick(&self) -> u32 {
        self.tick
    }

    /// The player whose game differs from the host's.
    pub const fn guest(&self) -> Player {
        self.guest.player()
    }
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tick, number) = (self.tick, self.guest().number());
        write!(f, "desync at tick {tick}: player {number}'s game differs from the host's")?;
        // They may have come from another machine, and go to a terminal.
        let field = self.field.as_ref().map(|it| it.replace(char::is_control, " "));
        field.map_or(Ok(()), |field| write!(f, "\n  {field}"))
    }
}

impl std::error::Error for Desync {}

impl Packet {
    /// The datagram: four fixed bytes, a CRC of the rest, the token and the packet.
    pub fn seal(&self, token: Token) -> Vec<u8> {
        let mut body = postcard::to_allocvec(&(token, self)).unwrap_or_default();
        if matches!(self, Self::Hello { .. }) {
            body.resize(body.len().max(HELLO_BYTES), 0);
        }
        seal(&body)
    }

    /// What a datagram holds, unless it is junk or damaged.
    pub fn open(datagram: &[u8]) -> Option<(Token, Self)> {
        let (crc, body) = datagram.strip_prefix(&MAGIC)?.split_first_chunk()?;
        if datagram.len() > LARGEST || u32::from_le_bytes(*crc) != crc32fast::hash(body) {
            return None;
        }
        let (token, packet) = postcard::from_bytes(body).ok()?;
        let is_short = matches!(packet, Self::Hello { .. }) && body.len() < HELLO_BYTES;
        (!is_short).then_some((token, packet))
    }
}

pub fn seal(body: &[u8]) -> Vec<u8> {
    [&MAGIC, &crc32fast::hash(body).to_le_bytes(), body].concat()
}

pub fn new_token() -> Token {
    use std::hash::{BuildHasher, RandomState};
    // Its keys come from the system's source of randomness.
    RandomState::new().hash_one(())
}
