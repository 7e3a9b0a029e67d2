//! Keeps kernels in IWRAM, where they take turns if they do not all fit.
//!
//! The linker script lays the overlays end to end, and lets the last ones overlap the others by as
//! much as it must. Loading one copies only the bytes that others have written over, so a game with
//! room for them all copies each just once.
//!
//! No kernel calls into ROM or into another overlay, and no interrupt calls a kernel. So whenever
//! code in ROM runs, no kernel is on the stack, and any of them may be overwritten.

/// The kernels of one phase of the frame, in the linker script's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is a phase")]
pub enum Overlay {
    Integrate,
    Solver,
    Draw,
    Sound,
    Tick,
    Paint,
    Load,
    Walk,
    Sleep,
    Links,
    Terrain,
    Slopes,
}

impl Overlay {
    /// Every one.
    pub const ALL: [Self; 12] = [
        Self::Integrate,
        Self::Solver,
        Self::Draw,
        Self::Sound,
        Self::Tick,
        Self::Paint,
        Self::Load,
        Self::Walk,
        Self::Sleep,
        Self::Links,
        Self::Terrain,
        Self::Slopes,
    ];

    /// Makes its kernels callable, until another overlay is loaded.
    #[inline(always)]
    pub fn load(self) {
        #[cfg(target_os = "none")]
        console::load(self);
    }
}

/// Addresses in IWRAM, from `start` up to `end`.
#[cfg(any(test, target_os = "none"))]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Span {
    start: usize,
    end: usize,
}

#[cfg(any(test, target_os = "none"))]
impl Span {
    /// Its union with another is that other.
    const NONE: Self = Self { start: usize::MAX, end: 0 };

    #[inline(always)]
    fn shared_with(self, other: Self) -> Option<Self> {
        let (start, end) = (self.start.max(other.start), self.end.min(other.end));
        (start < end).then_some(Self { start, end })
    }
}

/// Each overlay has to be copied where it meets its span, before it can run.
#[cfg(any(test, target_os = "none"))]
struct Overwritten([Span; Overlay::ALL.len()]);

#[cfg(any(test, target_os = "none"))]
impl Overwritten {
    const ALL: Self = Self([Span { start: 0, end: usize::MAX }; _]);

    /// Gives what to copy for one overlay, and notes what that overwrites of the others.
    #[inline(always)]
    fn take(&mut self, overlay: usize, places: &[Span; Overlay::ALL.len()]) -> Option<Span> {
        let copied = self.0[overlay].shared_with(places[overlay]);
        if let Some(copied) = copied {
            for (lost, place) in self.0.iter_mut().zip(places) {
                if copied.start < place.end && place.start < copied.end {
                    lost.start = lost.start.min(copied.start);
                    lost.end = lost.end.max(copied.end);
                }
            }
        }
        self.0[overlay] = Span::NONE;
        copied
    }
}

#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "this copies code to where the linker has put it")]
mod console {
    use super::{Overlay, Overwritten, Span};

    unsafe extern "C" {
        safe static __overlay_places: [Span; Overlay::ALL.len()];
        /// Where each is in ROM.
        safe static __overlay_sources: [usize; Overlay::ALL.len()];
    }

    #[unsafe(link_section = ".iwram.overlays")]
    static mut OVERWRITTEN: Overwritten = Overwritten::ALL;

    #[inline(always)]
    pub fn load(overlay: Overlay) {
        // SAFETY: the console has one core, and no interrupt comes here.
        if unsafe { OVERWRITTEN.0[overlay as usize].end } != 0 {
            destructure_load_overlay(overlay);
        }
    }

    /// `destructure rom` knows this name: a kernel that calls one of its own overlay never gets here.
    #[cold]
    #[optimize(size)]
    #[inline(never)]
    #[unsafe(no_mangle)]
    fn destructure_load_overlay(overlay: Overlay) {
        let (index, overwritten) = (overlay as usize, &raw mut OVERWRITTEN);
        // SAFETY: as in `load`.
        let Some(Span { start, end }) = unsafe { &mut *overwritten }.take(index, &__overlay_places)
        else {
            return;
        };
        let source = __overlay_sources[index] + (start - __overlay_places[index].start);
        // SAFETY: the linker keeps both places for this, in whole words, and no kernel is running.
        // DMA would be a little faster, but would hold up the mixer's interrupt.
        unsafe { (start as *mut u32).copy_from_nonoverlapping(source as _, (end - start) / 4) };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const COUNT: usize = Overlay::ALL.len();

    /// As the linker script does it.
    fn lay_out(sizes: [usize; COUNT], room: usize) -> [Span; COUNT] {
        let (top, mut end) = (sizes.into_iter().fold(room, usize::max), 0);
        sizes.map(|size| {
            end = top.min(end + size);
            Span { start: end - size, end }
        })
    }

    /// The bytes that one frame copies, once every overlay has been used.
    fn copied_in_a_frame(places: &[Span; COUNT]) -> usize {
        let mut overwritten = Overwritten::ALL;
        let mut frame = || -> usize {
            (0..COUNT)
                .filter_map(|it| overwritten.take(it, places))
                .map(|it| it.end - it.start)
                .sum()
        };
        frame();
        frame()
    }

    #[test]
    fn only_what_overlaps_is_copied_again() {
        let sizes = [5000, 3000, 2000, 0, 2400, 0, 0, 0, 0, 0, 0, 0];
        assert_eq!(copied_in_a_frame(&lay_out(sizes, 12_400)), 0);
        assert_eq!(copied_in_a_frame(&lay_out(sizes, 12_300)), 200);
        assert_eq!(copied_in_a_frame(&lay_out(sizes, 0)), 3000 + 3000 + 2000 + 2400);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_overlay_is_whole_after_it_is_loaded(
            sizes in prop::array::uniform12(0..40_usize),
            room in 0..200_usize,
            loads in prop::collection::vec(0..COUNT, 0..60),
        ) {
            let (places, mut overwritten) = (lay_out(sizes, room), Overwritten::ALL);
            let mut iwram = [None; 200];
            for overlay in loads {
                if let Some(Span { start, end }) = overwritten.take(overlay, &places) {
                    iwram[start..end].fill(Some(overlay));
                }
                let Span { start, end } = places[overlay];
                prop_assert!(iwram[start..end].iter().all(|&owner| owner == Some(overlay)));
            }
        }
    }
}
