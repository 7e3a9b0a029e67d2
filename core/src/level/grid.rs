//! The collision grid: cells of 8 px, stored in chunks and read straight from ROM.

use super::tile::Tile;
use crate::math::{FRACTION, Rect, Vec2};
use crate::state::{ReadError, Reader, State};

/// The side of a collision cell in pixels, whatever the size of the level's own tiles.
pub const CELL: i32 = 8;

/// From the bits of a coordinate to its cell.
pub(crate) const CELL_SHIFT: u32 = FRACTION + CELL.ilog2();

/// The side of a chunk in cells. Chunks that are alike are stored once.
pub const CHUNK: usize = 16;

/// A place in the collision grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[repr(C)]
pub struct Cell {
    /// From the left.
    pub column: i32,
    /// From the top.
    pub row: i32,
}

impl Cell {
    /// The cell that holds a point.
    #[inline(always)]
    pub const fn at(point: Vec2) -> Self {
        Self { column: point.x.to_bits() >> CELL_SHIFT, row: point.y.to_bits() >> CELL_SHIFT }
    }

    /// Its area in pixels.
    #[inline(always)]
    pub const fn rect(self) -> Rect {
        Cells { first: self, last: self }.rect()
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, State)]
#[repr(C)]
pub struct Cells {
    /// The top-left cell.
    pub first: Cell,
    /// The bottom-right cell, which is included.
    pub last: Cell,
}

impl Cells {
    /// The cells that share area with a rectangle.
    #[inline(always)]
    pub fn under(rect: Rect) -> Self {
        Self { first: Cell::at(rect.min), last: Cell::at(rect.max - Vec2::from_bits(1, 1)) }
    }

    /// Their area in pixels.
    #[inline(always)]
    pub const fn rect(self) -> Rect {
        let Self { first, last } = self;
        Rect {
            min: Vec2::from_bits(first.column << CELL_SHIFT, first.row << CELL_SHIFT),
            max: Vec2::from_bits(
                last.column.wrapping_add(1) << CELL_SHIFT,
                last.row.wrapping_add(1) << CELL_SHIFT,
            ),
        }
    }

    /// Whether the cell is one of them.
    #[inline(always)]
    pub const fn contains(self, Cell { column, row }: Cell) -> bool {
        self.first.column <= column
            && column <= self.last.column
            && self.first.row <= row
            && row <= self.last.row
    }

    /// Each of them, row by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Cell { column, row })
        })
    }
}

/// A level's collision as it was drawn: uncompressed, so that any cell is two reads away.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Grid {
    pub columns: u32,
    pub rows: u32,
    /// For each chunk of the level, row by row, which of `chunks` it is.
    pub index: &'static [u16],
    pub chunks: &'static [u16],
}

impl Grid {
    /// The grid before any level is loaded: air everywhere.
    pub(crate) const NONE: Self = Self { columns: 0, rows: 0, index: &[], chunks: &[] };

    pub(crate) fn read(record: &mut Reader<'static>) -> Result<Self, ReadError> {
        let (columns, rows, distinct) = record.read::<(u16, u16, u32)>()?;
        let places = usize::from(columns).div_ceil(CHUNK) * usize::from(rows).div_ceil(CHUNK);
        Ok(Self {
            columns: columns.into(),
            rows: rows.into(),
            index: record.slice(places)?,
            chunks: record.slice((distinct as usize).saturating_mul(CHUNK * CHUNK))?,
        })
    }

    #[inline(always)]
    pub(crate) const fn bounds(&self) -> Rect {
        let (width, height) = (self.columns << CELL_SHIFT, self.rows << CELL_SHIFT);
        Rect { min: Vec2::ZERO, max: Vec2::from_bits(width as i32, height as i32) }
    }

    /// Where among `chunks` the one begins that holds a cell of the level.
    #[inline(always)]
    pub(crate) fn chunk_start(&self, cell: Cell) -> Option<usize> {
        let (column, row) = (cell.column as u32 as usize, cell.row as u32 as usize);
        if column >= self.columns as usize || row >= self.rows as usize {
            return None;
        }
        let place = row / CHUNK * ((self.columns as usize - 1) / CHUNK + 1) + column / CHUNK;
        if place < self.index.len() {
            Some(self.index[place] as usize * CHUNK * CHUNK)
        } else {
            None
        }
    }

    /// A level's sides are walls of any height. Above and below it is air.
    #[inline(always)]
    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        let (column, row) = (cell.column as u32 as usize, cell.row as u32 as usize);
        if column >= self.columns as usize {
            return if self.columns == 0 { Tile::EMPTY } else { Tile::SOLID };
        }
        if row >= self.rows as usize {
            return Tile::EMPTY;
        }
        // Explicit checks, because a panic would be a call from a kernel into ROM.
        let place = row / CHUNK * ((self.columns as usize - 1) / CHUNK + 1) + column / CHUNK;
        if place >= self.index.len() {
            return Tile::EMPTY;
        }
        let at = (self.index[place] as usize * CHUNK + row % CHUNK) * CHUNK + column % CHUNK;
        if at >= self.chunks.len() { Tile::EMPTY } else { Tile::from_bits(self.chunks[at]) }
    }
}

/// The assembly reads slices in place, whose layout Rust does not promise.
#[cfg(target_os = "none")]
pub(crate) const SLICES_BEGIN_WITH_THEIR_ADDRESS: bool = {
    #[expect(unsafe_code, reason = "there is no other way to see a layout")]
    // SAFETY: both are two words, and only the compiler runs this, which refuses a wrong guess.
    let [_, length]: [*const u8; 2] = unsafe { core::mem::transmute::<&[u8], _>(&[]) };
    length.is_null()
};
