//! A game in play: which ticks are final, which are guesses, and when to wait.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use destructure_engine::input::{Buttons, Input, Player};
use destructure_engine::state::Checksum;

use crate::guest::Guest;
use crate::host::Host;
use crate::packet::{Desync, Entry, Plan};
use crate::round::Round;
use crate::row::{Row, Seat};

/// One player's side of a game that has begun.
///
/// For each tick that is due, call [`advance`](Self::advance). Then [`run`](Self::run) the game, and
/// [`poll`](Self::poll) until the next is due.
pub struct Session {
    end: End,
    seat: Seat,
    /// The tick that the game ends on, if this player follows a script.
    last_tick: Option<u32>,
    plan: Option<Plan>,
    /// None while the plan has no seat for this player, as the host is leaving.
    round: Option<Round>,
    /// How many final ticks have been run, and the row of the last.
    confirmed: u32,
    row: Row,
    waited: u32,
    is_waiting: bool,
    is_leaving: bool,
}

enum End {
    Host(Host),
    Guest(Guest),
}

/// Calls a method that both ends have.
macro_rules! either {
    ($end:expr, $($call:tt)*) => {
        match $end {
            End::Host(host) => host.$($call)*,
            End::Guest(guest) => guest.$($call)*,
        }
    };
}

/// The input of the ticks that follow the last one that was confirmed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ticks {
    /// These are final.
    pub confirmed: Vec<Input>,
    /// These come after them, and replace all earlier guesses.
    pub predicted: Vec<Input>,
}

impl Session {
    /// Begins a host's game, with the guests who are ready.
    pub fn hosting(mut host: Host, now: Instant) -> Self {
        let last_tick = host.begin(now);
        Self::new(End::Host(host), Seat::HOST, last_tick)
    }

    /// The game of a guest who has a [starting save](Guest::starting_save).
    pub fn joining(guest: Guest) -> Result<Self> {
        let (seat, last_tick) = guest.part().context("the host has not begun the game")?;
        Ok(Self::new(End::Guest(guest), seat, last_tick))
    }

    const fn new(end: End, seat: Seat, last_tick: Option<u32>) -> Self {
        Self {
            end,
            seat,
            last_tick,
            plan: None,
            round: None,
            confirmed: 0,
            row: Row::POWER_ON,
            waited: 0,
            is_waiting: true,
            is_leaving: false,
        }
    }

    /// Takes what has come, and sends what is due. Guests' packets to each other wait for the
    /// host's call, so call it every millisecond or two.
    pub fn poll(&mut self, now: Instant) -> Result<()> {
        match &mut self.end {
            End::Host(host) => host.poll(now),
            End::Guest(guest) => guest.poll(now)?,
        }
        let plan = either!(&self.end, plan());
        if std::mem::replace(&mut self.plan, plan) != plan {
            let own = plan.filter(|plan| plan.seats.has(self.seat));
            self.round = own.map(|plan| Round::new(plan, self.seat)).transpose()?;
        }
        let letters = either!(&mut self.end, take_letters());
        if let Some(round) = &mut self.round {
            letters.iter().for_each(|letter| round.deliver(letter));
        }
        self.send_letters();
        Ok(())
    }

    fn send_letters(&mut self) {
        for letter in self.round.iter_mut().flat_map(Round::exchange) {
            either!(&self.end, send(letter));
        }
    }

    /// Goes on by a tick, unless it must wait for the others. `buttons` gives this player's for the
    /// tick of that number, counted from 1. After somebody has left, it is asked again for a few.
    pub fn advance(&mut self, buttons: impl FnOnce(u32) -> Buttons) -> Result<()> {
        self.is_waiting = true;
        if let Some(round) = self.round.as_mut().filter(|round| round.has_begun()) {
            self.is_waiting = !round.advance(buttons)?;
            self.waited += u32::from(self.is_waiting);
            self.send_letters();
        }
        Ok(())
    }

    /// Has `game` run the ticks as they are now known. It gives the checksum after each confirmed one.
    ///
    /// Fails with a [`Desync`] once any player has found one, and has had time to explain it.
    pub fn run(&mut self, game: impl FnOnce(&Ticks) -> Result<Vec<Checksum>>) -> Result<()> {
        let (rows, confirmed) = self.rows();
        let mut before = self.row;
        let mut inputs =
            rows.iter().map(|&row| row.input_after(std::mem::replace(&mut before, row)));
        let confirmed = inputs.by_ref().take(confirmed).collect();
        let checksums = game(&Ticks { confirmed, predicted: inputs.collect() })?;

        for (row, checksum) in rows.into_iter().zip(checksums) {
            either!(&mut self.end, confirm(Entry { row, checksum: checksum.to_bits() }));
            (self.confirmed, self.row) = (self.confirmed + 1, row);
        }
        self.round.iter_mut().for_each(|round| round.forget_up_to(self.confirmed));
        self.desync().filter(|_| !self.is_inquiring()).map_or(Ok(()), |desync| Err(desync.into()))
    }

    /// If this is the host: has `state_at` give the state after a tick, for a guest whose own differs.
    pub fn lend_state(
        &mut self,
        state_at: impl FnMut(u32) -> Result<Option<Vec<u8>>>,
    ) -> Result<()> {
        if let End::Host(host) = &mut self.end { host.lend_state(state_at) } else { Ok(()) }
    }

    /// If this is such a guest, and that state has come: has `compare` say how it differs. Every
    /// player's [`Desync`] then says so.
    pub fn explain_desync(&mut self, compare: impl FnOnce(u32, Vec<u8>) -> Option<String>) {
        if let End::Guest(guest) = &mut self.end {
            guest.explain(compare);
        }
    }

    fn is_inquiring(&self) -> bool {
        matches!(&self.end, End::Guest(guest) if guest.is_inquiring())
    }

    /// The rows that follow the last confirmed one, and how many of them are final.
    fn rows(&self) -> (Vec<Row>, usize) {
        let round = self.round.as_ref();
        // A guest who hears of a tick early keeps its own pace.
        let newest = round.map_or(u32::MAX, Round::newest).min(self.last_tick.unwrap_or(u32::MAX));
        let room = newest.saturating_sub(self.confirmed) as usize;
        let (mut rows, has_last_word) = match &self.end {
            End::Host(_) => (Vec::new(), true),
            End::Guest(guest) => (guest.confirmed_rows().take(room).collect(), guest.is_alone()),
        };
        let mut confirmed = rows.len();
        if let Some(round) = round {
            let ticks = self.confirmed + rows.len() as u32 + 1..=newest;
            rows.extend(ticks.map_while(|tick| round.row(tick)));
            if has_last_word {
                confirmed =
                    rows.len().min(round.confirmed().saturating_sub(self.confirmed) as usize);
            }
        }
        (rows, confirmed)
    }

    /// Begins to say goodbye. Then poll until it [has left](Self::has_left).
    pub fn leave(&mut self, now: Instant) {
        self.is_leaving = true;
        either!(&mut self.end, close(now));
    }

    /// Whether the others know that this player has left, or have had their time to hear it.
    pub fn has_left(&self) -> bool {
        self.is_leaving && self.is_alone()
    }

    /// Whether this player follows a script, and the last tick of the longest one is confirmed.
    pub fn is_finished(&self) -> bool {
        self.last_tick.is_some_and(|last| self.confirmed >= last) && !self.is_inquiring()
    }

    /// The tick that the game ends on, if this player follows a script.
    pub const fn last_tick(&self) -> Option<u32> {
        self.last_tick
    }

    /// Whether no other player can be reached any more.
    pub fn is_alone(&self) -> bool {
        either!(&self.end, is_alone())
    }

    /// The first that any player has found. It may come while this one is leaving.
    pub fn desync(&self) -> Option<Desync> {
        either!(&self.end, desync())
    }

    /// What has happened that the player should know: whole lines for the terminal.
    pub fn take_notices(&mut self) -> Vec<String> {
        either!(&mut self.end, take_notices())
    }

    /// The one at this machine.
    pub const fn player(&self) -> Player {
        self.seat.player()
    }

    /// To the farthest player and back, once it is known.
    pub fn round_trip(&self) -> Option<Duration> {
        self.round.as_ref()?.round_trip()
    }

    /// Whether the last tick that was due had to wait.
    pub const fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// How many ticks it has waited for slower players, not counting those before a round began.
    pub const fn waited(&self) -> u32 {
        self.waited
    }
}
