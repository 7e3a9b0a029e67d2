//! A hero's part in the game: whose he is, and whether he is in play.

use destructure_engine::prelude::*;

#[derive(Clone, Copy, State)]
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
    pub fn of(player: Player) -> Self {
        Self { player, is_idle: false, company: Company::default() }
    }
}
