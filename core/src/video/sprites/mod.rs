//! Everything that is drawn with the hardware's sprites: a game's own, particles, text and shapes.
//!
//! Imports run down this list, never up:
//!
//! | Module | Job |
//! |---|---|
//! | `renderer` | Owns all that lasts from frame to frame, and begins each frame |
//! | `draw` | Turns a sprite, a line of text or a rectangle into OAM entries |
//! | `vram` | Keeps the tiles and palettes that those entries need in video memory |
//! | `surface` | Is a picture in a game's state |
//! | `raster` | Makes the pixels of tiles that are not there yet |
//! | `oam` | Holds a frame's entries and matrices, within the hardware's limits |
//! | the rest | Plain values, and readers of the pack's records |
//!
//! Entries are written as the game draws. Tiles and palettes are loaded at the end of the frame,
//! once it is known which entries fit.

mod animator;
mod colour_filter;
mod draw;
mod dropped;
mod font;
mod format;
mod line;
mod oam;
mod pixel_rect;
mod raster;
mod renderer;
mod sheet;
mod sprite;
mod steps;
mod surface;
mod vram;

pub use animator::Animator;
pub(crate) use colour_filter::ColourFilter;
pub use colour_filter::swap_key;
pub(crate) use draw::draw_surface;
pub(crate) use draw::{
    Align, BATCH, CachedEffect, DrawContext, EffectCache, LINE_BYTES, LastPack, Queue, Queued,
    RectStyle, ShapePainter, TextStyle,
};
pub use dropped::Dropped;
pub use font::{FIRST_INKED_GLYPH, first_glyph_slot};
pub(crate) use font::{Font, Glyph};
pub use format::Format;
pub(crate) use oam::Marks;
pub(crate) use pixel_rect::PixelRect;
pub(crate) use raster::SurfaceView;
pub(crate) use renderer::{Painters, SpriteRenderer};
pub(crate) use sheet::{Animation, Tiles, sheet_blobs};
pub use sheet::{PALETTES, PLAIN_PIECE};
pub(crate) use sprite::SpriteStyle;
pub use sprite::{Depth, Importance, Sprite};
pub use steps::{AnimationFrame, FrameEvents};
pub use surface::{Surface, SurfaceError};
pub use vram::MAX_PALETTES;
