//! The pack, which holds a game's levels, art, sound and tuning, and the ids that name them.

mod id;
mod pack;

pub use id::*;
pub use pack::{Pack, PackError};
