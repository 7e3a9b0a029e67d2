//! Runs a Destructure game in a window, or with none, pixel for pixel as the console does.
//!
//! A game reaches it through `destructure_engine::main!`. Its tests use [`Session`] and [`Replay`].

#[doc(hidden)]
pub mod controls;
#[doc(hidden)]
pub mod display;
#[doc(hidden)]
pub mod files;
mod headless;
mod picture;
#[doc(hidden)]
pub mod remote;
mod replay;
#[doc(hidden)]
pub mod runner;
#[doc(hidden)]
pub mod save_file;
mod session;
#[doc(hidden)]
pub mod sound;
mod trace;
#[doc(hidden)]
pub mod window;

pub use picture::Picture;
pub use replay::{Replay, ReplayError};
pub use session::Session;

/// The program's entry point. A macro, so that only the build that needs a part has it.
#[doc(hidden)]
#[macro_export]
macro_rules! entry {
    ($game:ty) => {
        #[allow(unexpected_cfgs, reason = "`destructure export` sets it")]
        fn main() -> ::std::process::ExitCode {
            // Set by `play --watch`.
            if const { ::core::option_env!("DESTRUCTURE_WORKBENCH").is_some() } {
                return $crate::remote::serve::<$game>();
            }
            #[cfg(destructure_export)]
            let built_in = Some($crate::runner::BuiltIn {
                title: env!("DESTRUCTURE_TITLE"),
                pack: include_bytes!(env!("DESTRUCTURE_PACK")),
            });
            #[cfg(not(destructure_export))]
            let built_in = None;
            $crate::runner::run::<$game>(built_in)
        }
    };
}
