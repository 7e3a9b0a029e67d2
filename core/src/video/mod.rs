//! Drawing. Everything about the picture is decided here; a platform only shows a `Frame`.

mod camera;
mod canvas;
mod colour;
mod fade;
#[doc(hidden)]
pub mod frame;
mod layers;
mod loading;
mod preloads;
mod renderer;
mod screen;
pub(crate) mod sprites;
mod tint;
mod view;

pub use camera::Camera;
pub use canvas::Canvas;
pub use colour::Colour;
#[doc(hidden)]
pub use layers::record as picture;
#[doc(hidden)]
pub use {loading::late_ticks, renderer::Renderer};
pub(crate) use view::View;
pub use screen::Screen;
#[doc(inline)]
pub use sprites::{Animator, Depth, Importance, Sprite};
#[doc(hidden)]
pub use sprites::{Dropped, Format, MAX_PALETTES, PALETTES};

use crate::math::Vec2;

/// The screen's width in pixels.
pub const WIDTH: i32 = 240;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 160;
/// The screen's size.
pub const SCREEN: Vec2 = Vec2::px(WIDTH, HEIGHT);
