//! Finds who is on the cable, and whether they have the same ROM.

use core::fmt::{self, Display, Write};

use super::message::{Group, Message, Transfer, Words};
use crate::input::{Button, Buttons, Pad, Player, Players};
use crate::multiplayer::Multiplayer;
use crate::multiplayer::panel::{Panel, Seats};

/// A console that has not been heard for so many frames is gone.
const SILENT_FRAMES: u8 = 30;
/// The host calls the guests for so many, and then goes back to waiting.
const CALLING_FRAMES: u8 = 180;

/// What tells a ROM from any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    /// From its header.
    pub title: [u8; 12],
    /// Of its code and its assets.
    pub checksum: [u8; 4],
}

/// How a lobby ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LobbyEvent {
    /// The player has backed out.
    Cancelled,
    /// These go on to a [`SaveTransfer`](super::SaveTransfer).
    Started(Group),
}

/// One console's lobby.
#[derive(Clone, Debug)]
pub struct Lobby {
    identity: Identity,
    game: Multiplayer,
    /// `None` while there are no transfers, as a place is known only from one.
    own: Option<Player>,
    peers: [Peer; 4],
    phase: Phase,
    frames: usize,
    pad: Pad,
}

/// What has been heard from one place on the cable.
#[derive(Clone, Copy, Debug, Default)]
struct Peer {
    identity: Identity,
    /// A bit for each byte of that which has come.
    known: u16,
    silent_frames: u8,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Gathering,
    /// The host has pressed Start, and some guests have yet to answer.
    Calling {
        players: Players,
        unanswered: Players,
        frames: u8,
    },
    Called(Players),
}

impl Identity {
    fn byte(&mut self, index: usize) -> Option<&mut u8> {
        self.title.iter_mut().chain(&mut self.checksum).nth(index)
    }
}

impl Peer {
    fn identity(&self) -> Option<Identity> {
        (self.known == u16::MAX).then_some(self.identity)
    }
}

impl Lobby {
    /// One that has heard nobody. Buttons that are already down count once they have been let go.
    pub fn new(identity: Identity, game: Multiplayer) -> Self {
        let (peers, phase) = (Default::default(), Phase::Gathering);
        let pad = Pad::default().then(Buttons::from_bits(u16::MAX));
        Self { identity, game, own: None, peers, phase, frames: 0, pad }
    }

    /// Takes what a transfer has brought.
    pub fn receive(&mut self, Transfer { own, words }: &Transfer) {
        self.own = Some(*own);
        for (sender, &word) in Player::ALL.into_iter().zip(words) {
            match (Message::decode(word), &mut self.phase) {
                (Message::Hello { index, byte }, _) => {
                    let peer = &mut self.peers[sender.index()];
                    peer.identity.byte(index).into_iter().for_each(|place| *place = byte);
                    (peer.known, peer.silent_frames) = (peer.known | 1 << index, 0);
                }
                (Message::Received { .. }, Phase::Calling { unanswered, .. }) => {
                    *unanswered = unanswered.without(sender);
                }
                (Message::Start(players), Phase::Gathering) => {
                    let is_from_host = sender == Player::One && self.ready().has(sender);
                    if is_from_host && sender != *own && players.has(*own) {
                        self.phase = Phase::Called(players);
                    }
                }
                _ => {}
            }
        }
    }

    /// Ends a frame in which these buttons were down.
    pub fn end_frame(&mut self, buttons: Buttons) -> Option<LobbyEvent> {
        (self.pad, self.frames) = (self.pad.then(buttons), self.frames.wrapping_add(1));
        for peer in &mut self.peers {
            peer.silent_frames = peer.silent_frames.saturating_add(1);
            if peer.silent_frames > SILENT_FRAMES {
                peer.known = 0;
            }
        }
        // A console hears its own words too, so this is when the transfers have stopped.
        self.own = self.own.filter(|own| self.peers[own.index()].known != 0);

        match &mut self.phase {
            Phase::Called(players) | Phase::Calling { players, unanswered: Players::NONE, .. } => {
                return self.own.map(|own| LobbyEvent::Started(Group { own, players: *players }));
            }
            Phase::Calling { frames: CALLING_FRAMES, .. } => self.phase = Phase::Gathering,
            Phase::Calling { frames, .. } => *frames += 1,
            Phase::Gathering if self.pad.pressed(Button::B) => return Some(LobbyEvent::Cancelled),
            Phase::Gathering if self.pad.pressed(Button::Start) || self.pad.pressed(Button::A) => {
                self.start();
            }
            Phase::Gathering => {}
        }
        None
    }

    /// Does what the host's Start button does, if this is the host and it has company.
    pub fn start(&mut self) {
        if self.can_start() && matches!(self.phase, Phase::Gathering) {
            let players = self.ready();
            let unanswered = players.without(Player::One);
            self.phase = Phase::Calling { players, unanswered, frames: 0 };
        }
    }

    fn can_start(&self) -> bool {
        self.own == Some(Player::One) && self.ready().has(Player::One) && self.ready().len() > 1
    }

    /// The consoles that have this ROM and a seat in the game, this one too.
    pub fn ready(&self) -> Players {
        let is_ready = |it: &Player| self.peers[it.index()].identity() == Some(self.identity);
        Players::first(self.game.most()).iter().filter(is_ready).collect()
    }

    /// What to send in this frame.
    pub fn words(&self) -> Words {
        // Frames overlap by a byte, so that none is always the one that a short frame leaves out.
        let hello = |word| {
            let (mut identity, index) = (self.identity, (self.frames % 16 * 3 + word) % 16);
            Message::Hello { index, byte: identity.byte(index).map_or(0, |byte| *byte) }
        };
        core::array::from_fn(|word| match self.phase {
            Phase::Calling { players, .. } if word % 2 == 1 => Message::Start(players).encode(),
            _ => hello(word).encode(),
        })
    }

    /// Lends what the player is to see.
    pub fn show(&self, show: impl FnOnce(&Panel<'_>)) {
        let seats = Some(Seats { taken: self.ready(), own: self.own });
        let say = |first: &dyn Display, second: &dyn Display| {
            show(&Panel { title: "LINK CABLE", seats, lines: &[first, second] });
        };
        let stranger = Player::ALL.into_iter().find_map(|player| {
            let identity = self.peers[player.index()].identity()?;
            (identity != self.identity).then_some((player.number(), identity.title))
        });
        let keys = if self.can_start() { "START: play   B: back" } else { "B: back" };
        match (self.phase, self.own, stranger) {
            (Phase::Calling { .. } | Phase::Called(_), ..) => say(&"Starting", &""),
            (_, None, _) => say(&"Open this on every console", &keys),
            (.., Some((number, title))) if title == self.identity.title => {
                say(&format_args!("P{number} has another version"), &keys);
            }
            (.., Some((number, title))) => {
                say(&format_args!("P{number} has {}", Title(title)), &keys);
            }
            (_, Some(own), _) if own.index() >= self.game.most() => {
                say(&format_args!("This game is for {}", self.game.most()), &keys);
            }
            _ if self.can_start() => say(&"Is everybody here?", &keys),
            _ if self.ready().len() > 1 => say(&"Waiting for P1 to start", &keys),
            _ => say(&"Waiting for the others", &keys),
        }
    }
}

/// Another console's bytes, as text.
struct Title([u8; 12]);

impl Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = self.0.into_iter().take_while(|&byte| byte != 0);
        letters.try_for_each(|it| {
            f.write_char(if matches!(it, b' '..=b'~') { it.into() } else { '?' })
        })
    }
}
