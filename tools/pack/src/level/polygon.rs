//! Turns polygons and polylines into cells, one column of the grid at a time.
//!
//! The engine wants each column's floor within one cell, with solid under it, and meeting the floor
//! of the next column. So a floor is taken as a chain of heights at the columns' edges, and a
//! height is moved onto a row's edge wherever the floor would cross that edge inside a column.

use destructure_engine::level::{Slope, Tile};

use super::grid::{Area, CELL, Grid, snap, traits};
use super::{Point, Shape, pixel};

/// What had to be given up.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    pub overhang: bool,
    pub steep: bool,
}

/// A stretch of one column that is inside the shape.
struct Span {
    column: i32,
    /// The floor's y at the column's left and right edges.
    floor: [i32; 2],
    bottom: i32,
}

/// The columns of the grid that a shape has to be looked at in.
pub(super) fn columns(grid: &Grid, min: Point, max: Point) -> std::ops::Range<i32> {
    (pixel(min[0]) / CELL).max(0)..(pixel(max[0]) / CELL + 1).min(grid.columns)
}

/// Adds a polygon or, if it is not `closed`, a line of floor one cell thick.
pub(super) fn add(
    grid: &mut Grid,
    points: &[Point],
    closed: bool,
    columns: std::ops::Range<i32>,
    tile: Tile,
) -> Losses {
    let mut losses = Losses::default();
    let mut spans = Vec::new();
    for column in columns {
        let crossings = crossings(points, closed, column);
        for pair in crossings.chunks(if closed { 2 } else { 1 }) {
            let (floor, under) = (pair[0], pair[pair.len() - 1]);
            let is_level = under[0].abs_diff(under[1]) <= 1;
            losses.overhang |= closed && !is_level;
            let lowest = under[0].max(under[1]);
            let bottom =
                if closed && is_level { snap(lowest) } else { lowest + i32::from(!closed) };
            spans.push(Span { column, floor, bottom });
        }
    }
    straighten(&mut spans);
    for span in spans {
        losses.steep |= !fill(grid, &span, tile);
    }
    losses
}

/// Whether a tile's polygon has a level top and a sloping underside.
pub(super) fn is_upside_down(shape: &Shape) -> bool {
    let Shape::Polygon(points) = shape else { return false };
    let (min, max) = shape.bounds();
    let columns = (pixel(min[0]) / CELL..=pixel(max[0]) / CELL).take(64);
    let slopes =
        |edge: Option<&[i32; 2]>| edge.is_some_and(|[left, right]| left.abs_diff(*right) > 1);
    let edges: Vec<_> = columns.map(|column| crossings(points, true, column)).collect();
    edges.iter().any(|it| slopes(it.last())) && !edges.iter().any(|it| slopes(it.first()))
}

/// The edges that cross the middle of a column, from the top down, as y at the column's two sides.
fn crossings(points: &[Point], closed: bool, column: i32) -> Vec<[i32; 2]> {
    let (left, width) = (f64::from(column * CELL), f64::from(CELL));
    let middle = left + width / 2.0;
    let edges = points.iter().zip(points.iter().cycle().skip(1));
    let edges = edges.take(points.len().saturating_sub(usize::from(!closed)));
    let crossing = edges.filter(|(from, to)| (from[0] <= middle) != (to[0] <= middle));
    let mut found: Vec<_> = crossing
        .map(|(from, to)| {
            let share = |x: f64| ((x - from[0]) / (to[0] - from[0])).clamp(0.0, 1.0);
            [middle, left, left + width].map(|x| from[1] + (to[1] - from[1]) * share(x))
        })
        .collect();
    found.sort_by(|a, b| a[0].total_cmp(&b[0]));
    found.into_iter().map(|[_, left, right]| [left, right].map(pixel)).collect()
}

/// The edge of a row that a floor crosses inside its column.
fn crossed([left, right]: [i32; 2]) -> Option<i32> {
    let edge = (left.min(right).div_euclid(CELL) + 1) * CELL;
    (edge < left.max(right)).then_some(edge)
}

/// Joins each floor to the one before it, and moves heights until none crosses a row's edge.
fn straighten(spans: &mut [Span]) {
    /// Where a corner falls inside a column, its two edges miss each other by up to this.
    const GAP: u32 = 4;
    let drawn: Vec<_> = spans.iter().map(|span| (span.column, span.floor)).collect();
    let is_gentle = |[left, right]: [i32; 2]| left.abs_diff(right) <= CELL as u32 + 1;
    let neighbour = |at: usize, side: usize| {
        let (column, floor) = drawn[at];
        let wanted = column + 2 * side as i32 - 1;
        let first = drawn.partition_point(|it| it.0 < wanted);
        let mut beside = (first..drawn.len()).take_while(|&it| drawn[it].0 == wanted);
        beside.find(|&it| {
            is_gentle(drawn[it].1) && drawn[it].1[1 - side].abs_diff(floor[side]) <= GAP
        })
    };

    for at in (0..spans.len()).filter(|&at| is_gentle(drawn[at].1)) {
        let before = neighbour(at, 0);
        if let Some(before) = before {
            spans[at].floor[0] = spans[before].floor[1];
        }
        let [left, right] = spans[at].floor;
        if crossed([left, right]).is_none() {
            continue;
        }
        // The first edge of a row on the way from left to right.
        let edge =
            if right > left { left.div_euclid(CELL) + 1 } else { (left - 1).div_euclid(CELL) }
                * CELL;
        // The ends of a floor meet other tiles, so they move only if nothing else can.
        let left_may_move = before.is_some_and(|it| crossed([spans[it].floor[0], edge]).is_none())
            && crossed([edge, right]).is_none();
        let left_is_better =
            neighbour(at, 1).is_none() || edge.abs_diff(left) < edge.abs_diff(right);
        match before.filter(|_| left_may_move && left_is_better) {
            Some(before) => (spans[before].floor[1], spans[at].floor[0]) = (edge, edge),
            None => spans[at].floor[1] = edge,
        }
    }
}

/// Says whether the floor was gentle enough to keep. A steeper one becomes a step.
fn fill(grid: &mut Grid, &Span { column, floor, bottom }: &Span, tile: Tile) -> bool {
    let is_gentle = crossed(floor).is_none();
    let floor = if is_gentle { floor } else { [snap(floor[0].midpoint(floor[1])); 2] };
    let row = floor[0].min(floor[1]).div_euclid(CELL);
    let [left, right] = floor.map(|y| ((row + 1) * CELL - y) as u8);
    let is_floor = tile.is(Tile::SOLID | Tile::ONE_WAY);
    let is_flat_top = (left, right) == (CELL as u8, CELL as u8);
    let top = if is_flat_top || !is_floor {
        tile
    } else {
        Tile::sloped(Slope { left, right }) | traits(tile)
    };
    if is_gentle || floor[0] < bottom {
        grid.add(column, row, top);
    }
    if !tile.is(Tile::ONE_WAY) && bottom > (row + 1) * CELL {
        let left = column * CELL;
        grid.fill(Area { left, top: (row + 1) * CELL, right: left + CELL, bottom }, tile);
    }
    is_gentle
}
