//! Boxes on slopes. A box rests on its uphill corner, and slides if the slope beats its friction.

use destructure_macros::kernel_or_rom;

use super::cells::{CELL, tiles_near};
use super::flat;
use super::ground::{Ground, Tiles, walk};
use crate::level::{CELL_SHIFT, Cursor, Tile};
use crate::physics::geometry::{Span, Spans, X, Y, limit, max, min, substep_shift};
use crate::physics::store::{Slot, flag};

/// Takes a box from where it was toward where it is, a few pixels at a time. Returns the edges that
/// were stopped.
#[kernel_or_rom(slopes)]
pub fn slide<const KERNEL: bool>(slot: &mut Slot, cursor: &mut Cursor<'_, KERNEL>) -> u32 {
    let feet = slot.was[Y].high;
    let below = Span { low: feet - 1, high: max(slot.now[Y].high, feet) + 1 };
    let first_ground = cursor.ground(&[slot.was[X], below], feet);
    if let Some(ground) = first_ground {
        apply_slope_force(slot, ground);
    }

    let shift = substep_shift([slot.travel(X), slot.travel(Y)], CELL);
    let (mut at, mut edges, mut step) = (slot.was, 0, 0);
    while step < 1 << shift {
        step += 1;
        edges |= go_sideways(&mut at, partway(slot, X, step, shift), slot.min_size(X), cursor);

        let (mut next, from) = (partway(slot, Y, step, shift), at[Y]);
        let top = max(next.low, from.low - CELL);
        if top >> CELL_SHIFT < from.low >> CELL_SHIFT
            && tiles_near(cursor, &[at[X], Span::at(top)]).is(Tile::WALLS)
        {
            next.low = (top & -CELL) + CELL;
            edges |= flag::TOP;
        }
        let is_where_it_was = shift == 0 && at[X].is(slot.was[X]) && from.high == feet;
        let ground = match is_where_it_was {
            true => first_ground,
            false => {
                cursor.ground(&[at[X], Span { low: from.high - 1, high: next.high }], from.high)
            }
        };
        if let Some(ground) = ground
            && ground.y < next.high
        {
            next.high = ground.y;
            edges |= flag::BOTTOM;
        }
        keep_min_size(&mut next, from, slot.min_size(Y));
        at[Y] = next;
    }
    slot.now = at;
    slot.flags |= flag::blocked(edges);
    if edges & flag::BOTTOM != 0 {
        flat::stand_on_tile(slot);
    }
    edges
}

/// Where its edges are after so many of `1 << shift` substeps.
#[inline(always)]
const fn partway(slot: &Slot, axis: usize, step: i32, shift: u32) -> Span {
    let (was, now) = (slot.was[axis], slot.now[axis]);
    Span {
        low: was.low + (((now.low - was.low) * step) >> shift),
        high: was.high + (((now.high - was.high) * step) >> shift),
    }
}

/// Takes its left and right edges toward `next`, climbing as they must. Returns those that were stopped.
#[inline(always)]
fn go_sideways<const KERNEL: bool>(
    at: &mut Spans,
    next: Span,
    least: i32,
    cursor: &mut Cursor<'_, KERNEL>,
) -> u32 {
    let (from, mut stopped, mut edge) = (at[X], 0, flag::LEFT);
    while edge <= flag::RIGHT {
        let mut dx = if edge == flag::LEFT { next.low - from.low } else { next.high - from.high };
        if if edge == flag::LEFT { dx < 0 } else { dx > 0 } {
            let (went, rise) = walk(cursor, *at, limit(dx, CELL));
            stopped |= if went == limit(dx, CELL) { 0 } else { edge };
            at[Y].shift(-rise);
            dx = went;
        }
        *(if edge == flag::LEFT { &mut at[X].low } else { &mut at[X].high }) += dx;
        edge <<= 1;
    }
    keep_min_size(&mut at[X], from, least);
    stopped
}

/// If a span is too small, moves an edge back out, no further than a span that is known to be free.
#[inline(always)]
const fn keep_min_size(span: &mut Span, free: Span, least: i32) {
    span.low = min(span.low, max(span.high - least, free.low));
    span.high = max(span.high, min(span.low + least, free.high));
}

/// The floor's push is along its normal: part of it sends the box downhill, against friction.
#[inline(always)]
pub fn apply_slope_force(slot: &mut Slot, Ground { y, tile, rise }: Ground) {
    /// `256 / (1 + slope^2)`, by the rise over a cell. It is padded, so that indexing cannot panic.
    static COS_SQUARED: [u16; 16] =
        [256, 252, 241, 224, 205, 184, 164, 145, 128, 128, 128, 128, 128, 128, 128, 128];
    let climb = slot.travel(X) / 2 * rise / 8;
    let depth = max(slot.now[Y].high - y + climb, 0);
    let steepness = rise.unsigned_abs() as usize;
    let push = (depth * COS_SQUARED[steepness % 16] as i32) >> 8;
    slot.now[X].shift(-push * rise / 16);
    flat::apply_tile_friction(slot, tile, push);
}
