//! The hardware's four layers, kept in step with the camera, the clock and the terrain.

mod animation;
mod area;
pub(super) mod cost;
mod layer;
mod paint;
pub mod record;
mod stack;
mod tile_pool;
mod upload;

pub(super) use stack::Layers;
