//! The hardware's four layers, kept in step with the camera, the clock and the terrain.

pub mod affine_record;
mod animation;
mod area;
pub(super) mod cost;
mod layer;
mod paint;
mod picture;
pub mod record;
mod registers;
pub mod room;
mod tile_pool;
mod upload;

pub(super) use layer::Layer;
pub(super) use picture::Layers;
pub(super) use registers::Style;
