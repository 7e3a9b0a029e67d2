//! The Hardware tab: how much of the console this frame uses.

mod memory;
mod pages;
mod plot;

pub use pages::HardwareView;
