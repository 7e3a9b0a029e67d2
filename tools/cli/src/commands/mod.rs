//! One file for each command.

pub mod check;
pub mod completions;
pub mod dist;
pub mod doctor;
pub mod emu;
pub mod export;
pub mod join;
pub mod new;
pub mod play;
pub mod profile;
pub mod render;
pub mod rom;
mod share;
pub mod verify;
mod watch;

/// `println!`, but a closed pipe is no panic.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($text)*).ok();
    }};
}
pub(crate) use say;
