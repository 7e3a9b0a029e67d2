//! Cuts a group of layers into one grid of 8×8 tiles.

use std::ops::Range;

use destructure_engine::assets::{AssetId, StampId};
use destructure_engine::math::Fix;
use destructure_engine::video::{HEIGHT, WIDTH};

use super::arrange::{Group, Scroll};
use super::stack::{Flaws, Piece, Stack, Stacks, compose};
use super::tile::{Cell, TileSet};
use super::{Flip, Layer, Picture, Placement};
use crate::Diagnostic;

/// Limits on one hardware layer, which keep time and memory in hand: its cells, the cells of all
/// that is placed in it, the different ways in which those overlap, and its distinct tiles.
pub const MOST_CELLS: usize = 20 << 20;
const MOST_PLACED: usize = 256 << 20;
const MOST_STACKS: usize = 4 << 20;
const MOST_TILES: usize = u16::MAX as usize;
/// The longest side of a stamp, in pixels.
const STAMP_SIDE: u32 = 256;

/// One hardware layer, before it has palettes or a place in video memory.
pub struct Grid {
    /// For messages.
    pub name: String,
    /// Where its first cell was drawn, in the level's pixels.
    pub origin: [i32; 2],
    pub columns: usize,
    pub rows: usize,
    /// Row by row.
    pub drawn: Vec<Cell>,
    /// The same without what is erasable. Empty if that is no different.
    pub erased: Vec<Cell>,
    pub stamps: Vec<Stamp>,
    pub tiles: TileSet,
}

/// Cells that a game can draw into a grid.
pub struct Stamp {
    pub key: u32,
    pub columns: usize,
    pub cells: Vec<Cell>,
}

impl Grid {
    /// Names a place in it for a message.
    pub fn place(&self, at: usize) -> String {
        let [x, y] = self.origin;
        let (x, y) = (x + (at % self.columns) as i32 * 8, y + (at / self.columns) as i32 * 8);
        let (x, y) = (x.max(0), y.max(0));
        format!("{}, 8×8 cell {},{} (pixel {x},{y})", self.name, x / 8, y / 8)
    }

    /// How many cells show each tile.
    pub fn uses(&self) -> Vec<u32> {
        let mut uses = vec![0; self.tiles.tiles.len()];
        self.drawn.iter().for_each(|cell| uses[cell.tile()] += 1);
        uses
    }

    /// Adds all of a picture's stamps.
    pub fn add_stamps(&mut self, picture: &Picture) -> Result<(), Diagnostic> {
        for (index, art) in picture.art.iter().enumerate() {
            let Some(name) = &art.stamp else { continue };
            let (key, size) = (StampId::named(name).key(), art.size());
            if size.iter().any(|side| !(1..=STAMP_SIDE).contains(side)) {
                let problem = format!("it is {}×{} pixels", size[0], size[1]);
                let remedy = format!("keep a stamp's sides from 1 to {STAMP_SIDE} pixels");
                return Err(Diagnostic::new(problem, remedy).at(format!("stamp `{name}`")));
            }
            if self.stamps.iter().any(|stamp| stamp.key == key) {
                let twice = Diagnostic::new("two tiles have this name", "rename one of them");
                return Err(twice.at(format!("stamp `{name}`")));
            }
            let [columns, rows] = size.map(|side| side.div_ceil(8) as i32);
            let cells = (0..rows * columns).map(|at| {
                let piece = Piece {
                    art: index as u32,
                    corner: [at % columns * 8, at / columns * 8],
                    flip: Flip::default(),
                    repeat: [false; 2],
                    opacity: 255,
                    erasable: false,
                    layer: (0, 255),
                };
                self.tiles.add(compose(&picture.art, &[piece], 255).0)
            });
            self.stamps.push(Stamp { key, columns: columns as usize, cells: cells.collect() });
        }
        self.stamps.sort_by_key(|stamp| stamp.key);
        Ok(())
    }
}

/// Which cells along one axis, counted from the group's phase.
struct Axis {
    phase: i64,
    /// Those that the camera can see, or that lie in the level.
    seen: Range<i64>,
    /// Those that art which repeats is drawn over.
    repeated: Range<i64>,
    /// Those that art which does not repeat is cut to.
    kept: Range<i64>,
}

impl Axis {
    fn new(picture: &Picture, group: &Group<'_>, axis: usize) -> Self {
        let level = i64::from([picture.width, picture.height][axis]);
        let screen = i64::from([WIDTH, HEIGHT][axis]);
        let parallax = i64::from(group.scroll.parallax[axis].to_bits());
        let scroll = |camera: i64| {
            ((camera * parallax) >> Fix::FRAC_NBITS) + i64::from(group.scroll.offset[axis])
        };
        // A shake takes the camera a little past the level's edges.
        let (a, b) = (scroll(-8), scroll((level - screen).max(0) + 8));
        let mut this =
            Self { phase: group.phase[axis].into(), seen: 0..0, repeated: 0..0, kept: 0..0 };
        this.seen = this.cells(a.min(b).min(0)..(a.max(b) + screen).max(level));
        // Shifted lines reach a little further, and a layer that the game moves a period further.
        let margin = if axis == 0 { 2 } else { 0 };
        let period = i64::from(group.period(picture)[axis].div_ceil(8));
        this.repeated = this.seen.start - margin..this.seen.end + margin + period;
        this.kept =
            if group.scroll == Scroll::FIXED { this.cells(0..level) } else { this.seen.clone() };
        this
    }

    fn cells(&self, pixels: Range<i64>) -> Range<i64> {
        (pixels.start - self.phase) >> 3..(pixels.end - self.phase + 7) >> 3
    }

    fn under(&self, start: i32, side: u32, repeats: bool) -> Range<i64> {
        if repeats && side > 0 {
            return self.repeated.clone();
        }
        let cells = self.cells(start.into()..i64::from(start) + i64::from(side));
        cells.start.max(self.kept.start)..cells.end.min(self.kept.end)
    }
}

pub fn flatten(
    picture: &Picture,
    group: &Group<'_>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Grid, Diagnostic> {
    let too_much = |problem: String| {
        Diagnostic::new(problem, "split the level, or use more of the same tiles").at(group.name())
    };
    let axes = [0, 1].map(|axis| Axis::new(picture, group, axis));
    let placed = || {
        let placements = (0..)
            .zip(&group.layers)
            .flat_map(|(index, &layer)| layer.placements.iter().map(move |it| (index, layer, it)));
        placements.filter_map(|(index, layer, placement)| {
            let (start, size) = ([placement.x, placement.y], picture.size_of(placement));
            let cells =
                [0, 1].map(|axis| axes[axis].under(start[axis], size[axis], layer.repeat[axis]));
            cells.iter().all(|it| !it.is_empty()).then_some(((index, layer), placement, cells))
        })
    };
    let count = |range: &Range<i64>| (range.end - range.start) as usize;

    // With a border of one cell, for `mirror_edges`.
    let (mut bounds, mut work) = (None::<[Range<i64>; 2]>, 0_usize);
    for (.., cells) in placed() {
        work = work.saturating_add(count(&cells[0]) * count(&cells[1]));
        let old = bounds.as_ref().unwrap_or(&cells);
        bounds = Some(
            [0, 1].map(|at| old[at].start.min(cells[at].start)..old[at].end.max(cells[at].end)),
        );
    }
    let border = i64::from(group.scroll == Scroll::FIXED && group.period(picture) == [0; 2]);
    let bounds = bounds.unwrap_or([0..0, 0..0]).map(|it| it.start - border..it.end + border);
    let [columns, rows] = bounds.each_ref().map(count);
    if columns * rows > MOST_CELLS || work > MOST_PLACED {
        return Err(too_much(format!(
            "it spans {} cells of 8×8 and its art covers {work}; the most is {MOST_CELLS} and {MOST_PLACED}",
            columns * rows
        )));
    }

    let (mut stacks, mut cells) = (Stacks::default(), vec![0; columns * rows]);
    for (layer, placement, [across, down]) in placed() {
        let size = picture.size_of(placement);
        for row in down {
            for column in across.clone() {
                let corner = [column * 8 + axes[0].phase, row * 8 + axes[1].phase];
                let at = (row - bounds[1].start) as usize * columns
                    + (column - bounds[0].start) as usize;
                cells[at] = stacks.put(cells[at], piece(layer, placement, size, corner));
            }
            if stacks.count() > MOST_STACKS {
                return Err(too_much(format!("its art overlaps in more than {MOST_STACKS} ways")));
            }
        }
    }

    let mut grid = Grid {
        name: group.name(),
        origin: [0, 1].map(|axis| (bounds[axis].start * 8 + axes[axis].phase) as i32),
        columns,
        rows,
        drawn: Vec::with_capacity(cells.len()),
        erased: Vec::new(),
        stamps: Vec::new(),
        tiles: TileSet::new(),
    };
    make_tiles(picture, group, &stacks, &cells, &mut grid, warnings)?;
    if border == 1 {
        mirror_edges(picture, &mut grid);
    }
    Ok(grid)
}

fn piece(
    (index, layer): (u32, &Layer),
    placement: &Placement,
    size: [u32; 2],
    corner: [i64; 2],
) -> Piece {
    let corner = [0, 1].map(|axis| {
        let within = corner[axis] - i64::from([placement.x, placement.y][axis]);
        (if layer.repeat[axis] { within.rem_euclid(size[axis].max(1).into()) } else { within })
            as i32
    });
    let Placement { art, flip, opacity, erasable, .. } = *placement;
    Piece {
        art,
        corner,
        flip,
        repeat: layer.repeat,
        opacity,
        erasable,
        layer: (index, layer.opacity),
    }
}

fn make_tiles(
    picture: &Picture,
    group: &Group<'_>,
    stacks: &Stacks,
    cells: &[Stack],
    grid: &mut Grid,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let (erasable, full) = (group.is_erasable(), group.blend.unwrap_or(255));
    let mut made: Vec<Option<(Cell, Cell, Flaws)>> = vec![None; stacks.count()];
    let (mut soft, mut first_soft, mut first_stilled) = (0_u64, None, None);
    for (at, &stack) in cells.iter().enumerate() {
        let (drawn, erased, flaws) = *made[stack as usize].get_or_insert_with(|| {
            let mut pieces = stacks.pieces(stack);
            let (tile, flaws) = compose(&picture.art, &pieces, full);
            let (drawn, all) = (grid.tiles.add(tile), pieces.len());
            pieces.retain(|piece| !(erasable && piece.erasable));
            let erased = (pieces.len() < all).then(|| compose(&picture.art, &pieces, full).0);
            (drawn, erased.map_or(drawn, |tile| grid.tiles.add(tile)), flaws)
        });
        if grid.tiles.tiles.len() > MOST_TILES {
            let problem =
                format!("the layer has more than {MOST_TILES} distinct 8×8 tiles by here");
            let remedy = "split the level, or use more of the same tiles";
            return Err(Diagnostic::new(problem, remedy).at(grid.place(at)));
        }
        grid.drawn.push(drawn);
        grid.erased.extend(erasable.then_some(erased));
        soft += u64::from(flaws.soft);
        first_soft = first_soft.or((flaws.soft > 0).then_some(at));
        first_stilled = first_stilled.or(flaws.stilled.then_some(at));
    }
    if grid.erased == grid.drawn {
        grid.erased = Vec::new();
    }
    warnings.extend(first_soft.map(|at| {
        let problem =
            format!("{soft} part-transparent pixels, from here on, were rounded to solid or clear");
        let remedy =
            "make them solid or clear, or put something behind them that scrolls with them";
        Diagnostic::new(problem, remedy).at(grid.place(at))
    }));
    warnings.extend(first_stilled.map(|at| {
        let problem = "animations with different timings overlap, so only the front one plays";
        Diagnostic::new(problem, "give them cycles of the same length").at(grid.place(at))
    }));
    Ok(())
}

/// Reflects the level's outermost cells beyond its edges, so that a shake there shows no gap.
fn mirror_edges(picture: &Picture, grid: &mut Grid) {
    let (size, strides) = ([grid.columns, grid.rows], [1, grid.columns]);
    for (axis, level, screen) in
        [(0, picture.width as i32, WIDTH), (1, picture.height as i32, HEIGHT)]
    {
        let last = size[axis] - 1;
        let at_edge = [grid.origin[axis] + 8 <= 0, grid.origin[axis] + last as i32 * 8 >= level];
        for (at_edge, (outer, inner)) in at_edge.into_iter().zip([(0, 1), (last, last - 1)]) {
            let planes = [&mut grid.drawn, &mut grid.erased];
            for plane in
                planes.into_iter().filter(|it| at_edge && level >= screen && !it.is_empty())
            {
                for line in (0..size[1 - axis]).map(|line| line * strides[1 - axis]) {
                    let (outer, inner) =
                        (line + outer * strides[axis], line + inner * strides[axis]);
                    plane[outer] = plane[inner].mirrored(axis);
                }
            }
        }
    }
}
