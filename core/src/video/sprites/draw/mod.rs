//! Turns what a game draws into OAM entries.
//!
//! Sprites, text and shapes each have a painter, which works through a [`DrawContext`] and knows
//! nothing of the others.

mod animations;
#[cfg(target_os = "none")]
mod arm;
mod axis;
mod context;
mod effects;
mod grid;
mod joints;
mod parts;
mod queue;
mod shapes;
mod sprites;
mod surfaces;
mod templates;
mod text;
mod transform;
mod turned;

pub use context::{DrawContext, LastPack};
pub use effects::{CachedEffect, EffectCache};
pub use queue::{BATCH, Queue, Queued};
pub use shapes::{RectStyle, ShapePainter};
pub use sprites::SpritePainter;
pub use surfaces::draw_surface;
pub use text::{Align, LINE_BYTES, TextPainter, TextStyle};
