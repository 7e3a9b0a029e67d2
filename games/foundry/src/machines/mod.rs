//! Things that work by themselves, or when they are shot.

mod bomb;
mod chute;
mod hanging;
mod piston;

pub use bomb::Bomb;
pub use chute::Chute;
pub use hanging::Hanging;
pub use piston::Piston;
