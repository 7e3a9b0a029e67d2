//! Changes tiles, and wakes and refits the bodies near them.

use crate::level::{CELL, Cell, Cells, Look, TerrainFull, Tile};
use crate::math::{Rect, Vec2, pixel};
use crate::physics::broad_phase::{for_each_near, sorted};
use crate::physics::solver::terrain;
use crate::physics::store::{SlotSet, Store, flag};

pub fn set(store: &mut Store<'_>, cells: Cells, tile: Tile, look: Look) -> Result<(), TerrainFull> {
    store.shared.terrain.patch(cells, tile, look)?;
    let mut near = SlotSet::EMPTY;
    for_each_near(store, cells.rect(), |_, index| near.insert(index));
    while let Some(index) = near.next(0) {
        near.remove(index);
        if store.slots[index].is(flag::DYNAMIC) {
            store.disturb(index);
            sorted::remove(store, index);
            terrain::fit_body(store, index);
            sorted::insert(store, index);
        }
    }
    Ok(())
}

pub fn break_block(store: &mut Store<'_>, point: Vec2, tile_size: u8) -> Option<Rect> {
    let is_breakable = |cell| store.terrain().tile(cell).is(Tile::BREAKABLE);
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
    set(store, cells, Tile::EMPTY, Look::Erased).ok()?;
    Some(cells.rect())
}
