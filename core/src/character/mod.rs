//! The character controller, for heroes and for enemies.
//!
//! A character is not a solver body: it is moved exactly against the level, lifts and crates, so
//! it is never springy. Each tick a game gives it an [`Intent`] and a [`Tuning`], and gets back
//! [`Events`]. Health, sound, animation and shots belong to the game.
//!
//! ```
//! use destructure_engine::prelude::*;
//!
//! fn tick(hero: &mut Character, walker: &mut Character, world: &mut World, pad: Pad) {
//!     if hero.tick(world, &Tuning::CLASSIC, Intent::from(pad)).has(Event::Jumped) {
//!         // Play a sound.
//!     }
//!     let onward = walker.patrol(world);
//!     walker.tick(world, &Tuning::WALKER, onward);
//!     if hero.touches(walker) && hero.hurt(&Tuning::CLASSIC) {
//!         // Take some health.
//!     }
//! }
//! ```

// Imports run one way: `intent`, `events`, `mode`, `tuning` → `motion` → `floor_cache` → `state`
// → `moves` → `stride` → `among_bodies` → `plain_walk` → `footing`, `hands` → `control`, `senses`.

mod among_bodies;
mod control;
mod events;
mod floor_cache;
mod footing;
mod hands;
mod intent;
mod mode;
mod motion;
mod moves;
mod plain_walk;
mod presets;
mod senses;
mod state;
mod stride;
mod tuning;

pub use events::{Event, Events};
pub use hands::HoldError;
pub use intent::Intent;
pub use mode::Mode;
pub use state::Character;
pub use tuning::{Hazards, Tuning};
