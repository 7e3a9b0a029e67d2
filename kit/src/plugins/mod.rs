//! The kit's plug-ins that are not entities.

mod ambience;
mod carrying;
mod hearts;
mod map;
mod melee;
mod props;
mod shots;

pub use ambience::{Darkness, Music};
pub use carrying::Carrying;
pub use hearts::Hearts;
pub use map::Map;
pub use melee::Melee;
pub use props::Props;
pub use shots::Shots;
