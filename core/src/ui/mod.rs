//! Text and an immediate-mode UI for the d-pad.
//!
//! A [`Menu`] or a [`Dialogue`] is state, and changes in `tick`. A [`Ui`] only draws.

mod buffer;
mod dialogue;
mod menu;
mod rich;
mod text;
mod theme;
mod widgets;

pub use buffer::TextBuffer;
pub use dialogue::{Dialogue, DialogueEvent};
pub use menu::{Menu, MenuEvent};
pub use rich::Plain;
pub use theme::Theme;
pub use widgets::Ui;
