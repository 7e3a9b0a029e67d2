//! Turns ggrs's messages into bytes and back, and keeps from it those that it would not survive.
//!
//! ggrs trusts its peers. Its decoder indexes past a run that is cut short and allocates whatever a
//! run claims, and input from far ahead fails an assertion. A message's fields are private, so they
//! are read here through a copy of its layout.

use ggrs::{Frame, Message};
use serde::Deserialize;

/// The numbers of the kinds of message that need a look.
const SYNC_REQUEST: u32 = 0;
const SYNC_REPLY: u32 = 1;
const INPUT: u32 = 2;
const CHECKSUM_REPORT: u32 = 6;
/// The fewest bytes that a frame's input decodes from: its length.
const FRAME_BYTES: u64 = 2;

#[derive(Deserialize)]
struct InputMessage<'a> {
    /// Whether each player is disconnected, and their last frame.
    statuses: Vec<(bool, Frame)>,
    asks_to_disconnect: bool,
    first_frame: Frame,
    _acknowledged: Frame,
    runs: &'a [u8],
}

pub fn encode(message: &Message) -> Vec<u8> {
    postcard::to_allocvec(message).unwrap_or_default()
}

/// The reply to a message, if it is part of ggrs's greeting.
///
/// That takes five round trips to prove what the handshake and the token already have, so it is
/// answered here and never sent. A sender's number of 0 has ggrs accept any.
pub fn reply_to_greeting(bytes: &[u8]) -> Option<Message> {
    let (_magic, kind, challenge) = postcard::from_bytes::<(u16, u32, u32)>(bytes).ok()?;
    let reply = (kind == SYNC_REQUEST).then_some((0_u16, SYNC_REPLY, challenge))?;
    postcard::from_bytes(&postcard::to_allocvec(&reply).ok()?).ok()
}

/// The message, unless it is damaged or could hold input from beyond the frame `horizon`.
pub fn decode(bytes: &[u8], horizon: Frame) -> Option<Message> {
    let ((_magic, kind), body) = postcard::take_from_bytes::<(u16, u32)>(bytes).ok()?;
    let is_sound = match kind {
        INPUT => postcard::from_bytes::<InputMessage<'_>>(body).ok()?.is_sound(horizon),
        // The session compares checksums itself.
        CHECKSUM_REPORT => false,
        _ => true,
    };
    is_sound.then(|| postcard::from_bytes(bytes).ok())?
}

impl InputMessage<'_> {
    fn is_sound(&self, horizon: Frame) -> bool {
        // A player leaves by the start of a new round, never within one.
        let disconnects = self.asks_to_disconnect || self.statuses.iter().any(|status| status.0);
        let last_frame = u64::try_from(self.first_frame).ok().zip(decoded_length(self.runs));
        let last_frame = last_frame.map(|(first, bytes)| first + bytes / FRAME_BYTES);
        !disconnects && last_frame.is_some_and(|last| last <= horizon as u64)
    }
}

/// Each run starts with a varint. If that is odd, it stands for a quarter as many equal bytes. If
/// it is even, half as many bytes follow it.
fn decoded_length(mut runs: &[u8]) -> Option<u64> {
    let mut length = 0;
    while !runs.is_empty() {
        let (head, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let (count, stored) = if head % 2 == 1 { (head / 4, 0) } else { (head / 2, head / 2) };
        runs = rest.get(stored.into()..)?;
        length += u64::from(count);
    }
    Some(length)
}
