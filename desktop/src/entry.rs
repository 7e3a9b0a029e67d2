//! The `main` function of a game's desktop program.

/// Writes a game's `main`, for `destructure_engine::main!`.
///
/// It is a macro so that only the build that needs the workbench's server, or built-in assets,
/// has them.
// Rust exports every macro at the crate's root. This one is documented as `platform::entry`.
#[doc(hidden)]
#[macro_export]
macro_rules! __entry {
    ($game:ty) => {
        #[allow(unexpected_cfgs, reason = "`destructure export` sets it")]
        fn main() -> ::std::process::ExitCode {
            // Set by `play --watch`.
            if const { ::core::option_env!("DESTRUCTURE_WORKBENCH").is_some() } {
                return $crate::platform::remote::serve::<$game>();
            }
            #[cfg(destructure_export)]
            let built_in = Some($crate::platform::BuiltIn {
                title: env!("DESTRUCTURE_TITLE"),
                pack: include_bytes!(env!("DESTRUCTURE_PACK")),
            });
            #[cfg(not(destructure_export))]
            let built_in = None;
            $crate::platform::run::<$game>(built_in)
        }
    };
}
