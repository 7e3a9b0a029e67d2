//! The probes in ARM assembly, in IWRAM: half the cycles and a third of the bytes of the compiler's.
//!
//! The ROM test `character` holds them equal to their twins, on every tick of every scene.

#![expect(unsafe_code, reason = "this is a measured kernel")]

use core::mem::offset_of;

use destructure_macros::resident_kernel;

use super::surface::Surface;
use crate::level::grid::{CELL_SHIFT, CHUNK, Cell, SLICES_BEGIN_WITH_THEIR_ADDRESS};
use crate::level::terrain::Terrain;
use crate::level::tile::Tile;
use crate::math::{Facing, Fix, Rect, Vec2};

#[expect(improper_ctypes, reason = "the assembly is told the offsets")]
unsafe extern "C" {
    /// Sound for any area, as a grid's index has a place for every chunk.
    safe fn destructure_probe(
        terrain: &Terrain,
        area: &Rect,
        one_ways_from: i32,
        rules: i32,
    ) -> u64;
}

#[inline(always)]
pub fn kinds_in(terrain: &Terrain, area: &Rect) -> Tile {
    Tile::from_bits((destructure_probe(terrain, area, 0, 0) >> 48) as u16)
}

#[inline(always)]
pub fn highest(terrain: &Terrain, area: &Rect, one_ways_from: Fix, facing: Facing) -> Surface {
    let rules = (Tile::FLOORS.to_bits() as i32) << 1 | matches!(facing, Facing::Right) as i32;
    let found = destructure_probe(terrain, area, one_ways_from.to_bits(), rules);
    Surface { y: Fix::from_bits(found as i32), tile: Tile::from_bits((found >> 32) as u16) }
}

/// For the cells that are not simply in the grid.
#[resident_kernel]
pub extern "C" fn tile(terrain: &Terrain, cell: Cell) -> u32 {
    terrain.tile(cell).to_bits() as u32
}

const _: () = {
    // What the assembly takes for granted beyond its named constants.
    assert!(CELL_SHIFT == 15 && CHUNK == 16 && SLICES_BEGIN_WITH_THEIR_ADDRESS);
    assert!(offset_of!(Rect, min) == 0 && offset_of!(Vec2, x) == 0);
};

core::arch::global_asm!(
    ".pushsection .iwram.probe, \"ax\", %progbits",
    ".arm",
    ".balign 4",
    include_str!("probe.s"),
    ".thumb",
    ".popsection",
    tile = sym tile,
    grid = const offset_of!(Terrain, grid),
    patched_columns = const offset_of!(Terrain, patched.0),
    patched_rows = const offset_of!(Terrain, patched.1),
    solid = const Tile::SOLID.to_bits(),
    slope = const Tile::SLOPE.to_bits(),
);
