//! `Surface`: the answer to a probe for the highest floor.

use crate::level::tile::Tile;
use crate::math::Fix;

/// The top of something solid.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub y: Fix,
    pub tile: Tile,
}
