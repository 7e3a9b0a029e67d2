//! Reads the tiles under a body, and lists the walls that it meets.

use destructure_macros::kernel_or_rom;

use crate::level::{CELL_SHIFT, Cell, Cursor, Terrain, Tile};
use crate::physics::geometry::{Span, Spans, Unit, X, Y, rect};
use crate::physics::store::Side;

/// The side of a cell.
pub const CELL: i32 = 1 << CELL_SHIFT;

/// The first and the last of the rows or columns that a span covers.
#[inline(always)]
pub const fn lines(span: Span) -> (i32, i32) {
    (span.low >> CELL_SHIFT, (span.high - 1) >> CELL_SHIFT)
}

/// Every kind of tile in an area.
#[inline(always)]
pub fn tiles_in(terrain: &Terrain, area: Spans) -> Tile {
    terrain.kinds_in(&rect(area))
}

/// The same, during a step.
#[kernel_or_rom(slopes)]
pub fn tiles_near<const KERNEL: bool>(cursor: &mut Cursor<'_, KERNEL>, area: &Spans) -> Tile {
    // The probe is in IWRAM, and several times as quick as this loop in ROM.
    if !KERNEL {
        return tiles_in(cursor.terrain(), *area);
    }
    let ((first, last), (mut row, last_row)) = (lines(area[X]), lines(area[Y]));
    let mut all = Tile::EMPTY;
    while row <= last_row {
        let mut column = first;
        while column <= last {
            all = all.or(cursor.tile(Cell { column, row }));
            column += 1;
        }
        row += 1;
    }
    all
}

/// All that is in the cells of one row (for `Y`) or column (for `X`) that a span covers.
pub fn scan(terrain: &Terrain, axis: usize, line: i32, across: Span) -> Tile {
    let (first, last) = lines(across);
    (first..=last).fold(Tile::EMPTY, |all, at| {
        let (column, row) = if axis == Y { (at, line) } else { (line, at) };
        all.merged(terrain.tile(Cell { column, row }))
    })
}

/// The walls that a body met.
pub struct Walls {
    /// The flags of the sides that met them.
    pub sides: u32,
    /// For each `Side`, the direction from the body into its wall.
    pub normals: [Unit; 4],
}

impl Walls {
    /// Until a circle says otherwise, each is square to its side.
    pub const NONE: Self = {
        let (right, down) = (Unit::along(X), Unit::along(Y));
        Self { sides: 0, normals: [right.reversed(), right, down.reversed(), down] }
    };

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Side, Unit)> {
        let all = [Side::Bottom, Side::Top, Side::Right, Side::Left].into_iter();
        all.filter(|side| self.sides & side.flag() != 0)
            .map(|side| (side, self.normals[side as usize]))
    }
}
