//! Runs a Destructure game on the Game Boy Advance: keys in; frames, sound and saves out.
//!
//! A game reaches it through `destructure_engine::main!`. For any other target it is empty.

#![no_std]
#![cfg(target_os = "none")]
#![expect(unsafe_code, reason = "this crate is where the hardware is touched")]

extern crate alloc;

#[doc(hidden)]
pub mod cartridge;
#[doc(hidden)]
pub mod clock;
#[doc(hidden)]
pub mod display;
#[doc(hidden)]
pub mod memory;
#[cfg(feature = "profile")]
mod profile;
mod runner;
#[doc(hidden)]
pub mod speaker;
#[doc(hidden)]
pub mod sram;

#[doc(hidden)]
pub use runner::run;
#[doc(hidden)]
pub use {agb, destructure_engine as engine};

/// The ROM's entry point. A macro, because the game's hot data must be a static, so that the
/// linker counts it against IWRAM, and a static cannot be generic.
#[doc(hidden)]
#[macro_export]
macro_rules! entry {
    ($game:ty) => {
        const _: () = {
            use $crate::agb;
            use $crate::engine::physics::Capacity;
            use $crate::engine::runtime::{Game, Hot};

            #[agb::entry]
            fn main(gba: agb::Gba) -> ! {
        let hot = $crate::in_iwram!(Hot<$game> = <$game as Game>::Bodies::HOT);
                $crate::run::<$game>(gba, hot)
            }
        };
    };
}
