//! Circles at the corners of tiles, and on slopes.

use super::cells::{CELL, Walls, lines};
use super::flat;
use crate::level::{Cell, Slope, Terrain, Tile};
use crate::physics::geometry::{
    PX, Polar, Span, Spans, Unit, X, Y, direction, limit, may_be_within, rect, substep_shift,
};
use crate::physics::store::{Side, Slot, flag};

/// Takes a circle from where it was toward where it is, in substeps too short for its centre to
/// cross a surface.
pub fn roll(slot: &mut Slot, terrain: &Terrain, walls: &mut Walls) {
    let (radius, mut stride) = (slot.radius(), slot.velocity());
    let shift = substep_shift(stride, slot.was[X].size().min(slot.was[Y].size()) * 5 / 16);
    stride = stride.map(|part| part / (1 << shift));
    let mut centre = slot.was.map(Span::middle);
    let mut floor = None;
    for _ in 0..1 << shift {
        let feet = centre[Y] + radius;
        centre = [centre[X] + stride[X], centre[Y] + stride[Y]];
        // A second wall is met in a valley or a corner.
        for _ in 0..2 {
            let Some(NearestPoint { offset, tile, other_cells }) =
                nearest(terrain, centre, radius, feet)
            else {
                break;
            };
            let Polar(wall, distance) = direction(offset[X], offset[Y]);
            let depth = (radius - distance).min(2 * CELL);
            if depth <= 0 {
                break;
            }
            let (push, stop) = (wall.times(depth), wall.times(wall.dot(stride).max(0)));
            centre = [centre[X] - push[X], centre[Y] - push[Y]];
            stride = [stride[X] - stop[X], stride[Y] - stop[Y]];
            if wall.axis() == Y && wall.0[Y] > 0 || wall.0[Y] > Unit::ONE / 2 {
                floor = Some((wall, tile, depth));
            }
            slot.flags |= flag::blocked(Side::facing(wall).flag());
            if walls.iter().all(|&known| Side::facing(known) != Side::facing(wall)) {
                let _ = walls.push(wall);
            }
            if other_cells == 0 {
                break;
            }
        }
    }
    slot.now = centre.map(|middle| Span { low: middle - radius, high: middle + radius });
    flat::clamp_edges(slot, X);
    flat::clamp_edges(slot, Y);
    if let Some((wall, tile, depth)) = floor {
        // Friction acts along the floor. The next step takes it out of any wall that this meets.
        let along = Unit([wall.0[Y], -wall.0[X]]);
        let slip = along.dot(slot.velocity()) - tile.conveyor_speed().to_bits();
        let drag = along.times(limit(slip, ((depth * i32::from(slot.friction)) >> 7).min(PX / 2)));
        slot.now[X].shift(-drag[X]);
        slot.now[Y].shift(-drag[Y]);
        if wall.0[X] == 0 {
            flat::land(slot, tile, 0);
        }
    }
    // Pressed hard enough into a corner, it can be squeezed out on the wrong side. Tiles never yield.
    let is_buried = |at: Spans| terrain.tile_at(rect(at).centre()).is(Tile::SOLID);
    if is_buried(slot.now) && !is_buried(slot.was) {
        slot.now = slot.was;
    }
}

/// The terrain's nearest point.
struct NearestPoint {
    /// From the circle's centre.
    offset: [i32; 2],
    tile: Tile,
    /// How many other cells reach into the circle.
    other_cells: u8,
}

fn nearest(terrain: &Terrain, centre: [i32; 2], radius: i32, feet: i32) -> Option<NearestPoint> {
    // Squares are taken in 64ths of a pixel, so that the largest radius fits.
    let square = |[x, y]: [i32; 2]| (x >> 6) * (x >> 6) + (y >> 6) * (y >> 6);
    let span = |axis: usize| Span { low: centre[axis] - radius, high: centre[axis] + radius };
    let (mut best, mut least, mut inside) = (None, i32::MAX, 0_u8);
    for row in lines(span(Y)) {
        for column in lines(span(X)) {
            let tile = terrain.tile(Cell { column, row });
            if !tile.is(Tile::FLOORS) {
                continue;
            }
            let from = [centre[X] - column * CELL, centre[Y] - row * CELL];
            let point = match tile.slope() {
                Some(slope) => nearest_on_slope(from, slope),
                None if tile.is(Tile::SOLID) => from.map(|part| part.clamp(0, CELL)),
                None if feet <= row * CELL + PX => [from[X].clamp(0, CELL), 0],
                None => continue,
            };
            let offset = [point[X] - from[X], point[Y] - from[Y]];
            if may_be_within(offset, radius) {
                let square = square(offset);
                inside = inside.saturating_add((square < (radius >> 6).pow(2)).into());
                if square < least {
                    (best, least) = (Some((offset, tile)), square);
                }
            }
        }
    }
    best.map(|(offset, tile)| NearestPoint { offset, tile, other_cells: inside.saturating_sub(1) })
}

/// Both points are measured from the cell's top-left corner.
fn nearest_on_slope([x, y]: [i32; 2], Slope { left, right }: Slope) -> [i32; 2] {
    /// `4096 / (64 + fall^2)`, times 16.
    const INVERSE: [i32; 9] = [1024, 1008, 964, 898, 819, 736, 655, 580, 512];
    let [start, end] = [left, right].map(|height| CELL - i32::from(height) * PX);
    let fall = i32::from(left) - i32::from(right);
    if y >= CELL || x <= 0 && y >= start || x >= CELL && y >= end {
        return [x.clamp(0, CELL), y.min(CELL)];
    }
    let along = limit(8 * x + fall * (y - start), 128 * PX);
    let run = ((along * INVERSE[(fall.unsigned_abs() as usize).min(8)]) >> 13).clamp(0, CELL);
    [run, start + run * fall / 8]
}
