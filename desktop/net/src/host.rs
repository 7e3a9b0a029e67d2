//! The host's end: seats guests, hands out the save, and then passes letters on and reports its ticks.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use anyhow::{Result, ensure};
use destructure_engine::input::Players;

use crate::identity::{Identity, Refusal};
use crate::packet::{Desync, Entry, Letter, Packet, Plan, Report, Token, new_token};
use crate::packet::{
    ENTRIES, GOODBYE_TIMEOUT, PIECE, PIECES, REPORT_INTERVAL, STATE_PIECES, TIMEOUT,
};
use crate::row::{Seat, Seats};
use crate::socket::Socket;

/// The most refusals that are told of, so that strangers cannot fill the terminal.
const MAX_REFUSALS: usize = 32;

/// A game that others can join.
pub struct Host {
    socket: Socket,
    address: SocketAddr,
    identity: Identity,
    save: Vec<u8>,
    seats: usize,
    script: Option<u32>,
    guests: Vec<Seated>,
    /// The tokens of the guests who were refused.
    refused: Vec<Token>,
    last_refusal: Option<Refusal>,
    notices: Vec<String>,
    game: Option<Game>,
}

struct Seated {
    address: SocketAddr,
    /// The token of its greeting.
    caller: Token,
    token: Token,
    seat: Seat,
    script: Option<u32>,
    has_save: bool,
    /// Whether it has heard that the game has begun.
    is_playing: bool,
    /// How many confirmed ticks it has run.
    checked: u32,
    /// The tick whose state it has asked for, and that state once the game has given it.
    borrowed: Option<(u32, Option<Vec<u8>>)>,
    heard_at: Instant,
}

struct Game {
    plan: Plan,
    confirmed: u32,
    /// The last of the confirmed ticks, as far back as any guest lacks them.
    log: VecDeque<Entry>,
    letters: Vec<Letter>,
    desync: Option<Desync>,
    next_report: Instant,
    /// When the host began to leave.
    closed_at: Option<Instant>,
}

impl Host {
    /// Listens on this address and no other, for a game of up to `seats` players that starts from
    /// `save`. `script` is the length of the replay that this player follows, if it ends with that.
    pub fn listen(
        address: SocketAddr,
        identity: Identity,
        save: &[u8],
        seats: usize,
        script: Option<u32>,
    ) -> Result<Self> {
        ensure!(save.len() <= PIECES * PIECE, "the save is larger than any cartridge's");
        let socket = Socket::listen(address)?;
        Ok(Self {
            address: socket.address()?,
            socket,
            identity,
            save: save.into(),
            seats: seats.min(Seat::ALL.len()),
            script,
            guests: Vec::new(),
            refused: Vec::new(),
            last_refusal: None,
            notices: Vec::new(),
            game: None,
        })
    }

    /// Where it listens. If it was given port 0, this has the port that the system chose.
    pub const fn address(&self) -> SocketAddr {
        self.address
    }

    /// The host, and the guests who are ready.
    pub fn seated(&self) -> Players {
        self.ready_seats().players()
    }

    /// Whether there is a guest, and none is still fetching the save.
    pub fn can_start(&self) -> bool {
        !self.guests.is_empty() && self.guests.iter().all(|guest| guest.has_save)
    }

    /// Why the last caller was turned away, in a few words, unless it was given a seat.
    pub fn last_refusal(&self) -> Option<&str> {
        self.last_refusal.as_ref().map(Refusal::summary)
    }

    /// What has happened that the player should know: whole lines for the terminal.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Answers what has come, and sends what is due. Call it at least once a frame.
    pub fn poll(&mut self, now: Instant) {
        for (from, token, packet) in self.socket.receive() {
            let sender = self.guests.iter().position(|it| (it.address, it.token) == (from, token));
            match (packet, sender) {
                (Packet::Hello { identity, script }, _) => {
                    self.greet(from, token, &identity, script, now);
                }
                (packet, Some(index)) => self.hear(index, packet, now),
                // The answer to its first may have been lost.
                (Packet::Goodbye(_), None) => self.socket.send(from, token, &Packet::Farewell),
                _ => {}
            }
        }
        while let Some(index) = self.guests.iter().position(|guest| self.is_gone(guest, now)) {
            if self.game.as_ref().is_none_or(|game| game.closed_at.is_none()) {
                let number = self.guests[index].seat.player().number();
                self.notices.push(format!("warning: player {number} no longer answers"));
            }
            self.unseat(index);
        }
        self.report(now);
    }

    fn greet(
        &mut self,
        from: SocketAddr,
        caller: Token,
        identity: &Identity,
        script: Option<u32>,
        now: Instant,
    ) {
        if !self.guests.iter().any(|guest| guest.caller == caller) {
            let refusal = (self.identity.refusal_of(identity))
                .or_else(|| self.game.is_some().then(Refusal::running))
                .or_else(|| {
                    (self.guests.len() + 1 >= self.seats).then(|| Refusal::full(self.seats))
                });
            if let Some(refusal) = refusal {
                return self.refuse(from, caller, refusal);
            }
            self.last_refusal = None;
            self.guests.push(Seated {
                address: from,
                caller,
                token: new_token(),
                seat: Seat::ALL[self.guests.len() + 1],
                script,
                has_save: false,
                is_playing: false,
                checked: 0,
                borrowed: None,
                heard_at: now,
            });
        }
        if let Some(guest) = self.guests.iter().find(|it| (it.address, it.caller) == (from, caller))
        {
            let pieces = self.save.len().div_ceil(PIECE) as u8;
            self.socket.send(from, caller, &Packet::Welcome { token: guest.token, pieces });
        }
    }

    fn refuse(&mut self, from: SocketAddr, caller: Token, refusal: Refusal) {
        if self.refused.len() < MAX_REFUSALS && !self.refused.contains(&caller) {
            self.refused.push(caller);
            self.notices.push(format!("warning: refused {from}: {refusal}"));
        }
        self.last_refusal = Some(refusal.clone());
        self.socket.send(from, caller, &Packet::Refused(refusal));
    }

    fn hear(&mut self, index: usize, packet: Packet, now: Instant) {
        let guest = &mut self.guests[index];
        guest.heard_at = now;
        match (packet, &mut self.game) {
            (Packet::Fetch(piece), None) => {
                if let Some(bytes) = self.save.chunks(PIECE).nth(piece.into()) {
                    guest.send(&self.socket, &Packet::Piece(piece, bytes.into()));
                }
            }
            (Packet::Ready, None) => {
                if !std::mem::replace(&mut guest.has_save, true) {
                    let (number, address) = (guest.seat.player().number(), guest.address);
                    self.notices.push(format!("Player {number} has joined from {address}"));
                }
                let (guest, seated) = (&self.guests[index], self.ready_seats());
                guest.send(&self.socket, &Packet::Lobby { seated, seat: guest.seat });
            }
            (Packet::Checked(ticks), Some(game)) if ticks <= game.confirmed => {
                (guest.is_playing, guest.checked) = (true, guest.checked.max(ticks));
            }
            (Packet::FetchState { tick, piece }, Some(_)) => {
                let (_, state) = guest.borrowed.get_or_insert((tick, None));
                let mut pieces = state.as_deref().unwrap_or_default().chunks(PIECE);
                let of = pieces.len().min(usize::from(STATE_PIECES) + 1) as u16;
                if let Some(bytes) = pieces.nth(piece.into()).map(Vec::from) {
                    guest.send(&self.socket, &Packet::StatePiece { piece, of, bytes });
                }
            }
            (Packet::Letter(letter), Some(game)) if letter.from == guest.seat => match letter.to {
                Seat::HOST => game.letters.push(letter),
                _ => self.send(letter),
            },
            (Packet::Goodbye(desync), game) => {
                guest.send(&self.socket, &Packet::Farewell);
                if let Some(game) = game {
                    game.desync = game.desync.take().or(desync);
                }
                self.unseat(index);
            }
            (Packet::Farewell, Some(Game { closed_at: Some(_), .. })) => self.unseat(index),
            _ => {}
        }
    }

    fn is_gone(&self, guest: &Seated, now: Instant) -> bool {
        let silence = now.saturating_duration_since(guest.heard_at);
        match &self.game {
            Some(game @ Game { closed_at: Some(closed_at), .. }) => {
                now > *closed_at + TIMEOUT || game.is_over_for(guest) && silence > GOODBYE_TIMEOUT
            }
            _ => silence > TIMEOUT,
        }
    }

    fn unseat(&mut self, index: usize) {
        self.guests.remove(index);
        let seats = self.ready_seats();
        match &mut self.game {
            Some(game) if game.closed_at.is_none() => game.replan(seats),
            Some(_) => {}
            // A game starts with no gaps.
            None => {
                self.guests.iter_mut().zip(&Seat::ALL[1..]).for_each(|(it, &seat)| it.seat = seat)
            }
        }
    }

    fn ready_seats(&self) -> Seats {
        let guests = self.guests.iter().filter(|guest| guest.has_save);
        guests.map(|guest| guest.seat).chain([Seat::HOST]).collect()
    }

    /// Tells each guest of the ticks that it lacks or, when it lacks none and the host is leaving, of that.
    fn report(&mut self, now: Instant) {
        let Some(game) = self.game.as_mut().filter(|game| game.next_report <= now) else { return };
        game.next_report = now + REPORT_INTERVAL;
        let slowest = self.guests.iter().map(|guest| guest.checked).min().unwrap_or(game.confirmed);
        game.log.drain(..game.log.len() - (game.confirmed - slowest) as usize);
        for guest in &self.guests {
            let lacking = game.log.iter().skip((guest.checked - slowest) as usize);
            let packet = match game.is_over_for(guest) {
                true => Packet::Goodbye(game.desync.clone()),
                false => Packet::Report(Report {
                    seat: guest.seat,
                    script: self.script,
                    plan: game.plan,
                    after: guest.checked,
                    entries: lacking.take(ENTRIES).copied().collect(),
                }),
            };
            guest.send(&self.socket, &packet);
        }
    }

    /// Begins the game with the guests who are ready. Gives the length of the longest script, if the
    /// host follows one.
    pub(crate) fn begin(&mut self, now: Instant) -> Option<u32> {
        self.guests.retain(|guest| guest.has_save);
        self.game = Some(Game {
            plan: Plan { number: 0, after: 0, seats: self.ready_seats() },
            confirmed: 0,
            log: VecDeque::new(),
            letters: Vec::new(),
            desync: None,
            next_report: now,
            closed_at: None,
        });
        let own = self.script;
        self.script = self.guests.iter().map(|guest| guest.script).fold(own, Option::max);
        own.and(self.script)
    }

    pub(crate) fn plan(&self) -> Option<Plan> {
        self.game.as_ref().map(|game| game.plan)
    }

    pub(crate) fn desync(&self) -> Option<Desync> {
        self.game.as_ref()?.desync.clone()
    }

    /// Gets from `state_at` each state that a guest has asked for.
    pub(crate) fn lend_state(
        &mut self,
        mut state_at: impl FnMut(u32) -> Result<Option<Vec<u8>>>,
    ) -> Result<()> {
        for guest in &mut self.guests {
            if let Some((tick, state @ None)) = &mut guest.borrowed {
                *state = Some(state_at(*tick)?.unwrap_or_default());
            }
        }
        Ok(())
    }

    pub(crate) fn send(&self, letter: Letter) {
        if let Some(guest) = self.guests.iter().find(|guest| guest.seat == letter.to) {
            guest.send(&self.socket, &Packet::Letter(letter));
        }
    }

    pub(crate) fn take_letters(&mut self) -> Vec<Letter> {
        self.game.as_mut().map(|game| std::mem::take(&mut game.letters)).unwrap_or_default()
    }

    /// Makes the next tick final.
    pub(crate) fn confirm(&mut self, entry: Entry) {
        if let Some(game) = &mut self.game {
            game.log.push_back(entry);
            game.confirmed += 1;
        }
    }

    /// Begins to leave. The guests are first given every tick that was confirmed.
    pub(crate) fn close(&mut self, now: Instant) {
        if let Some(game) = self.game.as_mut().filter(|game| game.closed_at.is_none()) {
            game.closed_at = Some(now);
            game.replan(Seats::default());
        }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.guests.is_empty()
    }
}

impl Drop for Host {
    /// A guest who misses this finds out by the silence.
    fn drop(&mut self) {
        let goodbye = Packet::Goodbye(self.desync());
        self.guests.iter().for_each(|guest| guest.send(&self.socket, &goodbye));
    }
}

impl Seated {
    fn send(&self, socket: &Socket, packet: &Packet) {
        socket.send(self.address, self.token, packet);
    }
}

impl Game {
    fn replan(&mut self, seats: Seats) {
        self.plan = Plan { number: self.plan.number + 1, after: self.confirmed, seats };
    }

    fn is_over_for(&self, guest: &Seated) -> bool {
        // One who has not heard that the game began would take a goodbye for the lobby's end.
        self.closed_at.is_some()
            && (self.desync.is_some() || guest.is_playing && guest.checked == self.confirmed)
    }
}
