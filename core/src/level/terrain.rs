//! `Terrain`: the loaded level's collision grid, with the patches that a game has made to it.

use core::fmt;

use super::column_reader::ColumnReader;
use super::data::Level;
use super::grid::{Cell, Cells, Grid};
use super::tile::Tile;
use crate::assets::{LevelId, Pack, StampId};
use crate::math::{Rect, Vec2};
use crate::state::named::write_items;
use crate::state::{List, NamedSink, NamedSource, ReadError, Reader, Sink, State};

/// The present level's collision, with the changes that the game has made to it.
#[derive(Clone, Debug, State)]
pub struct Terrain {
    level: Option<LevelId>,
    #[state(skip)]
    pub(super) grid: Grid,
    patches: Patches,
    /// Which columns and rows may be patched, in pairs and modulo 64: most reads skip the list.
    pub(super) patched: (u32, u32),
    revision: u16,
}

/// A change to a rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
#[repr(C)]
pub struct Patch {
    /// Where.
    pub cells: Cells,
    /// What they are now.
    pub tile: Tile,
    /// What they look like now.
    pub look: Look,
}

/// What changed cells look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[non_exhaustive]
#[repr(u8)]
pub enum Look {
    /// As they were drawn.
    Unchanged,
    /// Without their breakable tiles: what lies behind those shows. Other tiles stay.
    Erased,
    /// Erased, with one of the level's stamps repeated over them from their top-left corner.
    Stamp(StampId),
}

/// The terrain already holds [`Terrain::MAX_PATCHES`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TerrainFull;

impl Terrain {
    /// How many rectangles can be changed in one level.
    pub const MAX_PATCHES: usize = 64;

    /// No level: air everywhere.
    pub(crate) const fn new() -> Self {
        Self { level: None, grid: Grid::NONE, patches: Patches::NONE, patched: (0, 0), revision: 0 }
    }

    /// Takes a level as it was drawn.
    pub(crate) fn load(&mut self, level: &Level) {
        self.level = Some(level.id());
        self.grid = level.grid;
        self.patches.count = 0;
        self.patched = (0, 0);
        self.revision = self.revision.wrapping_add(1);
    }

    /// Finds the grid again, after the state was read from bytes or the pack was rebuilt.
    pub(crate) fn bind(&mut self, pack: &Pack) {
        let level = self.level.and_then(|id| Level::open(pack, id));
        self.grid = level.map_or(Grid::NONE, |level| level.grid);
    }

    /// Invalidates whatever was cached from it.
    pub(crate) const fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
    }

    #[inline(always)]
    pub(crate) const fn grid(&self) -> &Grid {
        &self.grid
    }

    #[cfg(target_os = "none")]
    pub(crate) const fn patched(&self) -> (u32, u32) {
        self.patched
    }

    /// Which level this is.
    pub const fn level(&self) -> Option<LevelId> {
        self.level
    }

    /// The level's area. Its sides are walls, its top is open, and what leaves by its bottom is lost.
    #[inline(always)]
    pub const fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// What a cell is now.
    #[inline(always)]
    pub fn tile(&self, cell: Cell) -> Tile {
        let mut tile = self.grid.tile(cell);
        if self.may_have_patched_column(cell.column) && self.patched.1 & mark(cell.row) != 0 {
            for patch in self.patches.in_use() {
                if patch.cells.contains(cell) {
                    tile = patch.tile;
                }
            }
        }
        tile
    }

    /// Whether a patch may lie in a square of so many cells, a power of two that `first` is a multiple of.
    #[inline(always)]
    pub(super) const fn may_be_patched(&self, first: Cell, side: i32) -> bool {
        let marks = (1 << (side / 2)) - 1;
        self.patched.0 & (mark(first.column) * marks) != 0
            && self.patched.1 & (mark(first.row) * marks) != 0
    }

    #[inline(always)]
    pub(super) const fn may_have_patched_column(&self, column: i32) -> bool {
        self.patched.0 & mark(column) != 0
    }

    /// Reads a column of cells, from this one down.
    #[inline(always)]
    pub(crate) fn down_from(&self, cell: Cell) -> ColumnReader<'_> {
        ColumnReader::new(self, cell)
    }

    /// What is at a point now.
    #[inline]
    pub fn tile_at(&self, point: Vec2) -> Tile {
        self.tile(Cell::at(point))
    }

    /// The changes, oldest first. A later one covers an earlier one.
    pub fn patches(&self) -> &[Patch] {
        self.patches.in_use()
    }

    /// Differs after every change, so that what was worked out from the terrain can be kept till then.
    #[inline(always)]
    pub const fn revision(&self) -> u16 {
        self.revision
    }

    /// Changes cells. Changes that the new one covers whole are forgotten, and make room.
    pub(crate) fn patch(
        &mut self,
        cells: Cells,
        tile: Tile,
        look: Look,
    ) -> Result<(), TerrainFull> {
        self.patches.cover(Patch { cells, tile, look })?;
        let marks = |first: i32, last| (first..=last).take(64).fold(0, |all, at| all | mark(at));
        self.patched.0 |= marks(cells.first.column, cells.last.column);
        self.patched.1 |= marks(cells.first.row, cells.last.row);
        self.revision = self.revision.wrapping_add(1);
        Ok(())
    }
}

/// Not a [`List`], because reading one is a call into ROM, and kernels read this.
#[derive(Clone, Debug)]
struct Patches {
    count: usize,
    all: [Patch; Terrain::MAX_PATCHES],
}

impl Patches {
    const NONE: Self = {
        let corner = Cell { column: 0, row: 0 };
        let cells = Cells { first: corner, last: corner };
        let patch = Patch { cells, tile: Tile::EMPTY, look: Look::Unchanged };
        Self { count: 0, all: [patch; Terrain::MAX_PATCHES] }
    };

    fn of(list: List<Patch, { Terrain::MAX_PATCHES }>) -> Self {
        let mut patches = Self { count: list.len(), ..Self::NONE };
        patches.all[..list.len()].copy_from_slice(&list);
        patches
    }

    #[inline(always)]
    const fn in_use(&self) -> &[Patch] {
        match self.all.split_at_checked(self.count) {
            Some((in_use, _)) => in_use,
            None => &[],
        }
    }

    fn cover(&mut self, new: Patch) -> Result<(), TerrainFull> {
        let mut kept = 0;
        for at in 0..self.count {
            let old = self.all[at];
            if !(new.cells.contains(old.cells.first) && new.cells.contains(old.cells.last)) {
                self.all[kept] = old;
                kept += 1;
            }
        }
        *self.all.get_mut(kept).ok_or(TerrainFull)? = new;
        self.count = kept + 1;
        Ok(())
    }
}

impl State for Patches {
    fn write(&self, out: &mut impl Sink) {
        (self.count as u16).write(out);
        out.put_each(self.in_use());
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, ReadError> {
        input.read().map(Self::of)
    }

    fn write_named(&self, out: &mut dyn NamedSink) {
        write_items(out, self.in_use());
    }

    fn read_named(input: &mut dyn NamedSource) -> Result<Self, ReadError> {
        List::read_named(input).map(Self::of)
    }
}

#[inline(always)]
const fn mark(column_or_row: i32) -> u32 {
    1 << (column_or_row >> 1 & 31)
}

impl fmt::Display for TerrainFull {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a level holds at most {} changed rectangles", Terrain::MAX_PATCHES)
    }
}

impl core::error::Error for TerrainFull {}
