//! Makes the pixels of a hardware sprite's tiles, in the staging memory that uploads are copied from.

mod bitmap;
mod glyph_run;
mod rect_block;
mod resampler;
mod resize;
mod source;

pub use glyph_run::GlyphRun;
pub use rect_block::RectBlock;
pub use resize::{Resized, Segment};
pub use source::{StageGlyphs, TileSource, hashed_key};
