//! Makes the pixels of a hardware sprite's tiles, in the staging memory that uploads are copied from.

mod bitmap;
mod glyph_run;
mod line_block;
mod rect_block;
mod resampler;
mod resize;
mod source;
mod surface_painter;

pub use bitmap::Bitmap;
pub use glyph_run::GlyphRun;
pub use line_block::LineBlock;
pub use rect_block::RectBlock;
pub use resize::{Resized, Segment};
pub use source::{StageGlyphs, TileSource, hashed_key};
pub use surface_painter::{BLOCK, BLOCKS, Hashes, SurfacePainter, SurfaceView, mixed};
