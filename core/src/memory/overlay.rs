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
    Turn,
}

impl Overlay {
    /// Every one.
    pub const ALL: [Self; 13] = [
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
        Self::Turn,
    ];

    /// Makes its kernels callable, until another overlay is loaded.
    #[inline(always)]
    pub fn load(self) {
        #[cfg(target_os = "none")]
        console::load(self);
    }
}

/// Offsets into IWRAM, from `start` up to `end`.
#[cfg(any(test, target_os = "none"))]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Span {
    start: u16,
    end: u16,
}

#[cfg(any(test, target_os = "none"))]
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Residence {
    place: Span,
    /// The overlay has to be copied where its place meets this, before it can run.
    overwritten: Span,
}

/// Gives what to copy for one overlay, and notes what that overwrites of the others.
#[cfg(any(test, target_os = "none"))]
#[inline(always)]
fn take(all: &mut [Residence; Overlay::ALL.len()], overlay: usize) -> Option<Span> {
    let Residence { place, overwritten } = all[overlay];
    let (start, end) = (place.start.max(overwritten.start), place.end.min(overwritten.end));
    for Residence { place, overwritten } in all.iter_mut().filter(|_| start < end) {
        if start < place.end && place.start < end {
            // Most have lost this much already, and a branch is then quicker than `min` and `max`.
            if start < overwritten.start {
                overwritten.start = start;
            }
            if end > overwritten.end {
                overwritten.end = end;
            }
        }
    }
    all[overlay].overwritten = Span { start: u16::MAX, end: 0 };
    (start < end).then_some(Span { start, end })
}

#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "this copies code to where the linker has put it")]
mod console {
    use super::{Overlay, Residence, Span, take};

    const IWRAM: usize = 0x0300_0000;

    unsafe extern "C" {
        /// In IWRAM, which is several times as quick to read as ROM.
        static mut __overlay_residences: [Residence; Overlay::ALL.len()];
        /// Where each would have the start of IWRAM, in ROM.
        safe static __overlay_sources: [usize; Overlay::ALL.len()];
    }

    #[inline(always)]
    pub fn load(overlay: Overlay) {
        // SAFETY: the console has one core, and no interrupt comes here.
        if unsafe { __overlay_residences[overlay as usize].overwritten.end } != 0 {
            destructure_load_overlay(overlay);
        }
    }

    /// `destructure rom` knows this name: a kernel that calls one of its own overlay never gets here.
    #[cold]
    #[inline(never)]
    #[unsafe(no_mangle)]
    fn destructure_load_overlay(overlay: Overlay) {
        let (index, all) = (overlay as usize, &raw mut __overlay_residences);
        // SAFETY: as in `load`.
        let Some(Span { start, end }) = take(unsafe { &mut *all }, index) else { return };
        let (start, words) = (usize::from(start), usize::from(end - start) / 4);
        let (to, from) = (IWRAM + start, __overlay_sources[index] + start);
        // SAFETY: the linker keeps both places for this, in whole words, and no kernel is running.
        // DMA would be a little faster, but would hold up interrupts, and line tables may have its channel.
        unsafe { (to as *mut u32).copy_from_nonoverlapping(from as _, words) };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const COUNT: usize = Overlay::ALL.len();

    /// As the linker script does it.
    fn lay_out(sizes: [u16; COUNT], room: u16) -> [Residence; COUNT] {
        let (top, mut end) = (sizes.into_iter().fold(room, u16::max), 0);
        sizes.map(|size| {
            end = top.min(end + size);
            let place = Span { start: end - size, end };
            Residence { place, overwritten: Span { start: 0, end: u16::MAX } }
        })
    }

    /// The bytes that one frame copies, once every overlay has been used.
    fn copied_in_a_frame(mut all: [Residence; COUNT]) -> u16 {
        let mut frame =
            || (0..COUNT).filter_map(|it| take(&mut all, it)).map(|it| it.end - it.start).sum();
        frame();
        frame()
    }

    #[test]
    fn only_what_overlaps_is_copied_again() {
        let sizes = [5000, 3000, 2000, 0, 2400, 0, 0, 0, 0, 0, 0, 0, 0];
        assert_eq!(copied_in_a_frame(lay_out(sizes, 12_400)), 0);
        assert_eq!(copied_in_a_frame(lay_out(sizes, 12_300)), 200);
        assert_eq!(copied_in_a_frame(lay_out(sizes, 0)), 3000 + 3000 + 2000 + 2400);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn an_overlay_is_whole_after_it_is_loaded(
            sizes in prop::array::uniform13(0..40_u16),
            room in 0..200_u16,
            loads in prop::collection::vec(0..COUNT, 0..60),
        ) {
            let (mut all, mut iwram) = (lay_out(sizes, room), [None; 200]);
            for overlay in loads {
                if let Some(Span { start, end }) = take(&mut all, overlay) {
                    iwram[start.into()..end.into()].fill(Some(overlay));
                }
                let Span { start, end } = all[overlay].place;
                let owners = &iwram[start.into()..end.into()];
                prop_assert!(owners.iter().all(|&owner| owner == Some(overlay)));
            }
        }
    }
}
