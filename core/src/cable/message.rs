//! What a word on the cable means.

use crate::input::{Buttons, Player, Players};
use crate::state::State;

/// How many transfers the host starts in a frame of the lobby or of play.
pub const WORDS_PER_FRAME: usize = 4;

/// What a console sends until it has something newer, first word first.
pub type Words = [u16; WORDS_PER_FRAME];

/// What one console has received in a transfer.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Transfer {
    /// Its own place on the cable.
    pub own: Player,
    /// The word from each place, its own too. An empty place gives `0xFFFF`.
    pub words: [u16; 4],
}

/// The consoles that play together. The first is the host, and drives the cable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct Group {
    /// This one.
    pub own: Player,
    /// All of them.
    pub players: Players,
}

impl Group {
    /// Whether this one is the host.
    pub const fn is_host(self) -> bool {
        matches!(self.own, Player::One)
    }

    #[inline]
    pub(super) const fn others(self) -> Players {
        self.players.without(self.own)
    }
}

/// A tick's number is sent modulo this.
pub const TICKS: usize = 16;
/// A save byte's is.
pub const SAVE_BYTES: usize = 32;
/// A count of them is.
pub const COUNTS: usize = 0x1000;

/// A word. Numbers that are too large for their bits wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    /// Also what an empty place, or a console that is doing something else, sends.
    Nothing,
    /// `0001 iiii bbbbbbbb`: a byte of the sender's identity.
    Hello { index: usize, byte: u8 },
    /// `0010 0001 nnnn pppp`: the host's players, and their complement.
    Start(Players),
    /// `0010 0010 0000 tttt`: the sender is waiting for somebody's buttons for a tick.
    Missing { tick: usize },
    /// `0010 0011 0000 tttt`: in place of its buttons, the sender leaves.
    Leave { tick: usize },
    /// `0010 0100 01011010`: the sender has found that the games differ.
    Desync,
    /// `0011 cccccccccccc`: how many bytes of the save the sender has.
    Received { count: usize },
    /// `01 tttt bbbbbbbbbb`: the sender's buttons for a tick.
    Buttons { tick: usize, buttons: Buttons },
    /// `10 tttt ssssssssss`: ten bits of the sender's rolling checksum at a tick.
    Check { tick: usize, sum: u16 },
    /// `110 nnnnn bbbbbbbb`: a byte of the host's save.
    SaveByte { number: usize, byte: u8 },
}

impl Message {
    #[inline(always)]
    pub fn encode(self) -> u16 {
        let word = match self {
            Self::Nothing => 0,
            Self::Hello { index, byte } => 0x1000 | (index % 16) << 8 | usize::from(byte),
            Self::Start(players) => {
                let bits = players.iter().map(|player| 1 << player.index()).sum::<usize>();
                0x2100 | (bits ^ 0xF) << 4 | bits
            }
            Self::Missing { tick } => 0x2200 | (tick % TICKS),
            Self::Leave { tick } => 0x2300 | (tick % TICKS),
            Self::Desync => 0x245A,
            Self::Received { count } => 0x3000 | (count % COUNTS),
            Self::Buttons { tick, buttons } => {
                0x4000 | (tick % TICKS) << 10 | usize::from(buttons.to_bits())
            }
            Self::Check { tick, sum } => 0x8000 | (tick % TICKS) << 10 | usize::from(sum & 0x3FF),
            Self::SaveByte { number, byte } => {
                0xC000 | (number % SAVE_BYTES) << 8 | usize::from(byte)
            }
        };
        word as u16
    }

    /// The commonest come first.
    #[inline(always)]
    pub fn decode(word: u16) -> Self {
        let bits = usize::from(word);
        let (tick, byte) = ((bits >> 10) % TICKS, word as u8);
        match word >> 14 {
            1 => return Self::Buttons { tick, buttons: Buttons::from_bits(word) },
            2 => return Self::Check { tick, sum: word & 0x3FF },
            _ => {}
        }
        match word {
            0x1000..0x2000 => Self::Hello { index: (bits >> 8) % 16, byte },
            0x2100..0x2200 if byte >> 4 == !byte & 0xF => Self::Start(
                Player::ALL.into_iter().filter(|it| byte >> it.index() & 1 != 0).collect(),
            ),
            0x2200..0x2210 => Self::Missing { tick: bits % TICKS },
            0x2300..0x2310 => Self::Leave { tick: bits % TICKS },
            0x245A => Self::Desync,
            0x3000..0x4000 => Self::Received { count: bits % COUNTS },
            0xC000..0xE000 => Self::SaveByte { number: (bits >> 8) % SAVE_BYTES, byte },
            _ => Self::Nothing,
        }
    }
}
