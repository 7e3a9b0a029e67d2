//! The kit's plug-ins that are not entities.

mod ambience;
mod controls;
mod hearts;
mod map;
mod props;
mod shots;

pub use ambience::{Darkness, Music};
pub use controls::{Carrying, Melee};
pub use hearts::Hearts;
pub use map::Map;
pub use props::Props;
pub use shots::Shots;
