//! Circles at the corners of tiles, and on slopes.

use destructure_macros::kernel_or_rom;

use super::cells::{CELL, Walls, lines};
use super::flat;
use crate::level::{CELL_SHIFT, Cell, Cursor, Slope, Tile};
use crate::physics::geometry::{
    PX, Polar, Span, Spans, Unit, X, Y, clamp, direction, limit, max, min, substep_shift,
};
use crate::physics::store::{Side, Slot, flag};

/// Takes a circle from where it was toward where it is, in substeps too short for its centre to
/// cross a surface. Returns how much further it rolled than it went sideways.
#[kernel_or_rom(slopes)]
pub fn roll<const KERNEL: bool>(
    slot: &mut Slot,
    cursor: &mut Cursor<'_, KERNEL>,
    walls: &mut Walls,
) -> i32 {
    let (radius, velocity) = (slot.rest_size(X) >> 1, slot.velocity());
    let shift = substep_shift(velocity, (min(slot.was[X].size(), slot.was[Y].size()) * 5) >> 4);
    let mut stride = [halved(velocity[X], shift), halved(velocity[Y], shift)];
    let mut centre = [slot.was[X].middle(), slot.was[Y].middle()];
    let (mut floor, mut substeps) = (None, 1 << shift);
    while substeps > 0 {
        let feet = centre[Y] + radius;
        centre = [centre[X] + stride[X], centre[Y] + stride[Y]];
        substeps -= 1;
        let mut first_wall = None;
        loop {
            let point = nearest(cursor, &centre, radius, feet);
            if !point.tile.is(Tile::FLOORS) {
                break;
            }
            let Polar(wall, distance) = direction(point.offset[X], point.offset[Y]);
            let depth = min(radius - distance, 2 * CELL);
            if depth <= 0 {
                break;
            }
            let push = match first_wall {
                Some(first) => push_along(first, wall, depth),
                None => wall.times(depth),
            };
            let stop = wall.times(max(dot::<KERNEL>(wall, stride), 0));
            centre = [centre[X] - push[X], centre[Y] - push[Y]];
            stride = [stride[X] - stop[X], stride[Y] - stop[Y]];
            if wall.0[Y] > Unit::ONE / 2 {
                floor = Some((wall, point.tile, depth));
            }
            let side = Side::facing(wall);
            slot.flags |= flag::blocked(side.flag());
            if walls.sides & side.flag() == 0 {
                (walls.sides, walls.normals[side as usize]) = (walls.sides | side.flag(), wall);
            }
            if !point.has_second_wall || first_wall.is_some() {
                break;
            }
            first_wall = Some(wall);
        }
    }
    let mut axis = X;
    while axis <= Y {
        let to = Span { low: centre[axis] - radius, high: centre[axis] + radius };
        slot.now[axis] = flat::within_speed_limit(slot, axis, to);
        axis += 1;
    }
    let mut rolled = 0;
    if let Some((wall, tile, depth)) = floor {
        // Friction acts along the floor. The next step takes it out of any wall that this meets.
        let (along, velocity) = (Unit([wall.0[Y], -wall.0[X]]), slot.velocity());
        let slip = dot::<KERNEL>(along, velocity) - tile.conveyor_speed().to_bits();
        let drag = along.times(limit(slip, min((depth * slot.friction as i32) >> 7, PX / 2)));
        slot.now[X].shift(-drag[X]);
        slot.now[Y].shift(-drag[Y]);
        rolled = slip - velocity[X];
        if wall.0[X] == 0 {
            flat::stand_on_tile(slot);
        }
    }
    // Pressed hard enough into a corner, it can be squeezed out on the wrong side. Tiles never yield.
    if is_buried(cursor, &slot.now) && !is_buried(cursor, &slot.was) {
        slot.now = slot.was;
    }
    rolled
}

/// How far a circle is in a second wall. If the two make a wedge, that is measured along the first,
/// or it would only be pushed from one into the other.
#[inline(always)]
const fn push_along(first: Unit, second: Unit, mut depth: i32) -> [i32; 2] {
    let cosine = min((first.0[X] * second.0[X] + first.0[Y] * second.0[Y]) >> Unit::BITS, 0);
    // A product that tends to 1 / (1 - cosine²).
    let (mut power, mut terms) = (cosine, 3);
    while terms > 0 {
        power = (power * power) >> Unit::BITS;
        depth = min(depth + ((depth * power) >> Unit::BITS), 2 * CELL);
        terms -= 1;
    }
    let (out, back) = (second.times(depth), first.times((depth * cosine) >> Unit::BITS));
    [out[X] - back[X], out[Y] - back[Y]]
}

#[inline(always)]
const fn dot<const KERNEL: bool>(unit: Unit, vector: [i32; 2]) -> i32 {
    if KERNEL { unit.long_dot(vector) } else { unit.dot(vector) }
}

/// Divides by `1 << times`, toward zero.
#[inline(always)]
const fn halved(value: i32, times: u32) -> i32 {
    if value < 0 { -(-value >> times) } else { value >> times }
}

#[kernel_or_rom(slopes)]
fn is_buried<const KERNEL: bool>(cursor: &mut Cursor<'_, KERNEL>, [x, y]: &Spans) -> bool {
    cursor
        .tile(Cell { column: x.middle() >> CELL_SHIFT, row: y.middle() >> CELL_SHIFT })
        .is(Tile::SOLID)
}

/// The terrain's nearest point.
struct NearestPoint {
    /// From the circle's centre.
    offset: [i32; 2],
    /// Empty if nothing reaches into the circle.
    tile: Tile,
    /// Whether another may stand out from its tangent, as in a valley or a corner.
    has_second_wall: bool,
}

#[kernel_or_rom(slopes)]
fn nearest<const KERNEL: bool>(
    cursor: &mut Cursor<'_, KERNEL>,
    centre: &[i32; 2],
    radius: i32,
    feet: i32,
) -> NearestPoint {
    let (mut column, last) = lines(Span { low: centre[X] - radius, high: centre[X] + radius });
    let (first_row, last_row) = lines(Span { low: centre[Y] - radius, high: centre[Y] + radius });
    // Squares are taken in 64ths of a pixel, so that the largest radius fits.
    let reach = ((radius >> 6) + 2) * ((radius >> 6) + 2);
    let mut best = NearestPoint { offset: [0; 2], tile: Tile::EMPTY, has_second_wall: false };
    let mut least = reach;
    while column <= last {
        let mut row = first_row - 1;
        while row < last_row {
            row += 1;
            let tile = cursor.tile(Cell { column, row });
            if !tile.is(Tile::FLOORS) {
                continue;
            }
            let from = [centre[X] - column * CELL, centre[Y] - row * CELL];
            let point = match tile.slope() {
                Some(slope) => nearest_on_slope(from, slope),
                None if tile.is(Tile::SOLID) => [clamp(from[X], 0, CELL), clamp(from[Y], 0, CELL)],
                None if feet <= row * CELL + PX => [clamp(from[X], 0, CELL), 0],
                None => continue,
            };
            let (x, y) = (point[X] - from[X], point[Y] - from[Y]);
            let square = (x >> 6) * (x >> 6) + (y >> 6) * (y >> 6);
            if square < reach {
                if least < reach {
                    let along = (x >> 6) * (best.offset[X] >> 6) + (y >> 6) * (best.offset[Y] >> 6);
                    // The slack, about 1/16 px, is for rounding.
                    best.has_second_wall |= along < min(square, least) - (radius >> 4);
                }
                if square < least {
                    (best.offset, best.tile, least) = ([x, y], tile, square);
                }
            }
            // It hides what is under it.
            if tile.is(Tile::WALLS) && from[Y] < CELL {
                break;
            }
        }
        column += 1;
    }
    best
}

/// Both points are measured from the cell's top-left corner.
#[inline(always)]
fn nearest_on_slope([x, y]: [i32; 2], Slope { left, right }: Slope) -> [i32; 2] {
    /// `4096 / (64 + fall^2)`, times 16.
    static INVERSE: [u16; 9] = [1024, 1008, 964, 898, 819, 736, 655, 580, 512];
    let (start, end) = (CELL - left as i32 * PX, CELL - right as i32 * PX);
    let fall = left as i32 - right as i32;
    if y >= CELL || x <= 0 && y >= start || x >= CELL && y >= end {
        return [clamp(x, 0, CELL), min(y, CELL)];
    }
    let (along, steepness) =
        (limit(8 * x + fall * (y - start), 128 * PX), fall.unsigned_abs() as usize);
    let run =
        clamp((along * INVERSE[if steepness < 8 { steepness } else { 8 }] as i32) >> 13, 0, CELL);
    [run, start + run * fall / 8]
}
