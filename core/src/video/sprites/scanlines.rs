//! The time that entries take on each scanline, and what is given up when one has too little.

use core::ops::Range;

use super::entry::Entry;
use super::scene::Scene;
use crate::video::HEIGHT;
use crate::video::frame::{OAM_ENTRIES, SCANLINE_CYCLES};

const LINES: usize = HEIGHT as usize;
/// What the hardware spends on an entry that it passes over. That is taken from the budget for all
/// of them, and so from the cost of each that is drawn.
pub(super) const PASSING: u16 = 2;
pub(super) const BUDGET: u16 = SCANLINE_CYCLES as u16 - PASSING * OAM_ENTRIES as u16;

/// For each scanline, the cycles of the entries that begin there, less those that ended above it.
#[repr(C, align(4))]
pub(super) struct Steps([u16; LINES]);

impl Steps {
    pub const NONE: Self = Self([0; _]);

    /// Counts a box that is on the screen.
    #[inline(always)]
    pub fn add(&mut self, top: i32, bottom: i32, cost: u16) {
        if let Some(step) = self.0.get_mut(top.max(0) as usize) {
            *step = step.wrapping_add(cost);
        }
        if let Some(step) = self.0.get_mut(bottom as usize) {
            *step = step.wrapping_sub(cost);
        }
    }

    pub fn remove(&mut self, entry: Entry) {
        let rows = rows(entry);
        self.add(rows.start as i32, rows.end as i32, entry.cost().wrapping_neg());
    }

    #[cfg(not(target_os = "none"))]
    pub fn overrun(&self) -> bool {
        Loads::of(self).overrun(0..LINES)
    }
}

/// The cycles that entries take on each scanline.
struct Loads([u16; LINES]);

impl Loads {
    #[inline(always)]
    fn of(steps: &Steps) -> Self {
        let (mut loads, mut load) = (Self([0; _]), 0_u16);
        for (line, &step) in loads.0.iter_mut().zip(&steps.0) {
            load = load.wrapping_add(step);
            *line = load;
        }
        loads
    }

    fn change(&mut self, rows: Range<usize>, by: u16) {
        self.0[rows].iter_mut().for_each(|load| *load = load.wrapping_add(by));
    }

    fn add(&mut self, entry: Entry) {
        self.change(rows(entry), entry.cost());
    }

    fn remove(&mut self, entry: Entry) {
        self.change(rows(entry), entry.cost().wrapping_neg());
    }

    fn overrun(&self, rows: Range<usize>) -> bool {
        self.0.get(rows).is_some_and(|loads| loads.iter().any(|&load| load > BUDGET))
    }

    /// From the first of these rows that is overrun to the last.
    fn crowded(&self, rows: Range<usize>) -> Range<usize> {
        let mut loads = self.0[rows.clone()].iter();
        let Some(first) = loads.position(|&load| load > BUDGET) else { return 0..0 };
        let more = loads.rposition(|&load| load > BUDGET).map_or(0, |last| last + 1);
        rows.start + first..rows.start + first + 1 + more
    }
}

#[inline]
fn rows(entry: Entry) -> Range<usize> {
    let (top, height) = (entry.corner()[1], entry.extent()[1]);
    top.clamp(0, HEIGHT) as usize..(top + height).clamp(0, HEIGHT) as usize
}

impl Scene<'_> {
    /// Gives up squishes, and then sprites, until every scanline has time for the rest.
    #[inline(never)]
    pub(super) fn relieve_scanlines(&mut self) {
        let mut loads = Loads::of(&self.list.steps);
        let mut crowded = loads.crowded(0..LINES);
        for rank in 0..3 {
            if !self.list.may_have_rank(rank) {
                continue;
            }
            for entry in self.list.drawn() {
                if entry.rank() != rank || entry.matrix().is_none() {
                    continue;
                }
                let rows = rows(*entry);
                if loads.overrun(rows.start.max(crowded.start)..rows.end.min(crowded.end))
                    && let Some(straight) = self.sprites.matrices.straighten(*entry)
                {
                    loads.remove(*entry);
                    loads.add(straight);
                    *entry = straight;
                    crowded = loads.crowded(crowded);
                    if crowded.is_empty() {
                        crowded = loads.crowded(0..LINES);
                    }
                    if crowded.is_empty() {
                        return;
                    }
                }
            }
        }
        loads.0.fill(0);
        self.sprites.dropped.scanlines = self.list.admit(|sprite| {
            sprite.iter().for_each(|&entry| loads.add(entry));
            let fits = !sprite.iter().any(|&entry| loads.overrun(rows(entry)));
            if !fits {
                sprite.iter().for_each(|&entry| loads.remove(entry));
            }
            fits
        });
    }
}
