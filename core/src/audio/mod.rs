//! Music and sound effects.
//!
//! A game says what it wants heard, and that is state, down to the sample that each sound has come to.
//! No device's clock reaches the game.

// Imports run one way: record → sound → effects, music → api → mixer.

mod api;
mod effects;
pub(crate) mod mixer;
mod music;
pub(crate) mod record;
mod sound;

pub use api::Audio;
pub use sound::{Priority, Sound, SoundHandle};
