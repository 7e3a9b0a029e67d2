//! Text and an immediate-mode UI for the d-pad.
//!
//! A [`Menu`] or a [`Dialogue`] is state, and changes in `tick`. A [`Ui`] only draws.

mod dialogue;
mod menu;
mod text;
mod theme;
mod widgets;

pub use dialogue::{Dialogue, DialogueEvent};
pub use menu::{Menu, MenuEvent};
pub use theme::Theme;
pub use widgets::Ui;
