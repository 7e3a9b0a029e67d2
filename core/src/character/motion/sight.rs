//! The cells that a character takes up, which change only every few ticks.

use super::kinds_in;
use crate::level::{Cells, Terrain, Tile};
use crate::math::Rect;

/// The kinds of tile in some whole cells. It only saves looking again, so it is not part of the state.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::character) struct Sight {
    area: Rect,
    kinds: Tile,
}

impl Sight {
    /// Every kind of tile that a box is in.
    #[inline(always)]
    pub fn look(&mut self, terrain: &Terrain, rect: &Rect) -> Tile {
        let area = Cells::under(*rect).rect();
        if area != self.area {
            *self = Self { area, kinds: kinds_in(terrain, &area) };
        }
        self.kinds
    }

    /// Whether an area is known to hold no wall and no floor.
    #[inline(always)]
    pub(super) fn shows_air(&self, area: &Rect) -> bool {
        let Rect { min, max } = &self.area;
        !self.kinds.is(Tile::SOLID.or(Tile::SLOPE).or(Tile::ONE_WAY))
            && area.max.y <= max.y
            && area.min.x >= min.x
            && area.max.x <= max.x
            && area.min.y >= min.y
    }
}
