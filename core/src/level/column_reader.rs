//! `ColumnReader`: reads down a column of cells, in a kernel of any overlay.

use super::grid::{CHUNK, Cell};
use super::terrain::Terrain;
use super::tile::Tile;

pub struct ColumnReader<'a> {
    terrain: &'a Terrain,
    next: Cell,
    /// The first cell's chunk from that cell on, or nothing if the column may be patched. Rows that
    /// a chunk has under the level are air.
    run: &'static [u16],
    at: usize,
}

impl<'a> ColumnReader<'a> {
    #[inline(always)]
    pub fn new(terrain: &'a Terrain, first: Cell) -> Self {
        let (grid, mut run) = (&terrain.grid, &[][..]);
        if !terrain.may_have_patched_column(first.column)
            && let Some(start) = grid.chunk_start(first)
            && let Some((through, _)) = grid.chunks.split_at_checked(start + CHUNK * CHUNK)
            && let at = start + first.row as usize % CHUNK * CHUNK + first.column as usize % CHUNK
            && let Some((_, rest)) = through.split_at_checked(at)
        {
            run = rest;
        }
        Self { terrain, next: first, run, at: 0 }
    }

    /// Gives the next cell's tile.
    #[inline(always)]
    pub fn read(&mut self) -> Tile {
        let tile = match self.at < self.run.len() {
            true => Tile::from_bits(self.run[self.at]),
            false => self.terrain.tile_by_call(self.next),
        };
        (self.next.row, self.at) = (self.next.row + 1, self.at + CHUNK);
        tile
    }
}
