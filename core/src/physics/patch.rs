//! Changes to the terrain, and what they do to the bodies near them.

use super::World;
use super::set::Set;
use super::slot::flag;
use crate::level::{CELL, Cell, Cells, Look, TerrainFull, Tile};
use crate::math::{Rect, Vec2, pixel};

impl World<'_> {
    /// Changes cells, and wakes the bodies around them. One that is now in a wall steps out, if
    /// there is room within 16 px.
    pub fn set_tiles(&mut self, cells: Cells, tile: Tile, look: Look) -> Result<(), TerrainFull> {
        self.shared.terrain.patch(cells, tile, look)?;
        let mut near = Set::EMPTY;
        self.each_near(cells.rect(), |_, index| near.insert(index));
        while let Some(index) = near.next(0) {
            near.remove(index);
            if self.slots[index].is(flag::DYNAMIC) {
                self.slots[index].wake();
                self.unlist(index);
                self.arrive(index);
                self.list(index);
            }
        }
        Ok(())
    }

    /// Removes the breakable tile at a point, and gives the area it took up.
    ///
    /// `tile_size` is that of the level's tiles, in pixels. Nothing breaks if the terrain has no
    /// room for another change.
    pub fn break_block(&mut self, point: Vec2, tile_size: u8) -> Option<Rect> {
        let is_breakable = |cell| self.terrain().tile(cell).is(Tile::BREAKABLE);
        let hit = Cell::at(point);
        if !is_breakable(hit) {
            return None;
        }
        let side = i32::from(tile_size).max(CELL);
        let corner = |at| pixel(at).div_euclid(side) * side;
        let mut cells = Cells::under(Rect::px(corner(point.x), corner(point.y), side, side));
        if !cells.iter().all(is_breakable) {
            // The level's tiles are smaller than was said, and their neighbours must stay.
            cells = Cells { first: hit, last: hit };
        }
        self.set_tiles(cells, Tile::EMPTY, Look::Erased).ok()?;
        Some(cells.rect())
    }
}
