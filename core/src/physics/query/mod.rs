//! What a game or a character asks of the world between steps. Nothing here changes it.

pub mod area;
mod gap;
pub mod load;
pub mod obstacles;
pub mod ray;
pub mod row;

pub use ray::RayHit;
