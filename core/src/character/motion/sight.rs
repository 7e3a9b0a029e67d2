//! The cells that a character takes up, which change only every few ticks.

use super::NOWHERE;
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
            *self = Self { area, kinds: terrain.kinds_in(&area) };
        }
        self.kinds
    }

    /// An area that is known to hold no wall and no floor.
    #[inline(always)]
    pub(super) const fn air(&self) -> Rect {
        if self.kinds.is(Tile::FLOORS) { NOWHERE } else { self.area }
    }
}
