//! Plays a game in a window or with none, for `destructure play` and for an exported program.

mod headless;
mod lobby;
mod online;
mod playthrough;
mod program;
mod save_file;
mod scale;
mod state_file;
#[cfg(test)]
mod tests;
mod window;

pub use program::{BuiltIn, check_files, play, run};
pub use scale::fit as fit_pictures;
