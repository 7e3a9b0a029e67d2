//! Keeps each body large enough, and sweeps its edges through the terrain.

use destructure_macros::kernel;

use super::Raw;
use super::integrate::exceeds;
use crate::level::{CELL_SHIFT, Cell, Terrain, Tile};
use crate::physics::slot::{PX, Slot, Span, TOP_SPEED, X, Y, flag, limit, max, min};
use crate::physics::{FAR, NEAR};

/// An edge of a body that lies deep in another travels no further in a tick.
const CROWD_SPEED: i32 = 2 * PX;

/// A supported box takes back a sideways travel under this, 1/16 px for each edge, or piles creep.
const STICKS: i32 = PX / 8;
/// A body this far under the level is lost.
const ABYSS: i32 = 64 * PX;

pub type Confine = fn(&mut Slot, &Terrain) -> u32;
type Scan = fn(&Terrain, usize, i32, Span) -> Tile;

/// Finishes plain bodies until it meets another kind, whose slot it returns.
#[inline(always)]
pub fn finish(world: &mut Raw<'_>, place: &mut usize, confine: Confine) -> Option<u8> {
    // SAFETY: `place` is zero, or where this left it in the same order. An entry names a slot.
    unsafe {
        let mut entry = world.first.add(*place);
        while entry != world.end {
            let slot = &mut *world.slot(*entry);
            entry = entry.add(1);
            if !slot.is(flag::AWAKE) {
                slot.flags &= !(flag::STIRRED | flag::CROWDED);
                continue;
            }
            if slot.flags & (flag::WAS_SUPPORTED | flag::ROUND) == flag::WAS_SUPPORTED {
                let mut slip = slot.travel(X);
                if slot.is(flag::WAS_RIDING) && slot.base != slot.index {
                    slip -= (*world.named(slot.base)).travel(X);
                }
                if !exceeds(slip, STICKS - 1) {
                    slot.now[X].shift(-slip / 2);
                }
            }
            if !slot.is(flag::SPECIAL_TILES) && !is_unhindered(slot) {
                confine(slot, world.terrain);
            }
            if slot.is(flag::SPECIAL_TILES) {
                *place = entry.offset_from_unsigned(world.first);
                return Some(slot.index);
            }
        }
    }
    None
}

/// Whether a body is large enough, and in the same cells as before.
#[inline(always)]
const fn is_unhindered(slot: &Slot) -> bool {
    let crossed = crossings(slot.was[X], slot.now[X]) | crossings(slot.was[Y], slot.now[Y]);
    crossed >> CELL_SHIFT == 0
        && !slot.is(flag::CROWDED)
        && slot.now[X].size() >= slot.least_size(X)
        && slot.now[Y].size() >= slot.least_size(Y)
}

#[inline(always)]
const fn crossings(was: Span, now: Span) -> i32 {
    (was.low ^ now.low) | ((was.high - 1) ^ (now.high - 1))
}

/// Sweeps a body from where it was, y and then x, and stops each edge at the first wall. Returns
/// the edges that were stopped.
///
/// A body that meets a slope, or a circle that meets a corner, is left part-way and `ROUGH`.
#[inline(always)]
pub fn confine(slot: &mut Slot, terrain: &Terrain, scan: Scan) -> u32 {
    let (mut axis, mut stopped) = (Y, 0);
    loop {
        restrain(slot, axis);
        let (was, now) = (slot.was[axis], slot.now[axis]);
        let across = if axis == Y { slot.was[X] } else { slot.now[Y] };
        let mut high = true;
        loop {
            let (step, mut line, last) = if high {
                (1, (was.high - 1) >> CELL_SHIFT, (now.high - 1) >> CELL_SHIFT)
            } else {
                (-1, was.low >> CELL_SHIFT, now.low >> CELL_SHIFT)
            };
            let lands = high && axis == Y;
            let walls = if lands { Tile::SOLID.or(Tile::ONE_WAY) } else { Tile::SOLID };
            while (last - line) * step > 0 {
                line += step;
                let tile = scan(terrain, axis, line, across);
                if tile.is(Tile::WATER) {
                    slot.flags |= flag::ROUGH;
                }
                if !tile.is(walls.or(Tile::SLOPE)) {
                    continue;
                }
                let middle = Span { low: across.middle(), high: across.middle() + 1 };
                if tile.is(Tile::SLOPE)
                    || slot.is(flag::ROUND) && !scan(terrain, axis, line, middle).is(walls)
                {
                    if tile.is(Tile::SLOPE.or(Tile::SOLID)) {
                        slot.flags |= flag::ROUGH;
                        return stopped;
                    }
                    continue;
                }
                stopped |= flag::low_edge(axis) << high as u32;
                slot.flags |= flag::hard(stopped);
                if high {
                    slot.now[axis].high = line << CELL_SHIFT;
                } else {
                    slot.now[axis].low = (line + 1) << CELL_SHIFT;
                }
                if lands {
                    land(slot, tile, now.high - (line << CELL_SHIFT));
                }
                back_off(slot, axis, high);
                break;
            }
            if !high {
                break;
            }
            high = false;
        }
        let bottom = terrain.bounds().max.y.to_bits();
        if now.low < NEAR || now.high > FAR || axis == Y && bottom != 0 && now.low > bottom + ABYSS
        {
            slot.flags |= flag::LOST;
        }
        if axis == X {
            return stopped;
        }
        axis = X;
    }
}

/// Holds a body's edges to the speed limit, and its size to the least it may have.
#[inline(always)]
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
#[inline(always)]
pub const fn back_off(slot: &mut Slot, axis: usize, high: bool) {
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
#[kernel]
pub fn scan(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    gather(terrain, axis, line, across)
}

#[inline(always)]
pub fn gather(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    let mut all = Tile::EMPTY;
    let (mut at, last) = (across.low >> CELL_SHIFT, (across.high - 1) >> CELL_SHIFT);
    while at <= last {
        let (column, row) = if axis == Y { (at, line) } else { (line, at) };
        all = all.merged(terrain.tile(Cell { column, row }));
        at += 1;
    }
    all
}
