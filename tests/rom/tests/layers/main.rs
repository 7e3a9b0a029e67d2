//! The layers, from an editor's picture to the screen.

mod console;
mod effects;
mod oracle;
mod redraw;
mod rooms;
mod viewer;
