//! Keeps two copies of a game's assets the same, over an encrypted connection.
//!
//! It knows no game and no window. A [`Host`] listens and gives out an [`Invitation`], with which a
//! [`Guest`] connects. Each then keeps its folder in step on threads of its own, and hands its caller
//! a [`Lane`] for whatever else the two have to say.
//!
//! Neither side trusts the other with more than asset files: see [`AssetPath`] and [`limits`].
//!
//! Only the `destructure` command links it. It makes no promise of stability.

#![deny(clippy::print_stderr, clippy::print_stdout)]

// Imports run one way: limits, notice, invitation → channel → link; files → sync; then host, guest.
mod channel;
mod files;
mod guest;
mod host;
mod invitation;
pub mod limits;
mod link;
mod notice;
mod sync;
#[cfg(test)]
mod tests;

pub use files::{AssetPath, Scope, is_code_or_project};
pub use guest::{Guest, GuestEvent};
pub use host::{Host, HostEvent};
pub use invitation::Invitation;
pub use link::{Closed, Lane};
pub use notice::{Notice, printable};
pub use sync::{Merged, Merger};
