use crate::level::{CELL, Cell, Cells, Look, Tile};
use crate::math::{Rect, Vec2, pixel};
use crate::physics::World;

/// Removes the breakable tile at a point, and gives the area it took up.
///
/// `tile_size` is that of the level's tiles, in pixels. Nothing breaks if the terrain has no room
/// for another change.
pub fn break_block(world: &mut World<'_>, point: Vec2, tile_size: u8) -> Option<Rect> {
    if !world.terrain().tile_at(point).is(Tile::BREAKABLE) {
        return None;
    }
    let side = i32::from(tile_size).max(CELL);
    let corner = |at| pixel(at).div_euclid(side) * side;
    let mut cells = Cells::under(Rect::px(corner(point.x), corner(point.y), side, side));
    if !cells.iter().all(|cell| world.terrain().tile(cell).is(Tile::BREAKABLE)) {
        // The level's tiles are smaller than was said, and their neighbours must stay.
        cells = Cells { first: Cell::at(point), last: Cell::at(point) };
    }
    world.set_tiles(cells, Tile::EMPTY, Look::Erased).ok()?;
    Some(cells.rect())
}
