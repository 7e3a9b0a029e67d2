//! A game's own program: its command line, its window or headless loop, and the files it writes.

mod headless;
mod options;
mod pace;
mod playthrough;
mod program;
mod save_file;
mod scale;
mod trace;
mod window;

pub use options::{PlayOptions, ProgramOptions};
pub use pace::Pace;
pub use program::{BuiltIn, exit_status, run, run_with};
pub use save_file::saves_folder;
