//! Gathers every shape that collides: into the grid or, if it lies off the grid, into bodies.

use destructure_engine::level::Tile;
use destructure_engine::math::Fix;

use super::grid::{Area, CELL, Grid, snap};
use super::polygon::{self, Losses};
use super::shape::fix;
use super::words::{Meaning, Word};
use super::{Labels, Shape, Value, pixel};
use crate::Diagnostic;
use crate::limits::{self, Meter};

/// How many bodies a level's rectangles may take from the game's.
const MOST_BODIES: usize = 32;

/// In pixels a tick, for a conveyor that gives none.
pub(crate) const CONVEYOR_SPEED: f64 = 0.5;

pub(super) struct Ground {
    pub grid: Grid,
    /// The rectangles that lie off the grid, by source, then solid and one-way.
    loose: [[Vec<Area>; 2]; 2],
    work: Meter,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Tile,
    Object,
}

const BODY_KINDS: [Tile; 2] = [Tile::SOLID, Tile::ONE_WAY];

/// The cell that words stand for. `labels` may give a conveyor's speed, innermost first.
pub(super) fn cell_for(
    meaning: Meaning,
    labels: &[&Labels],
    mirrored: bool,
) -> Result<Tile, Diagnostic> {
    let kinds = [
        (Word::OneWay, Tile::ONE_WAY),
        (Word::Ladder, Tile::LADDER),
        (Word::Hazard, Tile::HAZARD),
        (Word::Water, Tile::WATER),
        (Word::Ice, Tile::ICE),
        (Word::Breakable, Tile::BREAKABLE),
    ];
    let said = kinds.into_iter().filter(|&(word, _)| meaning.has(word));
    let mut tile = said.fold(Tile::EMPTY, |all, (_, kind)| all | kind);
    let is_firm = meaning.meets(Meaning::SPECIAL_FLOORS | Word::Solid)
        || meaning.has(Word::Ground) && !meaning.has(Word::Hazard);
    if is_firm && !tile.is(Tile::ONE_WAY | Tile::LADDER | Tile::WATER) {
        tile = tile | Tile::SOLID;
    }
    if meaning.has(Word::Conveyor) {
        let speed = labels
            .iter()
            .find_map(|it| it.get("speed"))
            .map_or(Some(CONVEYOR_SPEED), Value::as_number);
        let speed: Fix = speed.filter(|speed| speed.abs() < 8.0).map(fix).ok_or_else(|| {
            let remedy = "give pixels a tick, under 8, and negative for leftward";
            Diagnostic::new("this conveyor's `speed` is not a speed that it can have", remedy)
        })?;
        tile = tile.conveying(if mirrored { -speed } else { speed });
    }
    Ok(tile)
}

pub(super) fn area_of(shape: &Shape) -> Area {
    let (min, max) = shape.bounds();
    let ([left, top], [right, bottom]) = (min.map(pixel), max.map(pixel));
    Area { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) }
}

impl Ground {
    pub fn new(size: [u32; 2]) -> Self {
        let work = Meter::new(limits::COLLISION_WORK);
        Self { grid: Grid::new(size), loose: Default::default(), work }
    }

    pub fn add(&mut self, shape: &Shape, tile: Tile, source: Source) -> Result<Losses, Diagnostic> {
        let area = area_of(shape);
        let inside = self.grid.clip(area);
        if inside.is_empty() || tile == Tile::EMPTY {
            return Ok(Losses::default());
        }
        let [width, height] = [inside.right - inside.left, inside.bottom - inside.top];
        let [columns, rows] = [width, height].map(|side| (side as u64).div_ceil(CELL as u64));
        self.work.add(columns * (rows + shape.points().len() as u64))?;

        let points = shape.points();
        if points.len() < 2 || width < CELL || is_box(shape) {
            self.add_area(inside, tile, source);
            return Ok(Losses::default());
        }
        let closed =
            !matches!(shape, Shape::Line(_)) || points.len() > 3 && points.first() == points.last();
        if !closed {
            // No column's middle meets a line's upright parts, which are walls.
            let parts = points.windows(2).map(|ends| area_of(&Shape::Line(ends.to_vec())));
            for wall in
                parts.filter(|it| it.bottom - it.top > (it.right - it.left).max(CELL) * 2 - CELL)
            {
                self.work.add(rows * (1 + (wall.right - wall.left).min(width) as u64 / 8))?;
                self.grid.fill(wall.snapped(), tile);
            }
        }
        let (min, max) = shape.bounds();
        let columns = polygon::columns(&self.grid, min, max);
        Ok(polygon::add(&mut self.grid, points, closed, columns, tile))
    }

    fn add_area(&mut self, area: Area, tile: Tile, source: Source) {
        // Shapes are drawn on tiles by eye, and often miss an edge by a pixel.
        let slack = u32::from(source == Source::Tile);
        let bottom = if tile == Tile::ONE_WAY { 0 } else { area.bottom };
        let edges = [area.left, area.top, area.right, bottom];
        let is_on_grid = edges.into_iter().all(|edge| edge.abs_diff(snap(edge)) <= slack);
        match BODY_KINDS.iter().position(|&kind| kind == tile).filter(|_| !is_on_grid) {
            Some(kind) => self.loose[source as usize][kind].push(area),
            None => self.snap_in(area, tile),
        }
    }

    fn snap_in(&mut self, area: Area, tile: Tile) {
        // Only the top of a one-way platform matters, so that is what goes to the nearest line.
        let top = snap(area.top);
        let is_ledge = tile.is(Tile::ONE_WAY) && !tile.is(Tile::LADDER);
        self.grid.fill(
            if is_ledge { Area { top, bottom: top + CELL, ..area } } else { area }.snapped(),
            tile,
        );
    }

    /// The grid, and the rectangles that have to be bodies.
    pub fn finish(mut self, warnings: &mut Vec<Diagnostic>) -> (Grid, Vec<(Area, Tile)>) {
        let mut loose = std::mem::take(&mut self.loose).map(|by_kind| {
            let mut kept = Vec::new();
            for (mut areas, kind) in by_kind.into_iter().zip(BODY_KINDS) {
                Area::merge(&mut areas);
                let is_buried =
                    |area| self.grid.cells(area).all(|(x, y)| self.grid.get(x, y).is(Tile::SOLID));
                kept.extend(
                    areas.into_iter().filter(|&area| !is_buried(area)).map(|area| (area, kind)),
                );
            }
            kept
        });

        // Tiles go first, as snapping moves them all alike.
        for (source, what) in [(Source::Tile, "tile shapes"), (Source::Object, "rectangles")] {
            let count = loose[source as usize].len();
            if count > 0 && loose.iter().map(Vec::len).sum::<usize>() > MOST_BODIES {
                loose[source as usize].drain(..).for_each(|(area, kind)| self.snap_in(area, kind));
                warnings.push(Diagnostic::new(
                    format!("{count} collision {what} lie off the 8 px grid, and were moved onto it"),
                    format!("draw them on the grid: a level keeps at most {MOST_BODIES} off it, as bodies"),
                ));
            }
        }
        let mut bodies = Vec::new();
        for (area, kind) in loose.concat() {
            // Pieces that are each off the grid may together be on it.
            if area == area.snapped() {
                self.grid.fill(area, kind)
            } else {
                bodies.push((area, kind))
            }
        }
        self.grid.top_ladders();
        (self.grid, bodies)
    }
}

/// Whether a polygon is an upright rectangle, or a line is level or upright.
fn is_box(shape: &Shape) -> bool {
    let (min, max) = shape.bounds();
    let corners = [min, [max[0], min[1]], max, [min[0], max[1]]].map(|corner| corner.map(pixel));
    let points = || shape.points().iter().map(|point| point.map(pixel));
    let is_open =
        matches!(shape, Shape::Line(it) if it.first() != it.last()) && corners[0] != corners[3];
    !is_open
        && points().all(|it| corners.contains(&it))
        && corners.iter().all(|&it| points().any(|p| p == it))
}
