//! Rigid and squishy bodies: boxes, circles and links, and what a game can ask of them.
//!
//! A box is two corners, each moved by verlet integration, with a width spring and a height spring
//! between them. Overlaps are solved by moving only the edges that touch, once a step, which is what
//! makes boxes squish. Start at [`World`].

// Each module imports only those above it.
//
//   geometry      spans and unit vectors, in raw fixed-point bits
//   store         the data: bodies, links and contacts
//   broad_phase   bodies sorted by x: which are in an area, and which pairs may touch
//   solver        the stages of a step, in Rust and in ARM assembly
//   query         what a game asks between steps
//   edit          what a game changes between steps
//   step          the order of the stages
//   world         the public API over all of these
//   for_characters  what the controller needs beyond that
//   capacity      `Bodies<N>`, which owns the memory and lends it as a `World`

mod broad_phase;
pub(crate) mod capacity;
mod edit;
mod for_characters;
mod geometry;
mod query;
mod solver;
mod step;
mod store;
mod world;

pub(crate) use capacity::Storage;
pub use capacity::{Bodies, Capacity};
pub use edit::{BodyDef, KindError, LinkDef, LinkError, SpawnError};
pub use query::RayHit;
pub use store::{Body, BodyId, BodyKind, Contact, Layers, Link, LinkId, Phase, Shape, Side};
pub use world::World;

pub(crate) use broad_phase::{Batch, Found};
pub(crate) use for_characters::BodyTraits;
