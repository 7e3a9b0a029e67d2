//! Keeps consoles on the same tick: each runs one only when it has everybody's buttons for it.
//!
//! Nothing is acknowledged. A console sends its buttons [`Lockstep::DELAY`] ticks ahead, so no other can be
//! further than that behind it, and four bits tell a tick from every other that is in the air. Buttons go
//! out three times, and again whenever somebody says that they are missing.

use core::fmt::Display;

use super::message::{Group, Message, TICKS, Transfer, Words};
use crate::input::{Buttons, Input, Player, Players};
use crate::multiplayer::panel::Panel;

/// A wait of so many frames is shown to the player.
const PATIENT_FRAMES: u16 = 45;
/// So many bad words in a row are a desync. One may be noise from a plug.
const STRIKES: u8 = 2;

/// One console's part in a linked game. On each frame: [`receive`](Self::receive) every transfer,
/// [`queue`](Self::queue) buttons while it [wants](Self::wants_buttons) them, try to
/// [`advance`](Self::advance), and send its [`words`](Self::words).
#[derive(Clone, Debug)]
pub struct Lockstep {
    /// By tick and player, the word that has their buttons or their leaving; or zero.
    inputs: [[u16; 4]; TICKS],
    /// By tick, ten bits of the rolling checksum.
    sums: [u16; TICKS],
    group: Group,
    /// Those who leave on the next tick, though they have not said so.
    abandoned: Players,
    /// How many ticks have run, and for how many this console has given its buttons.
    ticks: usize,
    queued: usize,
    /// The earliest tick that somebody has been missing in this frame.
    wanted: Option<usize>,
    /// Whether a transfer in this frame has shown that the console is where it was on the cable.
    is_in_place: bool,
    strikes: [u8; 4],
    is_desynced: bool,
    waited_frames: u16,
}

/// Why a linked game has stood still for long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// It goes on when this player's buttons come.
    WaitingFor(Player),
    /// The consoles' states were found to differ at this tick. It does not go on.
    Desync(u32),
}

impl Lockstep {
    /// Buttons take effect so many ticks after they are read.
    pub const DELAY: usize = 2;

    /// Before the first tick.
    pub const fn new(group: Group) -> Self {
        Self {
            inputs: [[0; 4]; TICKS],
            sums: [0; TICKS],
            group,
            abandoned: Players::NONE,
            ticks: 0,
            queued: 0,
            wanted: None,
            is_in_place: false,
            strikes: [0; 4],
            is_desynced: false,
            waited_frames: 0,
        }
    }

    /// Who is still playing.
    pub const fn group(&self) -> Group {
        self.group
    }

    /// Whether nobody else is.
    pub const fn is_alone(&self) -> bool {
        self.group.others().is_empty()
    }

    /// Takes what a transfer has brought.
    #[inline]
    pub fn receive(&mut self, Transfer { own, words }: &Transfer) {
        // The cable has been plugged in another way round.
        if *own != self.group.own {
            return;
        }
        self.is_in_place = true;
        let others = self.group.others();
        for sender in Player::ALL {
            if others.has(sender) {
                self.hear(sender.index(), words[sender.index()]);
            }
        }
    }

    #[inline(always)]
    fn hear(&mut self, sender: usize, word: u16) {
        match Message::decode(word) {
            Message::Buttons { tick, .. } => self.inputs[tick][sender] = word,
            Message::Check { tick, sum } if sum == self.sums[tick] => self.strikes[sender] = 0,
            _ => self.hear_rare(sender, word),
        }
    }

    #[inline(never)]
    fn hear_rare(&mut self, sender: usize, word: u16) {
        match Message::decode(word) {
            Message::Leave { tick } => self.inputs[tick][sender] = word,
            Message::Missing { tick } => {
                // Whoever misses a later tick may be waiting for the one who misses this.
                let age = |tick: &usize| self.queued.wrapping_sub(*tick) % TICKS;
                let sent = self
                    .wanted
                    .into_iter()
                    .chain([tick])
                    .filter(|it| (1..TICKS / 2).contains(&age(it)));
                self.wanted = sent.max_by_key(age);
            }
            Message::Check { .. } | Message::Desync => {
                self.strikes[sender] = self.strikes[sender].saturating_add(1);
                self.is_desynced |= self.strikes[sender] >= STRIKES;
            }
            _ => {}
        }
    }

    /// Whether this console's buttons are due for another tick.
    #[inline]
    pub const fn wants_buttons(&self) -> bool {
        self.queued <= self.ticks + Self::DELAY
    }

    /// Gives them.
    #[inline]
    pub fn queue(&mut self, buttons: Buttons) {
        self.push(Message::Buttons { tick: self.queued, buttons });
    }

    /// Tells the others that this console leaves. It should go on sending for a moment, but not advance.
    pub fn leave(&mut self) {
        self.push(Message::Leave { tick: self.queued });
    }

    #[inline]
    fn push(&mut self, message: Message) {
        self.inputs[self.queued % TICKS][self.group.own.index()] = message.encode();
        self.queued += 1;
    }

    /// Ends a [`pause`](Self::pause) by going on without the others, who leave on the next tick.
    pub fn go_on_alone(&mut self) {
        (self.abandoned, self.is_desynced) = (self.group.others(), false);
        self.group.players = self.group.players.minus(self.abandoned);
    }

    /// The next tick's input, if everybody's buttons have come. `checksum` then gives the rolling
    /// checksum of the state that the tick begins with.
    #[inline]
    pub fn advance(&mut self, checksum: impl FnOnce() -> u32) -> Option<Input> {
        let Some(input) = self.take_input() else {
            self.waited_frames = self.waited_frames.saturating_add(1);
            return None;
        };
        self.sums[self.ticks % TICKS] = (checksum() >> 22) as u16;
        // That tick is too old to be sent again, and too new to have been sent.
        self.inputs[(self.ticks + TICKS / 2) % TICKS] = [0; 4];
        (self.ticks, self.waited_frames) = (self.ticks + 1, 0);
        Some(input)
    }

    #[inline]
    fn take_input(&mut self) -> Option<Input> {
        let (mut input, mut leavers) = (Input::default(), self.abandoned);
        for (player, &word) in Player::ALL.into_iter().zip(&self.inputs[self.ticks % TICKS]) {
            if self.group.players.has(player) {
                match Message::decode(word) {
                    Message::Buttons { buttons, .. } => input = input.with(player, buttons),
                    _ if word == 0 => return None,
                    _ => leavers = leavers.with(player),
                }
            }
        }
        match self.ticks {
            _ if self.is_desynced => None,
            // The last to be ready would otherwise start ahead of the rest, and then wait for them.
            0 if usize::from(self.waited_frames) < Self::DELAY => None,
            1.. if leavers.is_empty() => Some(input),
            _ => Some(self.regroup(input, leavers)),
        }
    }

    #[cold]
    fn regroup(&mut self, input: Input, mut leavers: Players) -> Input {
        // With no host there are no transfers.
        if leavers.has(Player::One) {
            leavers = leavers.iter().chain(self.group.others()).collect();
        }
        (self.group.players, self.abandoned) = (self.group.players.minus(leavers), Players::NONE);
        let input = self.group.players.iter().fold(input, Input::joining);
        leavers.iter().fold(input, Input::leaving)
    }

    /// What to send in this frame.
    #[inline]
    pub fn words(&mut self) -> Words {
        let own = |tick: usize| self.inputs[tick % TICKS][self.group.own.index()];
        let recent = |age| own(self.queued.wrapping_sub(age));
        let (again, is_in_place) =
            (self.wanted.take().map(own), core::mem::take(&mut self.is_in_place));
        if self.is_alone() {
            // Those who were left behind must not take this console's buttons for their game's.
            [Message::Nothing.encode(); _]
        } else if self.is_desynced {
            [Message::Desync.encode(); _]
        } else if self.waited_frames > 0 {
            let missing = Message::Missing { tick: self.ticks }.encode();
            // A cable that was pulled may come back in another order, and its first word cannot be held back.
            if is_in_place {
                [recent(1), missing, again.unwrap_or(recent(3)), recent(2)]
            } else {
                [missing; _]
            }
        } else {
            // Everybody has run this tick, or their buttons would not have come.
            let tick = self.ticks.wrapping_sub(Self::DELAY + 2);
            let check = Message::Check { tick, sum: self.sums[tick % TICKS] }.encode();
            [recent(1), again.unwrap_or(recent(2)), recent(1), check]
        }
    }

    /// What the player should be told, if anything.
    pub fn pause(&self) -> Option<Pause> {
        if self.is_desynced {
            return Some(Pause::Desync(self.ticks as u32));
        }
        let is_missing = |player: &Player| self.inputs[self.ticks % TICKS][player.index()] == 0;
        let missing = self.group.others().iter().find(is_missing);
        missing.filter(|_| self.waited_frames >= PATIENT_FRAMES).map(Pause::WaitingFor)
    }
}

impl Pause {
    /// Lends what the player is to see.
    pub fn show(self, show: impl FnOnce(&Panel<'_>)) {
        let say = |title, line: &dyn Display| {
            show(&Panel { title, seats: None, lines: &[line, &"SELECT: play on alone"] });
        };
        match self {
            Self::WaitingFor(player) => {
                say("CHECK THE CABLE", &format_args!("Waiting for P{}", player.number()));
            }
            Self::Desync(tick) => {
                say("OUT OF SYNC", &format_args!("The games differ at tick {tick}"))
            }
        }
    }
}
