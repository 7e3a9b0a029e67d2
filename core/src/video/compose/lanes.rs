//! Shares the two free DMA channels among the effects that change from line to line.
//!
//! A channel copies one run of registers. One has the layers' scroll and the affine layer. The other has
//! the backdrop or, if that is plain, the windows; else those join the first's run.

use super::affine::Placement;
use super::backdrop::Backdrop;
use super::requests::Requests;
use super::shifts::Shifts;
use super::spans::{self, Opening};
use super::table::{Lines, Table};
use crate::assets::Cache;
use crate::video::frame::{Frame, LineTarget, register};

/// Which of a frame's contents differ from the last one's, a bit for each.
pub mod changed {
    pub const SHIFTS: u8 = 1;
    pub const AFFINE: u8 = 2;
    pub const SPANS: u8 = 4;
    pub const BACKDROP: u8 = 8;
}

/// What the tables are to hold, and the tables.
#[repr(C)]
pub struct Lanes {
    /// Whether a table has memory still to give back, or still to find.
    pub is_unsettled: bool,
    pub has_spans: bool,
    pub opening: Option<Opening>,
    pub backdrop: Option<Backdrop>,
    pub affine: Option<Placement>,
    tables: [Table; 2],
    pub shifts: Shifts,
}

impl Lanes {
    pub const fn new() -> Self {
        Self {
            is_unsettled: false,
            has_spans: false,
            opening: None,
            backdrop: None,
            affine: None,
            tables: [Table::new(), Table::new()],
            shifts: Shifts::new(),
        }
    }

    /// Gives the frame its tables, and writes those that have anything that has `changed`.
    #[inline(never)]
    pub fn update(
        &mut self,
        changed: u8,
        requests: &Requests,
        frame: &mut Frame,
        cache: &mut Cache,
    ) {
        let is_joined = self.has_spans && self.backdrop.is_some();
        let ([mut start, mut end], mut contents) = (self.shifts.registers(), changed::SHIFTS);
        if let Some(first) = self.affine.as_ref().and_then(Placement::first_register) {
            (start, end) = (start.min(first), register::AFFINE + 16);
        }
        if is_joined {
            (start, end) = (start.min(register::WINDOWS), register::WINDOWS + 4);
            contents |= changed::SPANS;
        }
        if start < end && end > register::AFFINE {
            contents |= changed::AFFINE;
        }
        let run = |first: u8, end: u8| LineTarget::Registers { first, words: (end - first) / 4 };
        let (first, scroll) = ((start < end).then(|| run(start, end)), &frame.registers.scroll);
        let first = self.tables[0].update(first, changed & contents != 0, cache, |lines| {
            if start < register::AFFINE {
                self.shifts.write(lines, scroll, requests);
            }
            self.affine.iter().for_each(|affine| affine.write(lines));
            if is_joined {
                spans::write(lines, requests, self.opening);
            }
        });

        let (second, contents) = match self.backdrop {
            Some(_) => (Some(LineTarget::Backdrop), changed::BACKDROP),
            None => (
                self.has_spans.then(|| run(register::WINDOWS, register::WINDOWS + 4)),
                changed::SPANS,
            ),
        };
        let write = |lines: &mut Lines<'_>| match &self.backdrop {
            Some(backdrop) => backdrop.write(lines.halfwords, requests),
            None => spans::write(lines, requests, self.opening),
        };
        let second = self.tables[1].update(second, changed & contents != 0, cache, write);
        frame.line_tables = if first.is_some() { [first, second] } else { [second, None] };
        self.is_unsettled = self.tables.iter().any(Table::is_unsettled);
    }
}
