//! A host and its guests on one thread and one clock, so that a busy machine slows them all alike.

use std::time::{Duration, Instant};

use destructure_engine::input::{Buttons, Input, Player};
use destructure_engine::state::{Checksum, State};

use super::relay::{Line, Relay};
use crate::{Desync, Guest, Host, Identity, Session};

const STEPS_PER_TICK: u32 = 4;
const STEP: Duration = Duration::from_micros(16_743 / STEPS_PER_TICK as u64);
/// No test's game lasts this long.
const MAX_STEPS: u32 = 60 * 60 * STEPS_PER_TICK;

pub fn identity() -> Identity {
    Identity::new("Tag", 1, 2)
}

/// What a player holds on a tick. It changes every few, so that guesses fail.
pub fn script(player: Player, tick: u32) -> Buttons {
    let bits = Checksum::of(&(player, tick / (3 + player.index() as u32))).to_bits();
    Buttons::from_bits((bits >> 16) as u16)
}

/// A player, and a game whose state is the checksum of its save and of all its input.
pub struct Peer {
    pub session: Session,
    pub save: Vec<u8>,
    pub inputs: Vec<Input>,
    pub state: Checksum,
    pub longest_guess: usize,
    /// On this tick its game goes wrong.
    pub fault: Option<usize>,
    length: u32,
    is_leaving: bool,
}

impl Peer {
    fn new(session: Session, save: Vec<u8>, length: Option<u32>) -> Self {
        Self {
            session,
            state: Checksum::EMPTY.with(&save),
            save,
            inputs: Vec::new(),
            longest_guess: 0,
            fault: None,
            length: length.unwrap_or(u32::MAX),
            is_leaving: false,
        }
    }

    pub fn leave(&mut self, now: Instant) {
        self.is_leaving = true;
        self.session.leave(now);
    }

    fn tick(&mut self, now: Instant) {
        let (player, length) = (self.session.player(), self.length);
        let buttons = |tick| if tick <= length { script(player, tick) } else { Buttons::NONE };
        self.session.advance(buttons).unwrap();
        let ran = self.session.run(|ticks| {
            self.longest_guess = self.longest_guess.max(ticks.predicted.len());
            let states = ticks.confirmed.iter().map(|&input| {
                self.inputs.push(input);
                (input, self.fault == Some(self.inputs.len())).write(&mut self.state);
                self.state
            });
            Ok(states.collect())
        });
        assert!(ran.as_ref().err().is_none_or(anyhow::Error::is::<Desync>), "{ran:?}");
        if ran.is_err() || self.session.is_finished() {
            self.leave(now);
        }
    }
}

pub struct Table {
    pub now: Instant,
    pub host: Option<Host>,
    pub guests: Vec<(Guest, Option<u32>)>,
    /// Why guests have given up before the game.
    pub errors: Vec<String>,
    /// One for each guest, in the order that they called.
    pub relays: Vec<Relay>,
    pub peers: Vec<Peer>,
    address: std::net::SocketAddr,
    save: Vec<u8>,
    length: Option<u32>,
    steps: u32,
}

impl Table {
    pub fn hosted(seats: usize, save: &[u8], length: Option<u32>) -> Self {
        let anywhere = "127.0.0.1:0".parse().unwrap();
        let host = Host::listen(anywhere, identity(), save, seats, length).unwrap();
        Self {
            now: Instant::now(),
            address: host.address(),
            host: Some(host),
            guests: Vec::new(),
            errors: Vec::new(),
            relays: Vec::new(),
            peers: Vec::new(),
            save: save.into(),
            length,
            steps: 0,
        }
    }

    /// A game that has begun, with a script of each length. Peers and relays are in the players' order.
    pub fn playing(lengths: &[Option<u32>], line: Line) -> Self {
        let mut table = Self::hosted(lengths.len(), b"saved", lengths[0]);
        for (&length, seated) in lengths[1..].iter().zip(2..) {
            table.call(identity(), length, line);
            table.until(|table| table.host().seated().len() == seated);
        }
        table.start();
        table
    }

    pub fn host(&mut self) -> &mut Host {
        self.host.as_mut().unwrap()
    }

    pub fn call(&mut self, identity: Identity, length: Option<u32>, line: Line) {
        let relay = Relay::new(self.address, line, self.relays.len() as u8);
        self.guests
            .push((Guest::call(relay.address(), identity, length, self.now).unwrap(), length));
        self.relays.push(relay);
    }

    pub fn start(&mut self) {
        let session = Session::hosting(self.host.take().unwrap(), self.now);
        self.peers.push(Peer::new(session, self.save.clone(), self.length));
        self.until(|table| table.guests.is_empty());
        self.peers.sort_by_key(|peer| peer.session.player().index());
    }

    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        while !is_done(self) {
            self.step();
        }
    }

    pub fn until_tick(&mut self, tick: usize) {
        self.until(|table| table.peers[0].inputs.len() >= tick);
    }

    pub fn finish(&mut self) {
        self.until(|table| table.peers.iter().all(|peer| peer.session.has_left()));
    }

    fn step(&mut self) {
        assert!(self.steps < MAX_STEPS, "it never ends");
        // ggrs resends by the real clock, which must therefore not fall behind.
        if !self.peers.is_empty() {
            std::thread::sleep(STEP);
        }
        (self.now, self.steps) = (self.now + STEP, self.steps + 1);
        let now = self.now;
        self.relays.iter_mut().for_each(|relay| relay.poll(now));
        self.host.iter_mut().for_each(|host| host.poll(now));
        for (mut guest, length) in std::mem::take(&mut self.guests) {
            match guest.poll(now).map(|()| guest.starting_save()) {
                Ok(None) => self.guests.push((guest, length)),
                Ok(Some(save)) => {
                    self.peers.push(Peer::new(Session::joining(guest).unwrap(), save, length));
                }
                Err(error) => self.errors.push(error.to_string()),
            }
        }
        // One who has left has ended its program, and answers no more.
        for peer in self.peers.iter_mut().filter(|peer| !peer.session.has_left()) {
            peer.session.poll(now).unwrap();
            peer.session.lend_state(|tick| Ok(Some(vec![tick as u8; 50_000]))).unwrap();
            peer.session.explain_desync(|tick, state| {
                Some(format!("{} bytes\x1B", state.iter().filter(|&&it| it == tick as u8).count()))
            });
            let phase = self.steps + peer.session.player().index() as u32;
            if phase.is_multiple_of(STEPS_PER_TICK) && !peer.is_leaving {
                peer.tick(now);
            }
        }
    }
}

/// The input that scripts of these lengths make, side by side.
pub fn merged(lengths: &[u32]) -> Vec<Input> {
    let input = |tick| {
        Player::ALL.into_iter().zip(lengths).fold(Input::default(), |input, (player, &length)| {
            let input =
                if tick == 1 && player != Player::One { input.joining(player) } else { input };
            if tick <= length { input.with(player, script(player, tick)) } else { input }
        })
    };
    (1..=*lengths.iter().max().unwrap()).map(input).collect()
}
