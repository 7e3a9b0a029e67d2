//! Moves the colours of palette cycles on, in the banks that have any of them.

use crate::video::effects::{Cycle, Effects};
use crate::video::frame::Palettes;

/// The cycles that the frame's palettes show.
pub struct Cycles {
    shown: heapless::Vec<(Cycle, u8), { Effects::MOST }>,
    /// The layers' banks that have any of their colours.
    banks: u32,
}

impl Cycles {
    pub const fn new() -> Self {
        Self { shown: heapless::Vec::new(), banks: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.shown.is_empty()
    }

    /// `plain` gives a bank as it was drawn, if it is the picture's or the affine layer's.
    #[inline(never)]
    pub fn update(
        &mut self,
        cycles: &[Cycle],
        clock: u32,
        palettes: &mut Palettes,
        plain: impl Fn(usize) -> Option<[u16; 16]>,
    ) {
        // Banks that have just been written may have other colours than before.
        let mut stale = palettes.changed & 0xffff;
        if !self.shown.iter().map(|it| &it.0).eq(cycles) {
            self.shown = cycles.iter().take(Effects::MOST).map(|&cycle| (cycle, 0)).collect();
            stale = 0xffff;
        }
        for (cycle, shown) in &mut self.shown {
            let step = cycle.step(clock);
            if core::mem::replace(shown, step) != step {
                stale |= self.banks;
            }
        }
        let mut waiting = stale;
        while waiting != 0 {
            let index = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let (had_any, Some(mut bank)) = (self.banks >> index & 1 != 0, plain(index)) else {
                continue;
            };
            let has_any = self.recolour(&mut bank);
            self.banks = self.banks & !(1 << index) | u32::from(has_any) << index;
            if has_any || had_any {
                palettes.banks[index] = bank;
                palettes.changed |= 1 << index;
            }
        }
    }

    /// Whether the bank has any of the cycles' colours.
    fn recolour(&self, bank: &mut [u16; 16]) -> bool {
        let (plain, mut has_any) = (*bank, false);
        for (cycle, step) in &self.shown {
            let colours = cycle.colours();
            let (rest, first) = colours.split_at(colours.len().saturating_sub((*step).into()));
            for (from, to) in colours.iter().zip(first.iter().chain(rest)) {
                for (colour, _) in bank.iter_mut().zip(plain).filter(|it| it.1 == from.to_bits()) {
                    (*colour, has_any) = (to.to_bits(), true);
                }
            }
        }
        has_any
    }
}
