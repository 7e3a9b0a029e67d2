//! The console's memory: a game's [`MemoryPlan`], and [`kernel`]s, which run from the fastest of it.
//!
//! Nothing here changes a tick of play, only whether it fits and how fast it runs.
//! `destructure rom` prints who has what.

pub(crate) mod optional;
pub(crate) mod overlay;
pub(crate) mod plan;

/// Makes a function ARM code in IWRAM on the console, where a tight loop runs several times as fast.
/// Anywhere else it stays a plain function.
///
/// ```
/// use destructure_engine::memory::kernel;
///
/// #[kernel(tick)]
/// fn cool(heat: &mut [u8; 1024]) {
///     for cell in heat {
///         *cell -= *cell >> 3;
///     }
/// }
/// ```
///
/// It names its overlay, by the phase of the frame that calls it: `tick`, `solver`, `sound`, `draw`
/// or `load`. A call loads the overlay if it has to, so any phase may call any kernel.
///
/// A kernel may call `#[inline(always)]` functions and kernels of its own overlay, and it may panic.
/// `destructure rom` refuses any other call, and names it. Dividing by a variable is such a call.
pub use destructure_macros::kernel;
pub use plan::MemoryPlan;
