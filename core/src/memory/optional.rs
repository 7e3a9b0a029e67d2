//! Parts of the engine that a ROM has only if its game calls them.
//!
//! The runtime reaches such a part through `optional!`, a pointer that it does not name, so the linker is free to
//! drop the pointer, and with it the part's code, kernels and memory. What keeps it is
//! `link_optional!`, in each function through which a game can start to use the part. The linker
//! script lists the names, and leaves a zero where a pointer was dropped.
//!
//! Every other platform has every part, so a part that was never used must do nothing.
//! Reading a part's state from bytes links nothing: that is for tools, which have every part.

/// Gives the console's [`PartMemory`] a static, if the part is linked.
#[cfg(target_os = "none")]
macro_rules! attach_optional {
    ($memory:expr, $name:ident: $type:ty) => {{
        #[expect(unsafe_code, reason = "a static is what the linker can drop")]
        fn take() -> &'static mut $type {
            #[unsafe(link_section = concat!(".renderer.", stringify!($name)))]
            static mut PLACE: core::mem::MaybeUninit<$type> = core::mem::MaybeUninit::uninit();
            let place = &raw mut PLACE;
            // SAFETY: this is used only in functions that may be called once.
            unsafe { &mut *place }.write(const { <$type>::new() })
        }
        let take = destructure_macros::optional!($name: fn() -> &'static mut $type = take);
        $memory.0 = take.map(|take| take());
    }};
}

#[cfg(target_os = "none")]
pub(crate) use attach_optional;

/// The renderer's tables for one part. On the console they lie outside it, or nowhere.
pub(crate) struct PartMemory<T: 'static>(
    #[cfg(target_os = "none")] pub Option<&'static mut T>,
    #[cfg(not(target_os = "none"))] T,
);

impl<T> PartMemory<T> {
    /// The console has none until [`attach_optional!`].
    pub const fn new(tables: T) -> Self {
        cfg_select! {
            target_os = "none" => {
                core::mem::forget(tables);
                Self(None)
            }
            _ => Self(tables),
        }
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        cfg_select! {
            target_os = "none" => self.0.as_deref_mut(),
            _ => Some(&mut self.0),
        }
    }
}
