//! A box that rests or creeps on one cell of a slope, solved without reading a tile.
//!
//! It gives exactly what `slopes` would, or else leaves the box to that.

use super::cells::CELL;
use super::flat;
use super::ground::{Ground, Tiles};
use super::slopes::apply_slope_force;
use crate::level::{CELL_SHIFT, Tile};
use crate::physics::geometry::{PX, Span, Spans, X, Y, max, min};
use crate::physics::store::{Ramp, Slot, flag};

/// No edge of a box that creeps travels as far as this.
pub const CREEP_TRAVEL: i32 = PX;

/// Finds the ramp in the cells that a box covers on its way, which hold these `kinds`.
#[inline(always)]
pub fn find(tiles: &mut impl Tiles, slot: &Slot, kinds: Tile) -> Ramp {
    let [x, y] = slot.swept_area();
    let mut cells: Spans = [whole_cells(x), whole_cells(y)];
    let Some(Ground { y: top, tile, rise }) = tiles.ground(&cells, i32::MAX) else {
        return Ramp::NONE;
    };
    let bottom = cells[Y].high;
    let is_plain = !kinds.is(Tile::ONE_WAY)
        && kinds.is(Tile::ICE) == tile.is(Tile::ICE)
        && tile.conveyor_speed().to_bits() == 0;
    if !is_plain || bottom - top > 2 * CELL {
        return Ramp::NONE;
    }
    let mut others = 0;
    if rise != 0 {
        cells[X].low += if rise < 0 { CELL } else { 0 };
        cells[X].high -= if rise > 0 { CELL } else { 0 };
        // It is no lower than its own cell.
        others = bottom - (top & -CELL) - CELL;
        if let Some(other) = tiles.ground(&cells, i32::MAX) {
            others = max(others, bottom - other.y);
        }
    }
    Ramp { top: ((bottom - top) / PX) as u8, others: (others / PX) as u8, rise: rise as i8 }
}

#[inline(always)]
const fn whole_cells(span: Span) -> Span {
    Span { low: span.low & -CELL, high: (span.high + CELL - 1) & -CELL }
}

/// Moves a box along the ramp of its surroundings, if it stays on that and in the same columns.
#[inline(always)]
pub fn creep(slot: &mut Slot, ramp: &Ramp, kinds: Tile) -> bool {
    let (was, start) = (slot.was, slot.now[X]);
    let (feet, rise) = (slot.now[Y].high, ramp.rise as i32);
    let bottom = (feet + CELL - 1) & -CELL;
    let (top, lowest) = (bottom - ramp.top as i32 * PX, bottom - ramp.others as i32 * PX);
    let ground = floor_under(was[X], top, rise);
    let is_on_it = was[Y].high <= ground && ground < feet && ground < lowest;
    if !(is_on_it && is_slow(was[X], start) && slot.travel(Y).abs() <= CELL) {
        return false;
    }
    // Of the tile, friction asks only whether it is ice.
    let tile = if kinds.is(Tile::ICE) { Tile::SLOPE.or(Tile::ICE) } else { Tile::SLOPE };
    apply_slope_force(slot, Ground { y: ground, tile, rise });
    let (ground, head) = (floor_under(slot.now[X], top, rise), slot.now[Y].low);
    let highest_head = min(head, was[Y].low + ground - was[Y].high);
    if !(is_slow(was[X], slot.now[X]) && ground < feet && ground < lowest)
        || highest_head < was[Y].low & -CELL
        || ground - head < slot.min_size(Y)
    {
        slot.now[X] = start;
        return false;
    }
    slot.now[Y].high = ground;
    slot.flags |= flag::blocked(flag::BOTTOM);
    flat::stand_on_tile(slot);
    true
}

/// Whether neither edge goes far, or leaves its column.
#[inline(always)]
const fn is_slow(was: Span, now: Span) -> bool {
    flat::crossings(was, now) >> CELL_SHIFT == 0 && flat::is_slower(was, now, CREEP_TRAVEL)
}

/// Where a ramp is under a box's uphill corner.
#[inline(always)]
const fn floor_under(x: Span, top: i32, rise: i32) -> i32 {
    match rise > 0 {
        true => top + rise * PX - ((rise * (((x.high - 1) & (CELL - 1)) + 1)) >> 3),
        false => top + ((-rise * (x.low & (CELL - 1))) >> 3),
    }
}
