//! Drawing. Everything about the picture is decided here; a platform only shows a `Frame`.

// Imports run down this list: `renderer`, which owns the rest; `canvas` and `loading`; `compose`; `page`;
// `typeset`; `layers` and `sprites`; `view`; `screen`, `cuts`, `effects` and `camera`, which are
// state; and plain values.
mod camera;
mod canvas;
mod colour;
mod compose;
mod cuts;
pub(crate) mod effects;
mod fade;
pub(crate) mod frame;
pub(crate) mod layers;
pub(crate) mod loading;
pub(crate) mod page;
mod preloads;
pub(crate) mod renderer;
mod screen;
mod screen_size;
pub(crate) mod sprites;
mod tint;
pub(crate) mod typeset;
mod view;

pub use camera::Camera;
pub use canvas::Canvas;
pub use colour::Colour;
pub(crate) use cuts::Cuts;
#[doc(inline)]
pub use effects::{
    AffineLayer, Cycle, Floor, Gradient, LayerSet, LineParallax, Shade, Transition, Waves,
};
pub(crate) use renderer::Renderer;
pub use screen::Screen;
pub use screen_size::{HEIGHT, SCREEN, WIDTH};
#[doc(inline)]
pub use sprites::{AnimationFrame, FrameEvents, Surface, SurfaceError};
#[doc(inline)]
pub use sprites::{Animator, Depth, Importance, Sprite};
pub(crate) use view::View;
