//! Keeps each body large enough, and sweeps its edges through the terrain.

use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::slot::{PX, Slot, Span, TOP_SPEED, X, Y, flag, limit, max, min};
use crate::physics::{FAR, NEAR, World};

/// An edge of a body that lies deep in another travels no further in a tick.
pub const CROWD_SPEED: i32 = 2 * PX;
/// A supported box takes back a sideways travel under this, 1/16 px for each edge, or piles creep.
pub const STICKS: i32 = PX / 8;
/// How many lines of cells the world has before the first.
pub const NEAR_LINES: i32 = -NEAR >> CELL_SHIFT;

/// How many columns and rows the world has. A body whose edge leaves them is lost.
#[inline(always)]
pub const fn lines(terrain: &Terrain) -> [u32; 2] {
    /// Deep enough to hide the tallest body.
    const ABYSS: u32 = 36;
    let (all, rows) = (((FAR - NEAR) >> CELL_SHIFT) as u32, terrain.grid().rows);
    [all, if rows == 0 { all } else { NEAR_LINES as u32 + rows + ABYSS }]
}

pub fn finish(world: &mut World<'_>, mut special: impl FnMut(&mut World<'_>, usize)) {
    for place in 0..world.len() {
        let index = world.order[place].index();
        let [_, [lift, _]] = world.slots[usize::from(world.slots[index].base)].carry();
        let slot = &mut world.slots[index];
        if !slot.is(flag::AWAKE) {
            slot.flags &= !(flag::STIRRED | flag::CROWDED | flag::SLIDES);
            continue;
        }
        if slot.is(flag::WAS_SUPPORTED) && slot.is(flag::SLIDES | flag::WAS_RIDING) {
            stick(slot, if slot.is(flag::WAS_RIDING) { lift } else { 0 });
        }
        if !slot.is(flag::SPECIAL_TILES) && is_hindered(slot) {
            confine(slot, &world.shared.terrain);
        }
        if slot.is(flag::SPECIAL_TILES) {
            special(world, index);
        }
    }
}

fn stick(slot: &mut Slot, lift: i32) {
    let slip = slot.travel(X) - 2 * lift;
    if slip.abs() < STICKS && !slot.is(flag::ROUND) {
        slot.now[X].low -= slip >> 1;
        slot.now[X].high -= slip - (slip >> 1);
    }
}

/// Whether a body may be too small, or is not in the same cells as before.
fn is_hindered(slot: &Slot) -> bool {
    let crossed = crossings(slot.was[X], slot.now[X]) | crossings(slot.was[Y], slot.now[Y]);
    crossed >> CELL_SHIFT != 0
        || slot.is(flag::CROWDED | flag::FIRM)
        || slot.now[X].size() < slot.least_size(X)
        || slot.now[Y].size() < slot.least_size(Y)
}

#[inline(always)]
const fn crossings(was: Span, now: Span) -> i32 {
    (was.low ^ now.low) | ((was.high - 1) ^ (now.high - 1))
}

/// Sweeps a body from where it was, y and then x, and stops each edge at the first wall. Returns
/// the edges that were stopped.
///
/// A body that meets a slope, or a circle that meets a corner, is left part-way and `ROUGH`.
pub fn confine(slot: &mut Slot, terrain: &Terrain) -> u32 {
    let mut stopped = 0;
    for axis in [Y, X] {
        restrain(slot, axis);
        for high in [true, false] {
            match sweep(slot, terrain, axis, high) {
                Swept::Free => {}
                Swept::Stopped => stopped |= flag::low_edge(axis) << u32::from(high),
                Swept::Rough => {
                    slot.flags |= flag::ROUGH;
                    return stopped;
                }
            }
        }
    }
    stopped
}

enum Swept {
    Free,
    Stopped,
    Rough,
}

/// Takes one edge through each line of cells that it enters.
fn sweep(slot: &mut Slot, terrain: &Terrain, axis: usize, high: bool) -> Swept {
    let (was, now) = (slot.was[axis], slot.now[axis]);
    let (step, from, to) =
        if high { (1, was.high - 1, now.high - 1) } else { (-1, was.low, now.low) };
    let across = if axis == Y { slot.was[X] } else { slot.now[Y] };
    let lands = high && axis == Y;
    let walls = if lands { Tile::SOLID | Tile::ONE_WAY } else { Tile::SOLID };
    let mut line = from >> CELL_SHIFT;
    while ((to >> CELL_SHIFT) - line) * step > 0 {
        line += step;
        if (line + NEAR_LINES) as u32 >= lines(terrain)[axis] {
            slot.flags |= flag::LOST;
        }
        let tile = scan(terrain, axis, line, across);
        if tile.is(Tile::WATER) {
            slot.flags |= flag::ROUGH;
        }
        // A circle meets a flat wall with its middle.
        let middle = Span::at(across.middle());
        let is_flat = || !slot.is(flag::ROUND) || scan(terrain, axis, line, middle).is(walls);
        if tile.is(walls) && !tile.is(Tile::SLOPE) && is_flat() {
            slot.flags |= flag::hard(flag::low_edge(axis) << u32::from(high));
            if high {
                slot.now[axis].high = line << CELL_SHIFT;
            } else {
                slot.now[axis].low = (line + 1) << CELL_SHIFT;
            }
            back_off(slot, axis, high);
            if lands {
                land(slot, tile, now.high - (line << CELL_SHIFT));
            }
            return Swept::Stopped;
        }
        if tile.is(Tile::WALLS) {
            return Swept::Rough;
        }
    }
    Swept::Free
}

/// Holds a body's edges to the speed limit, and its size to the least it may have.
pub const fn restrain(slot: &mut Slot, axis: usize) {
    let (was, mut now, least) = (slot.was[axis], slot.now[axis], slot.least_size(axis));
    let lacking = least - now.size();
    if lacking > 0 {
        note_crush(slot, axis);
        // The edge that is pushed harder stays. On a support, that is the bottom.
        let edges = slot.flags >> (2 * axis);
        let low = edges & flag::hard(flag::LEFT);
        let mut high = edges >> 1 & flag::hard(flag::LEFT);
        if axis == Y && slot.is(flag::SUPPORTED) {
            high += 1;
        }
        now.low -= if high > low {
            lacking
        } else if high < low {
            0
        } else {
            lacking >> 1
        };
        now.high = now.low + least;
    }
    let speed = if slot.is(flag::CROWDED) { CROWD_SPEED } else { TOP_SPEED };
    now.low = was.low + limit(now.low - was.low, speed);
    now.high = was.high + limit(now.high - was.high, speed);
    slot.now[axis] = now;
}

/// After one edge met a wall, takes the other back as far as the least size needs.
const fn back_off(slot: &mut Slot, axis: usize, high: bool) {
    let (was, now, least) = (slot.was[axis], slot.now[axis], slot.least_size(axis));
    if now.size() < least {
        note_crush(slot, axis);
        // It goes no further than where it was, which is known to be free.
        if high {
            slot.now[axis].low = max(now.high - least, min(was.low, now.low));
        } else {
            slot.now[axis].high = min(now.low + least, max(was.high, now.high));
        }
    }
}

#[inline(always)]
const fn note_crush(slot: &mut Slot, axis: usize) {
    let both = 3 * flag::low_edge(axis);
    if slot.flags & both == both && slot.now[axis].size() < slot.rest_size(axis) >> 2 {
        slot.flags |= flag::CRUSHED;
    }
}

/// Stands a body on a tile that has pushed it up by `depth`.
#[inline(always)]
pub const fn land(slot: &mut Slot, tile: Tile, depth: i32) {
    slot.flags = slot.flags & !flag::RIDING | flag::SUPPORTED;
    slot.support = slot.index;
    grip(slot, tile, depth);
}

/// Friction against a tile, which may be ice or a conveyor.
#[inline(always)]
pub const fn grip(slot: &mut Slot, tile: Tile, depth: i32) {
    let grip = (depth * slot.friction as i32) >> if tile.is(Tile::ICE) { 11 } else { 7 };
    let belt = tile.conveyor_speed().to_bits();
    slot.now[X].shift(-limit(slot.travel(X) - 2 * belt, grip) / 2);
}

/// All that is in the cells of one row (for `Y`) or column (for `X`) that a span covers.
pub fn scan(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    let mut all = Tile::EMPTY;
    let (mut at, last) = (across.low >> CELL_SHIFT, (across.high - 1) >> CELL_SHIFT);
    while at <= last {
        let (column, row) = if axis == Y { (at, line) } else { (line, at) };
        all = all.merged(terrain.tile(Cell { column, row }));
        at += 1;
    }
    all
}
