//! Shares the two free DMA channels among the effects that change from line to line.
//!
//! A channel copies one run of registers. The first has the layers' scroll and the affine layer. The
//! second has the backdrop or, if that is plain, the windows; else those join the first's run.

use super::affine::Placement;
use super::backdrop::Backdrop;
use super::requests::Requests;
use super::shifts::Shifts;
use super::table::{Lines, Table};
use super::windows::Windows;
use crate::assets::Cache;
use crate::video::frame::{Frame, LineTarget, register};

/// What one frame's tables hold.
pub struct Contents {
    /// The layers whose lines are shifted.
    pub shifted: u8,
    pub shifts: Shifts,
    pub affine: Option<Placement>,
    pub windows: Windows,
    pub backdrop: Option<Backdrop>,
}

impl Contents {
    pub const NONE: Self = Self {
        shifted: 0,
        shifts: Shifts::NONE,
        affine: None,
        windows: Windows::NONE,
        backdrop: None,
    };
}

pub struct Lanes {
    tables: [Table; 2],
    /// What they hold, so that one is written only when that changes.
    shown: Contents,
}

impl Lanes {
    pub const fn new() -> Self {
        Self { tables: [Table::new(), Table::new()], shown: Contents::NONE }
    }

    pub const fn is_idle(&self) -> bool {
        self.tables[0].is_idle() && self.tables[1].is_idle()
    }

    /// Gives the frame its tables.
    #[inline(never)]
    pub fn update(
        &mut self,
        wanted: &mut Contents,
        requests: &Requests,
        frame: &mut Frame,
        cache: &mut Cache,
    ) {
        let (shown, has_windows) = (&mut self.shown, wanted.windows.needs_table());
        let is_joined = has_windows && wanted.backdrop.is_some();
        let (mut start, mut end) = (u8::MAX, 0);
        if wanted.shifted != 0 {
            start = register::scroll(wanted.shifted.trailing_zeros() as u8);
            end = register::scroll(wanted.shifted.ilog2() as u8) + 4;
        }
        if let Some(first) = wanted.affine.and_then(|it| it.first_register()) {
            (start, end) = (start.min(first), register::AFFINE + 16);
        }
        if is_joined {
            (start, end) = (start.min(register::WINDOWS), register::WINDOWS + 4);
        }

        let new_windows = (has_windows || shown.windows.needs_table())
            && replace(&mut shown.windows, &wanted.windows);
        let mut is_stale = is_joined && new_windows;
        if start < register::AFFINE {
            wanted.shifts.set_scroll(&frame.registers.scroll);
            is_stale |= replace(&mut shown.shifts, &wanted.shifts) | requests.has_shifts;
        }
        if end > register::AFFINE {
            // A mosaic may have changed it.
            wanted.affine.iter_mut().for_each(|it| it.control = frame.registers.layers[2]);
            is_stale |= replace(&mut shown.affine, &wanted.affine);
        }
        let run = |first: u8, end: u8| LineTarget::Registers { first, words: (end - first) / 4 };
        let first = (start < end).then(|| run(start, end));
        frame.line_tables[0] = self.tables[0].update(first, is_stale, cache, |lines| {
            shown.shifts.write(lines, requests);
            shown.affine.iter().for_each(|affine| affine.write(lines));
            if is_joined {
                shown.windows.write(lines);
            }
        });

        let (second, is_stale) = match wanted.backdrop {
            Some(_) => (
                Some(LineTarget::Backdrop),
                replace(&mut shown.backdrop, &wanted.backdrop) | requests.has_colours,
            ),
            None => (has_windows.then(|| run(register::WINDOWS, register::WINDOWS + 4)), new_windows),
        };
        let write = |lines: &mut Lines<'_>| match (second, &shown.backdrop) {
            (Some(LineTarget::Backdrop), Some(backdrop)) => backdrop.write(lines.halfwords, requests),
            _ => shown.windows.write(lines),
        };
        frame.line_tables[1] = self.tables[1].update(second, is_stale, cache, write);
    }
}

/// Makes `shown` what `wanted` is, and says whether it was anything else.
#[inline(always)]
fn replace<T: PartialEq + Clone>(shown: &mut T, wanted: &T) -> bool {
    let differs = shown != wanted;
    if differs {
        shown.clone_from(wanted);
    }
    differs
}
