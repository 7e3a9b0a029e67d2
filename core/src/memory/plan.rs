//! How a game shares out the console's memory, and whether it fits.

use core::fmt;

const KB: usize = 1024;

/// How a game shares out the console's memory. Most games need only the default.
///
/// ```
/// # use destructure_engine::prelude::*;
/// use destructure_engine::memory::MemoryPlan;
///
/// # #[derive(State)]
/// # struct Caves;
/// impl Game for Caves {
///     type Bodies = Bodies<64>;
///     const MEMORY: MemoryPlan = MemoryPlan::DEFAULT.with_stack(8 * 1024);
///     // ...
/// #   fn start(_: &mut Context) -> Self { Self }
/// #   fn tick(&mut self, _: &mut Context) {}
/// #   fn draw(&self, _: &World, _: &mut Canvas) {}
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryPlan {
    stack: Option<usize>,
    art_cache: Option<usize>,
}

impl MemoryPlan {
    /// Kernels get up to about 12 KB of IWRAM, and the stack gets the rest, which is at least 4 KB. The art
    /// cache gets 112 KB of EWRAM or, beside a large state, what is left, down to 44 KB.
    pub const DEFAULT: Self = Self { stack: None, art_cache: None };

    /// Keeps so many bytes of IWRAM for the stack, and lets kernels have all the rest. Those that do
    /// not fit together take turns, at about 1.5 cycles a byte.
    ///
    /// # Panics
    ///
    /// If it is under 4 KB. In a `const`, that stops the build.
    pub const fn with_stack(self, bytes: usize) -> Self {
        assert!(bytes >= MIN_STACK_BYTES, "the stack needs at least 4 KB: `with_stack(4 * 1024)`");
        Self { stack: Some(bytes), ..self }
    }

    /// Gives the art cache just so many bytes of EWRAM, and refuses a state that would take any of
    /// them. A smaller cache inflates the same art more often, which can drop frames.
    ///
    /// # Panics
    ///
    /// Unless it is from 44 KB to 112 KB. In a `const`, that stops the build.
    pub const fn with_art_cache(self, bytes: usize) -> Self {
        assert!(
            MIN_ART_CACHE_BYTES <= bytes && bytes <= MAX_ART_CACHE_BYTES,
            "the art cache takes from 44 KB to 112 KB, as in `with_art_cache(64 * 1024)`"
        );
        Self { art_cache: Some(bytes), ..self }
    }
}

impl Default for MemoryPlan {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The fast memory, less what the BIOS keeps at its end.
pub const IWRAM_BYTES: usize = 32 * KB - 256;
/// The large memory.
pub const EWRAM_BYTES: usize = 256 * KB;
/// The least stack that a ROM is built with.
pub const MIN_STACK_BYTES: usize = 4 * KB;
/// What the save, the interrupts and a panic's message allocate.
pub const MIN_HEAP_BYTES: usize = 3456;
/// Room for the layers' maps, and for the most that one frame uploads.
pub const MIN_ART_CACHE_BYTES: usize = 44 * KB;
/// Room for all of video memory at once, as a new renderer needs.
pub const MAX_ART_CACHE_BYTES: usize = 112 * KB;
/// No more than this leaves every game the stack that version 0.1.0 gave it.
const DEFAULT_KERNEL_BYTES: usize = 12_160;

/// A plan as the linker takes it, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The least stack.
    pub stack: usize,
    /// The most IWRAM that the overlays may have between them.
    pub kernels: usize,
    /// The least art cache.
    pub min_art_cache: usize,
    /// The most.
    pub max_art_cache: usize,
}

impl Limits {
    /// Those of a plan.
    pub const fn of(plan: MemoryPlan) -> Self {
        let (stack, kernels) = match plan.stack {
            Some(bytes) => (bytes, IWRAM_BYTES),
            None => (MIN_STACK_BYTES, DEFAULT_KERNEL_BYTES),
        };
        let (min_art_cache, max_art_cache) = match plan.art_cache {
            Some(bytes) => (bytes, bytes),
            None => (MIN_ART_CACHE_BYTES, MAX_ART_CACHE_BYTES),
        };
        Self { stack, kernels, min_art_cache, max_art_cache }
    }
}

/// By how many bytes a game is too large for one of the console's memories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The stack would be smaller than the plan's.
    Iwram(usize),
    /// The art cache would be.
    Ewram(usize),
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Iwram(bytes) => write!(
                f,
                "too little IWRAM is left for the stack, by {bytes} bytes\n  \
                 help: lower the game's `Bodies<N>` (56 bytes each), its plan's `with_stack`, or the \
                 size of its largest overlay of kernels"
            ),
            Self::Ewram(bytes) => write!(
                f,
                "the game's state is too large for the console's memory, by {bytes} bytes\n  \
                 help: shorten its lists, keep tables that never change in a `static`, or lower its \
                 `Bodies<N>` or its plan's `with_art_cache`"
            ),
        }
    }
}
