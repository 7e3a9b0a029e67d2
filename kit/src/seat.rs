//! A hero's part in the game: whose he is, and whether he is in play.

use destructure_engine::prelude::*;
use destructure_engine::state::{ReadError, Sink};

#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub player: Player,
    /// Whether the game has taken him out of play, as when a level is won.
    pub is_idle: bool,
    pub company: Company,
}

/// What he has only while there are other heroes.
#[derive(Clone, Copy, Default, PartialEq, Eq, State)]
pub(crate) struct Company {
    /// While he sits out: the ticks until he may come back beside a partner.
    pub wait: Option<u8>,
    /// For how many more ticks the sides of a level are walls to him, who has just been brought there.
    pub settling: u8,
    /// Who has him overhead.
    pub carrier: Option<Player>,
    /// Where he is shown that Up would do something.
    pub prompt: Option<Vec2>,
}

impl Seat {
    /// The bit of the first byte which says that more follow. A game for one writes only `is_idle`.
    const IS_LONG: u8 = 2;

    pub fn of(player: Player) -> Self {
        Self { player, is_idle: false, company: Company::default() }
    }
}

impl State for Seat {
    const MAX_BYTES: Option<usize> = <(u8, Player, Company)>::MAX_BYTES;

    fn write(&self, out: &mut impl Sink) {
        if self.player == Player::One && self.company == Company::default() {
            self.is_idle.write(out);
        } else {
            (u8::from(self.is_idle) | Self::IS_LONG, self.player, self.company).write(out);
        }
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        let first = input.read::<u8>()?;
        let (player, company) = match first & !1 {
            0 => (Player::One, Company::default()),
            Self::IS_LONG => input.read()?,
            _ => return Err(ReadError::Invalid),
        };
        Ok(Self { player, is_idle: first & 1 != 0, company })
    }
}
