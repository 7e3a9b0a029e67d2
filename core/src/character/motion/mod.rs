//! Moves a box exactly through tiles and bodies. It knows nothing of jumps or ladders.
//!
//! The box never overlaps anything solid, so on a slope it rests on its uphill corner. Every rule
//! is written for a way rather than for left or right, so a mirrored level gives a mirrored path.

mod mover;
mod obstacles;
mod rects;
mod riding;
mod tile_cache;

pub use mover::{ESCAPE_RANGE, Ground, Mover, OneWays, Pushed};
pub use obstacles::Obstacles;
pub use rects::{
    NO_AREA, below, beside, between_x, between_y, centre_line, front, to_grid_line, way_and_size,
};
pub use riding::Ride;
pub use tile_cache::{TileCache, is_under_water};
