//! A page of text, in a hardware layer of its own.
//!
//! It is painted in staging memory, over as many frames as an estimate of the work asks for, and is
//! then uploaded in one vblank. Video memory keeps the page before it meanwhile.
//!
//! Imports run down this list: `layer`, which decides when to paint and to upload; `painter`;
//! `panel`; and `colours`, `style` and `text`.

mod colours;
mod layer;
mod painter;
mod panel;
mod style;
mod text;

pub use layer::Page;
pub use style::{PageStyle, Panel};
