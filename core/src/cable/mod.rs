//! The link cable's protocol, as state machines with no I/O.
//!
//! In multi-play mode a transfer gives every console one 16-bit word from each (GBATEK, "SIO Multi-Player
//! Mode"). A console may miss a transfer, and then sends its old word again. So every word stands alone,
//! and may be lost or repeated.
//!
//! A platform gives a machine each [`Transfer`], and sends the words that it asks for, in turn and over
//! and over, until it asks for others. The machines follow one another:
//!
//! 1. [`Lobby`] finds the consoles that have the same ROM, and ends with a [`Group`].
//! 2. [`SaveTransfer`] gives them the host's save, and each powers the game on with it.
//! 3. [`Lockstep`] gives each tick's input, once it has everybody's.

// Imports run one way: message → lobby, save_transfer, lockstep.
mod lobby;
mod lockstep;
mod message;
mod save_transfer;
#[cfg(test)]
mod tests;

pub use lobby::{Identity, Lobby, LobbyEvent};
pub use lockstep::{Lockstep, Pause};
pub use message::{Group, Transfer, WORDS_PER_FRAME, Words};
pub use save_transfer::SaveTransfer;
