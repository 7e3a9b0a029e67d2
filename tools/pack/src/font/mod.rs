//! Fonts: from an image of cells, or from a typeface, which is a TTF, OTF or BDF file.
//!
//! Imports run down this list: `cells` and `typeface`, which each make a `record`; and `opentype`
//! and `bdf`, which each give a typeface's `shape`s. `coverage` reads a record back.

mod bdf;
mod cells;
mod coverage;
mod opentype;
mod record;
mod shape;
mod typeface;

pub use cells::compile;
pub(crate) use coverage::{Coverage, Shown};

use crate::{Diagnostic, Import, files};

/// Of two typefaces with one name, the one that is earlier here is taken.
pub(crate) const TYPEFACES: &[&str] = &["bdf", "ttf", "otf"];

pub(crate) fn import(import: &mut Import<'_>) -> Result<(), Diagnostic> {
    match files::has_extension(import.path(), TYPEFACES) {
        true => typeface::import(import),
        false => cells::import(import),
    }
}
