//! The workbench's window: its input, and painting egui with no graphics driver.

mod controls;
mod egui_window;
mod input;
mod paint;
mod transcript;

pub use controls::Controls;
pub use egui_window::Window;
