//! Moves a box exactly through tiles and bodies. It knows nothing of jumps or ladders.
//!
//! The box never overlaps anything solid, so on a slope it rests on its uphill corner. Every rule
//! is written for a way rather than for left or right, so a mirrored level gives a mirrored path.

mod escape;
mod mover;
mod obstacles;
mod rects;
mod riding;
mod tile_cache;

pub use escape::{Crates, ESCAPE_RANGE, HOLDING_PRESSURE, SUNK_DEPTH, YIELDING_PRESSURE};
pub use mover::{Ground, Mover, OneWays, Pushed};
pub use obstacles::{HEAD_SLACK, MARGIN, Obstacle, Obstacles, stand_among};
pub use rects::{
    Edges, IN_CELL, NO_AREA, below, beside, between_x, centre_line, front, to_grid_line,
    way_and_size,
};
pub use riding::Ride;
pub use tile_cache::{TileCache, is_under_water};
