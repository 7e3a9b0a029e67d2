//! What a game or a character asks of the world between steps. Nothing here changes it.

pub mod area;
pub mod obstacles;
pub mod ray;

pub use ray::RayHit;
