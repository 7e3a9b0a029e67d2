//! Everything that is drawn with the hardware's sprites: a game's own, particles, text and shapes.
//!
//! Imports run down this list, never up:
//!
//! | Module | Job |
//! |---|---|
//! | `renderer` | Owns all that lasts from frame to frame, and begins each frame |
//! | `draw` | Turns a sprite, a line of text or a rectangle into OAM entries |
//! | `vram` | Keeps the tiles and palettes that those entries need in video memory |
//! | `raster` | Makes the pixels of tiles that are not there yet |
//! | `oam` | Holds a frame's entries and matrices, within the hardware's limits |
//! | the rest | Plain values, and readers of the pack's records |
//!
//! Entries are written as the game draws. Tiles and palettes are loaded at the end of the frame,
//! once it is known which entries fit.

mod animator;
mod draw;
mod dropped;
mod font;
mod format;
mod oam;
mod pixel_rect;
mod raster;
mod renderer;
mod sheet;
mod sprite;
mod vram;

pub use animator::Animator;
pub(crate) use draw::{
    Align, BATCH, CachedEffect, DrawContext, EffectCache, LINE_BYTES, Queue, Queued, RectStyle,
    ShapePainter, TextStyle,
};
pub use dropped::Dropped;
pub(crate) use font::Font;
pub use format::Format;
pub(crate) use pixel_rect::PixelRect;
pub(crate) use renderer::{Painters, SpriteRenderer};
pub use sheet::PLAIN_PIECE;
pub(crate) use sheet::sheet_blobs;
pub(crate) use sprite::SpriteStyle;
pub use sprite::{Depth, Importance, Sprite};
pub use vram::{MAX_PALETTES, PALETTES};
