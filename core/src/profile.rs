//! Scopes for `destructure profile`, which prints where a game's cycles go.
//!
//! ```
//! use destructure_engine::profile;
//!
//! fn move_enemies() {
//!     let _scope = profile::scope("enemies");
//!     // What runs from here to the end of the block is counted as `enemies`.
//! }
//! ```
//!
//! Only the ROM that the command builds measures anything. In any other build a scope is no code.

/// Counts the cycles until it is dropped.
#[derive(Debug)]
#[must_use = "a scope ends when it is dropped: keep it with `let _scope = ...`"]
pub struct Scope(());

/// Begins a scope, inside whichever is open. End scopes in the reverse order, as blocks do.
#[inline(always)]
pub fn scope(name: &'static str) -> Scope {
    mark(Some(name));
    Scope(())
}

/// Does some work in a scope.
#[inline(always)]
pub fn scoped<T>(name: &'static str, work: impl FnOnce() -> T) -> T {
    let _scope = scope(name);
    work()
}

impl Drop for Scope {
    #[inline(always)]
    fn drop(&mut self) {
        mark(None);
    }
}

#[cfg(not(all(feature = "profile", target_os = "none")))]
#[inline(always)]
const fn mark(_: Option<&'static str>) {}

#[cfg(all(feature = "profile", target_os = "none"))]
#[expect(unsafe_code, reason = "the platform has the timers, and this crate may not depend on it")]
unsafe extern "Rust" {
    #[link_name = "destructure_profile_mark"]
    safe fn mark(name: Option<&'static str>);
}
