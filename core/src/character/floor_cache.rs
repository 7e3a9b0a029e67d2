//! The floor in each column of cells around a character, so that he walks without reading tiles.

use destructure_macros::kernel_or_rom;

use super::motion::{Edges, IN_CELL};
use crate::level::{CELL_SHIFT, Cell, Slope, Surface, Terrain, Tile};
use crate::math::{Facing, Fix, Rect, Vec2};

/// Tiles that end a plain walk.
pub const SPECIAL_TILES: Tile = Tile::HAZARD.or(Tile::WATER);

/// It is only a cache, and not part of the state. It is emptied when the terrain or his height changes.
#[derive(Clone, Copy, Debug)]
pub struct FloorCache {
    /// Each at its `x`, modulo their number.
    columns: [Column; 8],
}

/// Some rows of a column that he can walk in, and what ends them.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
struct Column {
    x: i16,
    top: i16,
    /// The row under the last.
    floor: i16,
    /// What is in that row. It has no kind of floor unless it is a plain one.
    tile: Tile,
}

impl Column {
    /// Whether it begins over a box's head, and would not be read further down.
    fn suits(&self, me: &Edges) -> bool {
        let (head, floor) = (me.top >> CELL_SHIFT, i32::from(self.floor));
        let clearance = (floor << CELL_SHIFT) - me.bottom;
        let least = if self.tile.is(Tile::ONE_WAY) { 0 } else { IN_CELL + 1 };
        (i32::from(self.top)..=floor).contains(&head)
            && (self.tile.is(Tile::WALLS) || clearance >= least)
    }
}

/// An `x` that no column has.
const NOWHERE: i16 = i16::MAX;

impl Default for FloorCache {
    fn default() -> Self {
        Self { columns: [Column { x: NOWHERE, top: 0, floor: 0, tile: Tile::EMPTY }; _] }
    }
}

impl FloorCache {
    /// Call it when anything but a plain walk has moved him.
    #[inline]
    pub fn revise(&mut self, me: &Rect) {
        let me = Edges::of(*me);
        for column in self.columns.iter_mut().filter(|it| it.x != NOWHERE && !it.suits(&me)) {
            column.x = NOWHERE;
        }
    }

    /// Whether a flat floor is known to begin at a point.
    #[inline(always)]
    pub const fn is_flat_at(&self, point: Vec2) -> bool {
        let x = point.x.to_bits() >> CELL_SHIFT;
        let known = &self.columns[x as usize % 8];
        known.x as i32 == x
            && (known.floor as i32) << CELL_SHIFT == point.y.to_bits()
            && known.tile.is(Tile::SOLID.or(Tile::ONE_WAY))
    }

    /// Whether a box stands on this flat floor in all its columns, and for `margin` beyond.
    #[inline(always)]
    pub fn is_level<const KERNEL: bool>(
        &mut self,
        terrain: &Terrain,
        me: &Edges,
        margin: i32,
        floor: Tile,
    ) -> bool {
        let (mut x, last) =
            ((me.left - margin) >> CELL_SHIFT, (me.right + margin - 1) >> CELL_SHIFT);
        loop {
            let column = self.column::<KERNEL>(terrain, me, x);
            if (column.floor as i32) << CELL_SHIFT != me.bottom
                || column.tile.to_bits() != floor.to_bits()
            {
                return false;
            }
            if x >= last {
                return true;
            }
            x += 1;
        }
    }

    /// Call it when his head rises to another row. Says whether that is free all along a box.
    #[inline(always)]
    pub const fn raise_head(&mut self, me: Edges) -> bool {
        let (mut x, last) = (me.left >> CELL_SHIFT, (me.right - 1) >> CELL_SHIFT);
        let mut at = 0;
        while at < self.columns.len() {
            if self.columns[at].top as i32 > me.top >> CELL_SHIFT {
                self.columns[at].x = NOWHERE;
            }
            at += 1;
        }
        while x <= last && self.columns[x as usize % 8].x as i32 == x {
            x += 1;
        }
        x > last
    }

    /// Whether a probe at `x`, from a box's feet down to `lowest`, would surely find a floor.
    #[inline(always)]
    pub fn has_floor_at<const KERNEL: bool>(
        &mut self,
        terrain: &Terrain,
        me: &Edges,
        x: i32,
        lowest: i32,
    ) -> bool {
        let Column { floor, tile, .. } = *self.column::<KERNEL>(terrain, me, x >> CELL_SHIFT);
        let top = (floor as i32) << CELL_SHIFT;
        if tile.is(Tile::SLOPE) && top + IN_CELL >= me.bottom {
            top + depth_in(tile, x & IN_CELL, (x & IN_CELL) + 1) <= lowest
        } else if top >= me.bottom {
            tile.is(Tile::FLOORS) && top <= lowest
        } else {
            terrain.tile_by_call(Cell::at(Vec2::from_bits(x, me.bottom))).is(Tile::SOLID)
        }
    }

    /// Reads the column at `x` before it is needed.
    #[inline(always)]
    pub fn prefetch<const KERNEL: bool>(&mut self, terrain: &Terrain, me: &Edges, x: i32) {
        self.column::<KERNEL>(terrain, me, x >> CELL_SHIFT);
    }

    #[inline(always)]
    fn column<const KERNEL: bool>(&mut self, terrain: &Terrain, me: &Edges, x: i32) -> &Column {
        let known = &mut self.columns[x as usize % 8];
        if known.x as i32 != x {
            read::<KERNEL>(known, terrain, me, x);
        }
        known
    }
}

/// The highest thing in the columns of a box, however far under or over its feet.
///
/// If that is a floor that the box can reach, it is what `Terrain::highest` would find, and the box
/// touches no hazard or water on the way.
#[kernel_or_rom(walk)]
pub fn highest<const KERNEL: bool>(
    cache: &mut FloorCache,
    terrain: &Terrain,
    me: &Edges,
    facing: Facing,
) -> Surface {
    let (mut x, mut best_x) = (me.left >> CELL_SHIFT, 0);
    let (mut best_y, mut best_tile) = (i32::MAX, Tile::EMPTY);
    loop {
        let Column { floor, tile, .. } = *cache.column::<KERNEL>(terrain, me, x);
        let (left, mut y) = (x << CELL_SHIFT, (floor as i32) << CELL_SHIFT);
        if y <= best_y && tile.is(Tile::SLOPE) {
            let depth = depth_in(tile, me.left - left, me.right - left);
            // A slope that is as low as its cell would tie with the next row.
            if depth > IN_CELL {
                return Surface { y: Fix::MIN, tile: Tile::EMPTY };
            }
            y += depth;
        }
        let is_nearer_the_middle =
            best_x + left + IN_CELL + 1 < me.left + me.right + facing.apply(Fix::DELTA).to_bits();
        if y < best_y || y == best_y && is_nearer_the_middle {
            (best_x, best_y, best_tile) = (left, y, tile);
        }
        x += 1;
        if x << CELL_SHIFT >= me.right {
            return Surface { y: Fix::from_bits(best_y), tile: best_tile };
        }
    }
}

/// How far under the top of its cell a slope is, where it is highest between two points.
#[inline(always)]
const fn depth_in(slope: Tile, from: i32, to: i32) -> i32 {
    const SIDE: i32 = IN_CELL + 1;
    let Some(Slope { left, right }) = slope.slope() else { return 0 };
    let rise = right as i32 - left as i32;
    let uphill = match rise < 0 {
        true if from < 0 => 0,
        true => from,
        false if to > SIDE => SIDE,
        false => to,
    };
    SIDE - ((left as i32 * SIDE + rise * uphill) >> 3)
}

/// Reads a column, far enough over and under a box to last while it climbs or descends past.
#[kernel_or_rom(walk)]
fn read<const KERNEL: bool>(column: &mut Column, terrain: &Terrain, me: &Edges, x: i32) {
    let (head, margin) =
        (me.top >> CELL_SHIFT, ((me.right - me.left) >> CELL_SHIFT) + 2 + KERNEL as i32);
    let (mut top, last) = (head - margin, (me.bottom >> CELL_SHIFT) + margin);
    let (mut row, mut over) = (top, Tile::EMPTY);
    let mut tiles = terrain.down_from(Cell { column: x, row });
    let mut tile = loop {
        let tile = tiles.read();
        if tile.is(Tile::WALLS.or(SPECIAL_TILES)) {
            if row >= head {
                break tile;
            }
            top = row + 1;
        } else if row == last || tile.is(Tile::ONE_WAY) && row << CELL_SHIFT >= me.bottom {
            break tile;
        } else if tile.is(Tile::ONE_WAY) {
            // It would be a floor if his feet rose to it.
            let highest_head = (((row << CELL_SHIFT) - me.bottom + me.top) >> CELL_SHIFT) + 1;
            top = if top > highest_head { top } else { highest_head };
        }
        (over, row) = (tile, row + 1);
    };
    // A slope that crosses from one row to the next is stored in two parts.
    let is_split = tile.is(Tile::SLOPE)
        && over.or(terrain.tile_by_call(Cell { column: x, row: row + 1 })).is(Tile::SLOPE);
    if is_split || tile.is(SPECIAL_TILES) {
        tile = Tile::EMPTY;
    }
    let (floor, tile) = if top > head { (head, Tile::EMPTY) } else { (row, tile) };
    *column = Column { x: x as i16, top: top as i16, floor: floor as i16, tile };
}
