//! What ties the parts together: the [`Game`] that a user writes, and the [`Simulation`] that runs it.

mod context;
mod game;
mod poses;
pub(crate) mod simulation;
mod slots;

pub use context::Context;
pub use game::{Game, Label};
pub(crate) use simulation::Hot;
pub use simulation::Simulation;

/// Cycles of the console's 16.78 MHz clock in one frame. A game ticks once a frame.
pub const FRAME_CYCLES: u32 = 280_896;
/// The console's clock, in cycles a second.
pub const CLOCK_HZ: u32 = 1 << 24;

/// Makes a [`Game`] the program, on whichever platform it is built for.
///
/// It goes at the root of a program, which begins with this attribute:
///
/// ```text
/// #![cfg_attr(target_os = "none", no_std, no_main)]
/// destructure_engine::main!(MyGame);
/// ```
#[macro_export]
macro_rules! main {
    ($game:ty) => {
        #[cfg(target_os = "none")]
        ::destructure_gba::entry!($game);

        #[cfg(not(target_os = "none"))]
        ::destructure_desktop::platform::entry!($game);
    };
}
