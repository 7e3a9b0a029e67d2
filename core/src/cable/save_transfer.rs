//! Gives the host's save to the guests, a byte in each transfer.
//!
//! Each guest answers with how many it has. The host runs a few ahead of the slowest, and goes back
//! to it when that count stops rising.

use super::message::{COUNTS, Group, Message, SAVE_BYTES, Transfer, Words};
use crate::input::Player;
use crate::save::SaveMemory;

/// The save's length comes before it.
const HEADER: usize = 2;
/// An answer comes a transfer after its byte, or two if the guest is busy.
const MOST_AHEAD: usize = 3;

/// One console's part in that.
pub struct SaveTransfer<'a> {
    group: Group,
    memory: &'a mut SaveMemory,
    header: [u8; HEADER],
    /// How many bytes each guest has, as far as this console knows.
    counts: [usize; 4],
    /// The one that the host is sending.
    next: usize,
}

impl<'a> SaveTransfer<'a> {
    /// The host's `memory` is sent, and a guest's is replaced by it.
    pub fn new(group: Group, memory: &'a mut SaveMemory) -> Self {
        if !group.is_host() {
            memory.clear();
        }
        let header = (memory.bytes().len() as u16).to_le_bytes();
        Self { group, memory, header, counts: [0; 4], next: 0 }
    }

    /// Takes what a transfer has brought.
    pub fn receive(&mut self, Transfer { own, words }: &Transfer) {
        if *own != self.group.own {
            return;
        }
        if !self.group.is_host() {
            return self.take_byte(Message::decode(words[Player::One.index()]));
        }
        let total = self.total();
        for guest in self.group.others() {
            let known = &mut self.counts[guest.index()];
            match Message::decode(words[guest.index()]) {
                Message::Received { count } => {
                    let more = count.wrapping_sub(*known) % COUNTS;
                    *known += if more < SAVE_BYTES { more } else { 0 };
                }
                // It has gone on to play, and its last answer was lost.
                Message::Buttons { .. } | Message::Missing { .. } => *known = total,
                _ => {}
            }
        }
        let (next, slowest) = (self.next + 1, self.progress());
        let goes_on = next < total && (slowest..=slowest + MOST_AHEAD).contains(&next);
        self.next = if goes_on { next } else { slowest };
    }

    fn take_byte(&mut self, message: Message) {
        let count = self.progress();
        if let Message::SaveByte { number, byte } = message
            && number == count % SAVE_BYTES
            && !self.is_done()
        {
            match self.header.get_mut(count) {
                Some(place) => *place = byte,
                None => self.memory.push(byte),
            }
            self.counts[self.group.own.index()] += 1;
        }
    }

    /// What to send until the next transfer.
    pub fn words(&self) -> Words {
        let message = if self.group.is_host() {
            let byte = match self.next.checked_sub(HEADER) {
                Some(at) => self.memory.bytes().get(at),
                None => self.header.get(self.next),
            };
            byte.map_or(Message::Nothing, |&byte| Message::SaveByte { number: self.next, byte })
        } else {
            Message::Received { count: self.progress() }
        };
        [message.encode(); _]
    }

    /// How many bytes have reached this guest or, for the host, every guest.
    pub fn progress(&self) -> usize {
        match self.group.is_host() {
            true => self.group.others().iter().map(|it| self.counts[it.index()]).min().unwrap_or(0),
            false => self.counts[self.group.own.index()],
        }
    }

    /// Whether this console may power the game on.
    pub fn is_done(&self) -> bool {
        self.progress() >= self.total()
    }

    /// A guest knows it only once it has the header, and until then takes it for too few.
    fn total(&self) -> usize {
        HEADER + usize::from(u16::from_le_bytes(self.header))
    }
}
