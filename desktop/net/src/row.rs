//! Who plays on a tick and what they hold, as it is sent.

use destructure_engine::input::{Buttons, Input, Player, Players};
use serde::{Deserialize, Serialize};

/// A player, as it is sent. Unlike a number, it cannot be out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seat {
    One,
    Two,
    Three,
    Four,
}

impl Seat {
    pub const HOST: Self = Self::One;
    pub const ALL: [Self; 4] = [Self::One, Self::Two, Self::Three, Self::Four];

    pub const fn player(self) -> Player {
        Player::ALL[self as usize]
    }
}

/// A set of players, as it is sent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats([bool; 4]);

impl Seats {
    pub const fn has(self, seat: Seat) -> bool {
        self.0[seat as usize]
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| self.has(seat))
    }

    pub fn players(self) -> Players {
        self.iter().map(Seat::player).fold(Players::NONE, Players::with)
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        let mut set = Self::default();
        seats.into_iter().for_each(|seat| set.0[seat as usize] = true);
        set
    }
}

/// The bits of each player's buttons on one tick. One who is not playing has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row([Option<u16>; 4]);

impl Row {
    /// Before the first tick there is only player one.
    pub const POWER_ON: Self = Self([Some(0), None, None, None]);

    /// The input of a tick with this row, when the tick before had that one.
    pub fn input_after(self, before: Self) -> Input {
        Player::ALL.into_iter().fold(Input::default(), |input, player| {
            match (before.0[player.index()], self.0[player.index()].map(Buttons::from_bits)) {
                (None, None) => input,
                (None, Some(buttons)) => input.joining(player).with(player, buttons),
                (Some(_), Some(buttons)) => input.with(player, buttons),
                (Some(_), None) => input.leaving(player),
            }
        })
    }
}

impl FromIterator<(Seat, u16)> for Row {
    fn from_iter<I: IntoIterator<Item = (Seat, u16)>>(buttons: I) -> Self {
        let mut row = Self::default();
        buttons.into_iter().for_each(|(seat, bits)| row.0[seat as usize] = Some(bits));
        row
    }
}
