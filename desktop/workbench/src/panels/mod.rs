//! All that the window shows. A panel reads the workbench, and changes it by commands and edits.

mod bodies;
mod dialogs;
mod editors;
mod file_names;
mod hardware;
mod layout;
mod level;
mod log;
mod notices;
mod playback;
mod state;
mod texture;
mod theme;
mod toolbar;
mod viewport;

pub use layout::Panels;
