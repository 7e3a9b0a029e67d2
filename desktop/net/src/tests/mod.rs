//! Whole games on loopback, through a relay that loses, delays, doubles and reorders.

mod handshake;
mod junk;
mod play;
mod relay;
mod table;
