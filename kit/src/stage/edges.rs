//! The edges between the levels of a world.
//!
//! Only one level is loaded, and its sides are walls. So the hero crosses a side just before he would
//! meet it, and the top or the bottom as his middle passes it.

use destructure_engine::level::{CELL, Cell, Placement, Terrain};
use destructure_engine::prelude::*;

use crate::hero::Hero;
use crate::play::Play;
use crate::progress::Progress;

/// How many rows of a neighbour above or below are copied to just beyond this level's edge.
const SEAM_ROWS: i32 = 2;
/// How many of the terrain's changes they may take.
const SEAM_PATCHES: usize = Terrain::MAX_PATCHES / 2;
/// How many columns one call copies.
pub(super) const SEAM_COLUMNS: i32 = 32;

/// The level that a hero is leaving for, and how far he must be shifted to be in it.
#[inline(always)]
pub(super) fn crossing(cx: &Play<'_, '_>, hero: &Hero) -> Option<(LevelId, Vec2)> {
    let (rect, size) = (hero.character.rect(), cx.world.terrain().bounds().max);
    let reach = Tuning::MAX_SPEED;
    let is_inside = reach < rect.min.x
        && rect.max.x < size.x - reach
        && px(0) < rect.min.y
        && rect.max.y < size.y;
    if is_inside || !hero.is_active() { None } else { cross(cx, hero, rect, size) }
}

#[inline(never)]
fn cross(cx: &Play<'_, '_>, hero: &Hero, rect: Rect, size: Vec2) -> Option<(LevelId, Vec2)> {
    let speed = hero.character.velocity().x;
    let way = match speed.to_bits() {
        ..0 => Some(Facing::Left),
        0 => hero.intent.way(),
        1.. => Some(Facing::Right),
    };
    // He may gain some speed in the tick that would take him to the wall.
    let reach = speed.abs() + px(2);
    let (step, slack) = if !(px(0)..size.y).contains(&rect.centre().y) {
        (px(0), Vec2::px(1, 0))
    } else if rect.min.x < reach && way == Some(Facing::Left) {
        (-rect.max.x, Vec2::px(0, 1))
    } else if size.x - rect.max.x < reach && way == Some(Facing::Right) {
        (size.x - rect.min.x, Vec2::px(0, 1))
    } else {
        return None;
    };

    let here = Placement::of(cx.assets, cx.world.terrain().level()?)?;
    let beyond = rect.moved(here.rect().min + Vec2::new(step, px(0)));
    let there = here.neighbours().find(|it| it.rect().contains(beyond.centre()))?;
    let (level, arrived) =
        (Level::open(cx.assets, there.level())?, beyond.moved(-there.rect().min));
    // Two openings seldom line up to the pixel.
    let mut tries = [0, -4, 4, -8, 8].into_iter().map(|by| arrived.moved(slack * px(by)));
    let free = tries.find(|&it| {
        !Cells::under(it).iter().any(|it| tile_now(&level, cx.progress, it).is(Tile::SOLID))
    })?;
    Some((level.id(), free.min - rect.min))
}

/// A cell of a level that is not loaded, whose broken blocks are only in the progress.
fn tile_now(level: &Level, progress: &Progress, cell: Cell) -> Tile {
    let tile = level.tile(cell);
    let is_broken = tile.is(Tile::BREAKABLE) && progress.broken(level).any(|it| it.contains(cell));
    if is_broken { Tile::EMPTY } else { tile }
}

/// Only a level's own blocks can be broken from it.
const fn unbreakable(tile: Tile) -> Tile {
    if tile.is(Tile::BREAKABLE) { Tile::SOLID } else { tile }
}

/// Copies the nearest rows of the levels above and below to where this one's top and bottom are open,
/// from a column on. He can then stand, climb and bump his head there, while his middle is still here.
#[inline(never)]
pub(super) fn copy_seams(
    world: &mut World<'_>,
    assets: &Pack,
    progress: &Progress,
    here: Placement,
    from: i32,
) {
    let (corner, last) = (here.rect().min, Cells::under(world.terrain().bounds()).last);
    let columns = from..(from + SEAM_COLUMNS).min(last.column + 1);
    for there in here.neighbours() {
        let (edge, first_row) = match there.rect() {
            rect if rect.max.y == corner.y => (0, -SEAM_ROWS),
            rect if rect.min.y == here.rect().max.y => (last.row, last.row + 1),
            _ => continue,
        };
        let Some(level) = Level::open(assets, there.level()) else { continue };
        let origin = Cell::at(corner - there.rect().min + Vec2::px(CELL / 2, CELL / 2));
        let span = -origin.column..Cells::under(level.bounds()).last.column + 1 - origin.column;
        let columns = columns.start.max(span.start)..columns.end.min(span.end);
        let tiles_at = |terrain: &Terrain, column: i32| {
            let is_open = !terrain.tile(Cell { column, row: edge }).is(Tile::SOLID);
            let cell =
                |row| Cell { column: origin.column + column, row: origin.row + first_row + row };
            is_open.then(|| [0, 1].map(|row| unbreakable(tile_now(&level, progress, cell(row)))))
        };
        let mut start = columns.start;
        while start < columns.end {
            let tiles = tiles_at(world.terrain(), start);
            let is_other = |&column: &i32| tiles_at(world.terrain(), column) != tiles;
            let end = (start + 1..columns.end).find(is_other).unwrap_or(columns.end);
            for (row, tile) in (first_row..).zip(tiles.into_iter().flatten()) {
                if tile != Tile::EMPTY && world.terrain().patches().len() < SEAM_PATCHES {
                    let [first, last] = [start, end - 1].map(|column| Cell { column, row });
                    world.set_tiles(Cells { first, last }, tile, Look::Unchanged).ok();
                }
            }
            start = end;
        }
    }
}
