//! `log!`. It is no part of the state, so it is the one thing that a game reaches through a global.

/// Writes a line to the log, with the number of the tick. The arguments are those of `format_args!`.
///
/// ```
/// use destructure_engine::log;
///
/// let coins = 3;
/// log!("he has {coins} coins");
/// ```
///
/// The line shows in the terminal, the workbench, the browser's console, and mGBA's log. A ROM has no
/// code for it, unless `destructure emu` or `destructure rom --log` has built it. The arguments are
/// evaluated in every build, so one with a side effect cannot make two builds differ.
#[macro_export]
macro_rules! log {
    ($($argument:tt)*) => {
        $crate::platform::log::write(::core::format_args!($($argument)*))
    };
}

#[cfg(target_os = "none")]
pub use console::*;
#[cfg(not(target_os = "none"))]
pub use hosted::*;

#[cfg(not(target_os = "none"))]
mod hosted {
    extern crate std;

    use core::cell::Cell;
    use core::fmt::Arguments;

    /// Takes a line, and its tick.
    pub type Logger = fn(u32, Arguments<'_>);

    std::thread_local! {
        static TICK: Cell<u32> = const { Cell::new(0) };
        /// At first it prints, in the way that a test captures.
        static LOGGER: Cell<Logger> =
            const { Cell::new(|tick, line| std::eprintln!("tick {tick}: {line}")) };
    }

    /// Has this thread's lines go to a function. Gives the one that they went to.
    pub fn set_logger(logger: Logger) -> Logger {
        LOGGER.replace(logger)
    }

    /// Writes a line.
    pub fn write(line: Arguments<'_>) {
        LOGGER.get()(TICK.get(), line);
    }

    pub(crate) fn set_tick(tick: u32) {
        TICK.set(tick);
    }
}

#[cfg(all(target_os = "none", not(feature = "log")))]
mod console {
    /// Does nothing, so that the compiler drops the text and the code that formats it.
    #[inline(always)]
    pub const fn write(_: core::fmt::Arguments<'_>) {}

    #[inline(always)]
    pub(crate) const fn set_tick(_: u32) {}
}

#[cfg(all(target_os = "none", feature = "log"))]
#[expect(unsafe_code, reason = "the platform has the port, and this crate may not depend on it")]
mod console {
    unsafe extern "Rust" {
        /// Writes a line.
        #[link_name = "destructure_log_write"]
        pub safe fn write(line: core::fmt::Arguments<'_>);
        #[link_name = "destructure_log_set_tick"]
        pub(crate) safe fn set_tick(tick: u32);
    }
}
