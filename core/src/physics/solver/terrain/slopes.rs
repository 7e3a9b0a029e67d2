//! Boxes on slopes. A box rests on its uphill corner, and slides if the slope beats its friction.

use super::cells::{CELL, Walls, add_walls, lines, scan, tiles_in};
use super::flat;
use crate::level::{CELL_SHIFT, Cell, Slope, Terrain, Tile};
use crate::physics::geometry::{PX, Span, Spans, X, Y, limit, substep_shift};
use crate::physics::store::{Slot, flag};

/// The highest floor in an area.
#[derive(Clone, Copy)]
struct Ground {
    y: i32,
    tile: Tile,
    /// How far it rises over a cell to the right, in pixels, where it is highest.
    rise: i32,
}

/// One-way tiles count only from `feet` down.
fn ground(terrain: &Terrain, [x, y]: Spans, feet: i32) -> Option<Ground> {
    for row in lines(y) {
        let (top, mut best) = (row * CELL, None::<Ground>);
        for column in lines(x) {
            let (tile, left_edge) = (terrain.tile(Cell { column, row }), column * CELL);
            let (y, rise) = if let Some(Slope { left, right }) = tile.slope() {
                let rise = i32::from(right) - i32::from(left);
                let corner = if rise > 0 { x.high } else { x.low } - left_edge;
                let height = i32::from(left) * PX + rise * corner.clamp(0, CELL) / 8;
                (top + CELL - height, if (0..=CELL).contains(&corner) { rise } else { 0 })
            } else if tile.is(Tile::SOLID) || tile.is(Tile::ONE_WAY) && top >= feet {
                (top, 0)
            } else {
                continue;
            };
            if best.is_none_or(|best| y < best.y) {
                best = Some(Ground { y, tile, rise });
            }
        }
        if best.is_some() {
            return best.filter(|best| best.y < y.high);
        }
    }
    None
}

/// How far a box can go of `dx`, at most a cell, and how far up a slope that takes it.
pub fn walk(terrain: &Terrain, [x, y]: Spans, dx: i32) -> (i32, i32) {
    let edge = if dx > 0 { x.high } else { x.low };
    let ahead = Span { low: edge + dx.min(0), high: edge + dx.max(0) };
    let Some(ground) = ground(terrain, [ahead, y], i32::MAX).filter(|_| dx != 0) else {
        return (dx, 0);
    };
    let rise = y.high - ground.y;
    let (ceiling, reach) = ((y.low - rise) >> CELL_SHIFT, x.union(ahead));
    let has_room = ceiling == y.low >> CELL_SHIFT || !blocks(scan(terrain, Y, ceiling, reach));
    let is_sloped = || tiles_in(terrain, [reach, Span { low: ground.y, ..y }]).is(Tile::SLOPE);
    if rise <= (dx.abs() + PX).min(CELL) && has_room && (ground.tile.is(Tile::SLOPE) || is_sloped())
    {
        (dx, rise)
    } else {
        // It stops at the side of the next cell, if it would have entered one.
        let side = if dx > 0 { (ahead.high - 1) & -CELL } else { (ahead.low & -CELL) + CELL };
        (if (ahead.low..=ahead.high).contains(&side) { side - edge } else { 0 }, 0)
    }
}

const fn blocks(tile: Tile) -> bool {
    tile.is(Tile::WALLS)
}

/// Takes a box from where it was toward where it is, a few pixels at a time.
pub fn slide(slot: &mut Slot, terrain: &Terrain, walls: &mut Walls) {
    let feet = slot.was[Y].high;
    let below = Span { low: feet - 1, high: slot.now[Y].high.max(feet) + 1 };
    if let Some(ground) = ground(terrain, [slot.was[X], below], feet) {
        apply_slope_force(slot, ground);
    }

    let (was, goal, mut edges) = (slot.was, slot.now, 0);
    let shift = substep_shift([slot.travel(X), slot.travel(Y)], CELL);
    let stride = |axis: usize, step: i32| Span {
        low: was[axis].low + (((goal[axis].low - was[axis].low) * step) >> shift),
        high: was[axis].high + (((goal[axis].high - was[axis].high) * step) >> shift),
    };
    let mut at = was;
    for step in 1..=1 << shift {
        let (next, from) = (stride(X, step), at[X]);
        for (edge, dx) in
            [(flag::LEFT, next.low - at[X].low), (flag::RIGHT, next.high - at[X].high)]
        {
            let is_outward = (dx > 0) == (edge == flag::RIGHT);
            let (went, rise) =
                if is_outward { walk(terrain, at, limit(dx, CELL)) } else { (dx, 0) };
            edges |= if went == limit(dx, CELL) || !is_outward { 0 } else { edge };
            at[Y].shift(-rise);
            *(if edge == flag::LEFT { &mut at[X].low } else { &mut at[X].high }) += went;
        }
        keep_min_size(&mut at[X], from, slot.min_size(X));

        let (mut next, from) = (stride(Y, step), at[Y]);
        let ceiling = next.low.max(from.low - CELL) >> CELL_SHIFT;
        if ceiling < from.low >> CELL_SHIFT && blocks(scan(terrain, Y, ceiling, at[X])) {
            next.low = (ceiling + 1) * CELL;
            edges |= flag::TOP;
        }
        let below = Span { low: from.high - 1, high: next.high };
        if let Some(ground) = ground(terrain, [at[X], below], from.high) {
            next.high = ground.y;
            edges |= flag::BOTTOM;
        }
        keep_min_size(&mut next, from, slot.min_size(Y));
        at[Y] = next;
    }
    slot.now = at;
    slot.flags |= flag::blocked(edges);
    if edges & flag::BOTTOM != 0 {
        flat::land(slot, Tile::EMPTY, 0);
    }
    add_walls(walls, edges);
}

/// If a span is too small, moves an edge back out, no further than a span that is known to be free.
fn keep_min_size(span: &mut Span, free: Span, least: i32) {
    span.low = span.low.min((span.high - least).max(free.low));
    span.high = span.high.max((span.low + least).min(free.high));
}

/// The floor's push is along its normal: part of it sends the box downhill, against friction.
fn apply_slope_force(slot: &mut Slot, Ground { y, tile, rise }: Ground) {
    /// `256 / (1 + slope^2)`, by the rise over a cell.
    const COS_SQUARED: [i32; 9] = [256, 252, 241, 224, 205, 184, 164, 145, 128];
    let climb = slot.travel(X) / 2 * rise / 8;
    let depth = (slot.now[Y].high - y + climb).max(0);
    let push = depth * COS_SQUARED[(rise.unsigned_abs() as usize).min(8)] / 256;
    slot.now[X].shift(-push * rise / 16);
    flat::apply_tile_friction(slot, tile, push);
}

/// The move that takes a body up out of a slope that it has appeared in.
pub fn lift_onto_slope(slot: &Slot, terrain: &Terrain) -> Option<(usize, i32)> {
    let [mut x, y] = slot.now;
    if slot.radius() != 0 {
        x = Span { low: x.middle() - 1, high: x.middle() + 1 };
    }
    let feet = Span { low: y.high - 2 * CELL, high: y.high };
    ground(terrain, [x, feet], i32::MAX).map(|ground| (Y, ground.y - y.high))
}
