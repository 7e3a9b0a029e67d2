//! Placing large values. The stack is 4 KB of IWRAM, and they do not fit on it even in passing.

use alloc::boxed::Box;
use core::arch::asm;
use core::mem::MaybeUninit;

use destructure_engine::video::Renderer;

/// A `&'static mut` to a constant's value, in IWRAM. Each use may be reached only once.
#[doc(hidden)]
#[macro_export]
macro_rules! in_iwram {
    ($type:ty = $value:expr) => {{
        #[unsafe(link_section = ".iwram.hot")]
        static mut PLACE: $type = $value;
        static mut TAKEN: bool = false;
        // SAFETY: the flag lets only one reference be made, and no interrupt comes here.
        unsafe {
            assert!(!(&raw mut TAKEN).replace(true));
            &mut *(&raw mut PLACE)
        }
    }};
}

/// EWRAM, less what the sound, the save and agb allocate.
const ROOM: usize = (256 - 4) * 1024;

/// Makes a value and a renderer in EWRAM, for good.
///
/// `make` runs with the renderer's memory as its stack, which is as yet unused and over 100 KB.
#[inline(never)]
pub fn beside_renderer<T>(make: impl FnOnce() -> T) -> (&'static mut T, &'static mut Renderer) {
    const {
        assert!(
            size_of::<T>() + size_of::<Renderer>() <= ROOM,
            "the game's state is too large for the console's memory\n  help: shorten its lists, \
             lower its `Bodies<N>`, or keep tables that never change in a `static`"
        );
    }
    let value = Box::leak(Box::<T>::new_uninit());
    let renderer = Box::leak(Box::<Renderer>::new_uninit());
    let mut make = Some(make);
    on_stack(renderer, &mut || {
        if let Some(make) = make.take() {
            value.write(make());
        }
    });
    // SAFETY: `on_stack` has called the closure, which has written the value.
    (unsafe { value.assume_init_mut() }, renderer.write(const { Renderer::new() }))
}

#[inline(never)]
fn on_stack<T>(stack: &mut MaybeUninit<T>, mut work: &mut dyn FnMut()) {
    extern "C" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    let top = stack.as_mut_ptr().wrapping_add(1).addr() & !7;
    // SAFETY: the memory is ours alone, and the stack pointer is put back from r4, which the
    // callee preserves. Interrupt handlers run on whichever stack is current.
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
