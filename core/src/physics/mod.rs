//! The solver: boxes that squish, and all that goes with them.

mod body;
mod def;
mod kernel;
mod lift;
mod motion;
mod order;
mod query;
mod shove;
mod slot;
mod step;
mod storage;
mod world;

pub use body::{Body, BodyId, BodyKind, Layers, Shape, Side};
pub use def::{BodyDef, SpawnError};
pub use storage::{Bodies, Capacity};
pub use world::World;

use slot::{PX, Spans};

/// Every body lies between these on both axes: the largest level, and a margin.
const NEAR: i32 = -8192 * PX;
const FAR: i32 = 40_960 * PX;

#[inline(always)]
const fn is_in_reach([x, y]: Spans) -> bool {
    NEAR <= x.low
        && x.low <= x.high
        && x.high <= FAR
        && NEAR <= y.low
        && y.low <= y.high
        && y.high <= FAR
}
