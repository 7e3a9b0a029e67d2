//! `Cursor`: reads neighbouring cells quickly, by keeping hold of the chunk that they are in.

use destructure_macros::kernel_or_rom;

use super::grid::{CHUNK, Cell, Grid};
use super::terrain::Terrain;
use super::tile::Tile;

const SIDE: i32 = CHUNK as i32;

/// With `KERNEL`, it is for those of the `slopes` overlay.
pub struct Cursor<'a, const KERNEL: bool> {
    first: Cell,
    /// How many of the chunk's columns and rows may be read as they are.
    columns: u32,
    rows: u32,
    /// Where the chunk begins among the grid's.
    start: usize,
    /// A copy, as the stack is quicker to read than the terrain.
    grid: Grid,
    terrain: &'a Terrain,
}

impl<'a, const KERNEL: bool> Cursor<'a, KERNEL> {
    #[inline(always)]
    pub const fn new(terrain: &'a Terrain) -> Self {
        let first = Cell { column: 0, row: 0 };
        Self { first, columns: 0, rows: 0, start: 0, grid: terrain.grid, terrain }
    }

    #[inline(always)]
    pub const fn terrain(&self) -> &'a Terrain {
        self.terrain
    }

    /// As [`Terrain::tile`].
    #[inline(always)]
    pub fn tile(&mut self, cell: Cell) -> Tile {
        let column = cell.column.wrapping_sub(self.first.column) as u32;
        let row = cell.row.wrapping_sub(self.first.row) as u32;
        let at = self
            .start
            .wrapping_add((row as usize).wrapping_mul(CHUNK))
            .wrapping_add(column as usize);
        if column < self.columns && row < self.rows && at < self.grid.chunks.len() {
            Tile::from_bits(self.grid.chunks[at])
        } else {
            move_to(self, cell)
        }
    }
}

#[kernel_or_rom(slopes)]
fn move_to<const KERNEL: bool>(cursor: &mut Cursor<'_, KERNEL>, cell: Cell) -> Tile {
    let (grid, first) = (&cursor.grid, Cell { column: cell.column & -SIDE, row: cell.row & -SIDE });
    if let Some(start) = grid.chunk_start(cell)
        && let at = start + cell.row as usize % CHUNK * CHUNK + cell.column as usize % CHUNK
        && at < grid.chunks.len()
        && !cursor.terrain.may_be_patched(first, SIDE)
    {
        let (columns, rows) = (grid.columns - first.column as u32, grid.rows - first.row as u32);
        cursor.columns = if columns < SIDE as u32 { columns } else { SIDE as u32 };
        cursor.rows = if rows < SIDE as u32 { rows } else { SIDE as u32 };
        (cursor.first, cursor.start) = (first, start);
        return Tile::from_bits(grid.chunks[at]);
    }
    cursor.terrain.tile_by_call(cell)
}
