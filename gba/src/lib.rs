//! Runs a Destructure game on the Game Boy Advance: keys in; frames, sound and saves out; the cable's words both ways.
//!
//! A game reaches it through `destructure_engine::main!`. Nothing here is promised, and for any other
//! target it is empty.

#![no_std]
#![cfg(target_os = "none")]
#![expect(unsafe_code, reason = "this crate is where the hardware is touched")]

extern crate alloc;

pub mod cartridge;
pub mod clock;
mod console;
pub mod display;
mod dma;
mod keypad;
mod line_tables;
mod link;
#[cfg(feature = "log")]
mod log;
pub mod memory;
mod mgba;
#[cfg(feature = "profile")]
mod profile;
mod runner;
mod serial;
pub mod speaker;
pub mod sram;
mod start;
mod verdict;

pub use console::State;
pub use runner::run;
pub use {agb, destructure_engine as engine};

/// The ROM's entry point. A macro, because the game's state must be in statics, so that the linker
/// counts it, and a static cannot be generic.
#[macro_export]
macro_rules! entry {
    ($game:ty) => {
        $crate::memory_plan!(<$game as $crate::engine::runtime::Game>::MEMORY);
        $crate::linker_symbols! {
            __game_bytes = ::core::mem::size_of::<$game>(),
            __most_players = <$game as $crate::engine::runtime::Game>::MULTIPLAYER.most(),
        }

        const _: () = {
            use ::core::mem::MaybeUninit;

            use $crate::agb;
            use $crate::engine::platform::{Hot, Storage};
            use $crate::engine::runtime::Game;

            #[agb::entry]
            fn main(_gba: agb::Gba) -> ! {
                let hot = $crate::place!(".bodies", Hot<$game> = <$game as Game>::Bodies::HOT);
                let state =
                    $crate::place!(".state", MaybeUninit<$crate::State<$game>> = MaybeUninit::uninit());
                $crate::run::<$game>(hot, state)
            }
        };
    };
}
