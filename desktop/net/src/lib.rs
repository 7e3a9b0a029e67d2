//! Plays a Destructure game over UDP: the handshake, and rollback through ggrs.
//!
//! It knows no game and no window. A [`Host`] and its [`Guest`]s meet, and each then has a
//! [`Session`], which says what input to run and takes the checksums that come of it. Nothing here
//! blocks, and the time is an argument.
//!
//! Guests talk only to the host, which passes on what they send each other. So only the host must be
//! reachable. The host also has the last word on each tick, so that all agree on when a player left.
//!
//! Only the `destructure` command and an exported program link it. It makes no promise of stability.

#![deny(clippy::print_stderr, clippy::print_stdout)]

// Imports run one way: identity, row, message → packet → download, socket, round → host, guest → session.
mod download;
mod guest;
mod host;
mod identity;
mod message;
mod packet;
mod round;
mod row;
mod session;
mod socket;
#[cfg(test)]
mod tests;

pub use guest::Guest;
pub use host::Host;
pub use identity::Identity;
pub use packet::Desync;
pub use round::MAX_PREDICTION;
pub use session::{Session, Ticks};
pub use socket::{own_addresses, resolve};
