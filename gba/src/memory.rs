//! Places the large values. The stack is 4 KB of IWRAM, and they do not fit on it even in passing.

use core::arch::asm;
use core::mem::MaybeUninit;

use destructure_engine::platform::Renderer;

/// A `&'static mut` to a static in a section of the linker script. Each use may be reached once.
#[macro_export]
macro_rules! place {
    ($section:literal, $type:ty = $value:expr) => {{
        #[unsafe(link_section = $section)]
        static mut PLACE: $type = $value;
        static mut TAKEN: bool = false;
        let (place, taken) = (&raw mut PLACE, &raw mut TAKEN);
        // SAFETY: the flag lets only one reference be made, and no interrupt comes here.
        unsafe { (!taken.replace(true)).then(|| &mut *place) }.expect("it is taken once")
    }};
}

/// Tells the linker script a `MemoryPlan`. Every program does so once.
#[macro_export]
macro_rules! memory_plan {
    ($plan:expr) => {
        $crate::linker_symbols! {
            __plan_stack = $crate::engine::platform::Limits::of($plan).stack,
            __plan_kernels = $crate::engine::platform::Limits::of($plan).kernels,
            __plan_min_art_cache = $crate::engine::platform::Limits::of($plan).min_art_cache,
            __plan_max_art_cache = $crate::engine::platform::Limits::of($plan).max_art_cache,
            __plan_heap = $crate::engine::platform::MIN_HEAP_BYTES,
        }
    };
}

/// Gives numbers to the linker script, and to the tool that reads the program.
#[macro_export]
macro_rules! linker_symbols {
    ($($name:ident = $value:expr,)*) => {
        ::core::arch::global_asm!(
            $(concat!(".global ", stringify!($name), "\n.set ", stringify!($name), ", {}"),)*
            $(const $value,)*
        );
    };
}

unsafe extern "C" {
    static mut __start_stack_bottom: u32;
    static mut __art_cache_start: u32;
    static mut __art_cache_end: u32;
}

/// Calls `start` with the renderer's memory as its stack, which is over 100 KB, and then makes the
/// renderer there. It may be reached once.
pub fn start_then_make_renderer<T>(start: impl FnOnce() -> T) -> (T, &'static mut Renderer) {
    let (mut start, mut value) = (Some(start), None);
    let renderer = lend_then_make_renderer(&mut || value = start.take().map(|start| start()));
    (value.expect("it has been called"), renderer)
}

#[inline(never)]
fn lend_then_make_renderer(start: &mut dyn FnMut()) -> &'static mut Renderer {
    /// Whatever overflows that stack is large, and is all but sure to write over this.
    const GUARD: u32 = 0xDE57_AC4B;

    let renderer = place!(".renderer", MaybeUninit<Renderer> = MaybeUninit::uninit());
    let (bottom, cache, top) =
        (&raw mut __start_stack_bottom, &raw mut __art_cache_start, &raw mut __art_cache_end);
    // SAFETY: the linker keeps all from `bottom` to `top` for the renderer, and `place!` has made sure
    // that there is none yet.
    unsafe {
        bottom.write_volatile(GUARD);
        on_stack(top.addr() & !7, start);
        assert!(
            bottom.read_volatile() == GUARD,
            "`Game::start` has too many copies of large values on its stack: make each just once, \
             in the expression that it returns, and change them in `Game::after_start`"
        );
        let words = (top.addr() - cache.addr()) / 4;
        let cache = core::ptr::with_exposed_provenance_mut(cache.addr());
        // Opaque, as the linker gives the cache's memory to the heap if the renderer is dropped.
        core::hint::black_box(Renderer::new_in(
            renderer,
            core::slice::from_raw_parts_mut(cache, words),
        ))
    }
}

/// # Safety
///
/// The memory below `top` must be free, for as far as `work` needs.
#[inline(never)]
unsafe fn on_stack(top: usize, mut work: &mut dyn FnMut()) {
    extern "C" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    // SAFETY: the caller's promise. The stack pointer is put back from r4, which the callee
    // preserves, and interrupt handlers run on whichever stack is current.
    unsafe {
        asm!(
            "mov r4, sp",
            "mov sp, r1",
            "bl {call}",
            "mov sp, r4",
            call = sym call,
            in("r0") &raw mut work,
            in("r1") top,
            out("r4") _,
            clobber_abi("C"),
        );
    }
}
