//! The menus that most games have. A [`Style`](crate::Style) gives them their look and their language.

mod options;
mod slots;

pub use options::{Options, OptionsEvent, Settings};
pub use slots::{SlotEvent, SlotMenu};
