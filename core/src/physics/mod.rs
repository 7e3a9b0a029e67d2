//! The solver: boxes that squish, circles, links, and what a game can ask of them.
//!
//! A box is two corners, each moved by verlet integration, with a width spring and a height spring
//! between them. A step has four stages, and goes through each once, as more would erase the squish.
//!
//! 1. **Integrate** (`kernel::integrate`). Each body moves by its velocity and gravity, and its
//!    springs restore its size. The bodies are sorted by their left edges, as they nearly are.
//! 2. **Pairs** (`kernel::pairs`). Two boxes that overlap have their touching edges pushed apart.
//!    Only those edges move, so they squish. A supported box takes less of the push than the one on
//!    top of it, which holds towers up; for that it may not keep an upward velocity.
//! 3. **Links** (`joint`), after the pairs, so that a bridge spreads a load in the step it gets it.
//! 4. **Terrain** (`kernel::tiles`). Each edge is swept from where it was, so nothing tunnels. This
//!    comes last, so tiles never yield.
//!
//! The kernels know plain boxes, plain balls and flat tiles. They hand every other case back, to
//! `special` and to `rough`, which run from ROM.

mod body;
mod contact;
mod def;
mod joint;
mod kernel;
mod lift;
mod link;
mod motion;
mod obstacle;
mod order;
mod patch;
mod query;
mod ray;
mod rough;
mod round;
mod seat;
mod set;
mod shove;
mod slot;
mod special;
mod step;
mod storage;
mod world;

pub use body::{Body, BodyId, BodyKind, Layers, Shape, Side};
pub use contact::{Contact, Phase};
pub use def::{BodyDef, SpawnError};
pub use link::{Link, LinkDef, LinkError, LinkId};
pub use ray::RayHit;
pub use storage::{Bodies, Capacity};
pub use world::World;

pub(crate) use obstacle::Obstacle;
use slot::{PX, Span, Spans};

/// Every body lies between these on both axes: the largest level, and a margin.
const NEAR: i32 = -8192 * PX;
const FAR: i32 = 40_960 * PX;

#[inline(always)]
const fn is_in_reach([x, y]: Spans) -> bool {
    #[inline(always)]
    const fn holds(Span { low, high }: Span) -> bool {
        NEAR <= low && low <= high && high <= FAR
    }
    holds(x) && holds(y)
}
