//! Levels as the simulation sees them: a collision grid of 8 px cells, and a list of objects.

pub(crate) mod built_in;
mod column_reader;
mod cursor;
mod data;
pub(crate) mod grid;
pub(crate) mod index;
mod object;
mod placement;
mod probe;
mod terrain;
mod tile;

pub use data::{Bookmark, Level};
pub use grid::{CELL, Cell, Cells};
pub use object::{Object, ObjectId, Property, Value};
pub use placement::Placement;
pub use terrain::{Look, Patch, Terrain, TerrainFull};
pub use tile::{Slope, Tile};

pub(crate) use cursor::Cursor;
pub(crate) use grid::CELL_SHIFT;
#[cfg(target_os = "none")]
pub(crate) use grid::SLICES_BEGIN_WITH_THEIR_ADDRESS;
pub(crate) use probe::Surface;
