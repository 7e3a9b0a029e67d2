//! Counts the cycles that the hardware spends on the sprites of each scanline.

use core::ops::Range;

use super::entry::{Entry, SKIP_CYCLES};
use crate::video::HEIGHT;
use crate::video::frame::{OAM_ENTRIES, SCANLINE_CYCLES};

pub const LINES: usize = HEIGHT as usize;
/// The cycles that are left of a scanline once every entry has been skipped.
pub const BUDGET: u16 = SCANLINE_CYCLES as u16 - SKIP_CYCLES * OAM_ENTRIES as u16;

/// For each scanline, how many more cycles its entries take than those of the line above. Counting
/// an entry therefore touches two numbers, however tall it is.
#[repr(C, align(4))]
pub struct CycleDeltas([u16; LINES]);

impl CycleDeltas {
    pub const NONE: Self = Self([0; _]);

    /// Counts a box that is on the screen.
    #[inline(always)]
    pub fn add(&mut self, top: i32, bottom: i32, cycles: u16) {
        let (top, bottom) = (if top < 0 { 0 } else { top as usize }, bottom as usize);
        if top < LINES {
            self.0[top] = self.0[top].wrapping_add(cycles);
        }
        if bottom < LINES {
            self.0[bottom] = self.0[bottom].wrapping_sub(cycles);
        }
    }

    pub fn remove(&mut self, entry: Entry) {
        let rows = rows(entry);
        self.add(rows.start as i32, rows.end as i32, entry.cycles().wrapping_neg());
    }

    /// Whether any scanline is over budget.
    #[inline(always)]
    pub fn overrun(&self) -> bool {
        #[cfg(target_os = "none")]
        {
            crate::memory::overlay::Overlay::Draw.load();
            destructure_overrun(self)
        }
        #[cfg(not(target_os = "none"))]
        LineCycles::of(self).overrun(0..LINES)
    }
}

#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "a measured kernel, which only reads the array")]
unsafe extern "C" {
    safe fn destructure_overrun(deltas: &CycleDeltas) -> bool;
}

#[cfg(target_os = "none")]
#[expect(unsafe_code, reason = "a measured kernel")]
mod arm {
    core::arch::global_asm!(
        ".pushsection .overlay.draw.scanlines, \"ax\", %progbits",
        ".arm",
        ".balign 4",
        include_str!("scanlines.s"),
        ".thumb",
        ".popsection",
        BUDGET = const super::BUDGET,
        LINES = const super::LINES,
    );
}

/// The cycles that entries take on each scanline.
pub struct LineCycles([u16; LINES]);

impl LineCycles {
    #[inline(always)]
    pub fn of(deltas: &CycleDeltas) -> Self {
        let (mut lines, mut cycles) = (Self([0; _]), 0_u16);
        for (line, &delta) in lines.0.iter_mut().zip(&deltas.0) {
            cycles = cycles.wrapping_add(delta);
            *line = cycles;
        }
        lines
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    fn change(&mut self, rows: Range<usize>, by: u16) {
        self.0[rows].iter_mut().for_each(|cycles| *cycles = cycles.wrapping_add(by));
    }

    pub fn add(&mut self, entry: Entry) {
        self.change(rows(entry), entry.cycles());
    }

    pub fn remove(&mut self, entry: Entry) {
        self.change(rows(entry), entry.cycles().wrapping_neg());
    }

    pub fn overrun(&self, rows: Range<usize>) -> bool {
        self.0.get(rows).is_some_and(|lines| lines.iter().any(|&cycles| cycles > BUDGET))
    }

    /// From the first of these rows that is over budget to the last.
    pub fn crowded(&self, rows: Range<usize>) -> Range<usize> {
        let mut lines = self.0[rows.clone()].iter();
        let Some(first) = lines.position(|&cycles| cycles > BUDGET) else { return 0..0 };
        let more = lines.rposition(|&cycles| cycles > BUDGET).map_or(0, |last| last + 1);
        rows.start + first..rows.start + first + 1 + more
    }
}

/// The scanlines that an entry is on.
#[inline]
pub fn rows(entry: Entry) -> Range<usize> {
    let (top, height) = (entry.corner()[1], entry.extent()[1]);
    top.clamp(0, HEIGHT) as usize..(top + height).clamp(0, HEIGHT) as usize
}
