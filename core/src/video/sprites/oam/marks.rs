//! Gives a frame's finished entries their bits for a mosaic and for darkness.

use destructure_macros::{kernel, optional};

use super::entry::Entry;
use crate::video::frame::{OAM_ENTRIES, OamEntry};

/// Which sprites are to have each bit, with a bit for each priority.
#[derive(Clone, Copy)]
pub struct Marks {
    pub mosaic: u8,
    /// `None` leaves them as they were drawn.
    pub translucent: Option<u8>,
}

impl Marks {
    pub const NONE: Self = Self { mosaic: 0, translucent: None };

    #[inline(always)]
    pub fn apply(self, entries: &mut [OamEntry; OAM_ENTRIES]) {
        if (self.mosaic != 0 || self.translucent.is_some())
            && let Some(mark) = optional!(marks: fn(&mut [Entry; OAM_ENTRIES], u32, u32) = mark)
        {
            let cleared = if self.translucent.is_some() { Entry::TRANSLUCENT } else { 0 };
            let translucent = u32::from(self.translucent.unwrap_or(0)) * Entry::TRANSLUCENT;
            mark(Entry::view(entries), cleared, translucent | u32::from(self.mosaic) << MOSAIC);
        }
    }
}

/// Where [`mark`] is given the mosaic's priorities: four bits clear of the translucent ones.
const MOSAIC: u32 = Entry::PENDING.ilog2() + 4;

/// `bits` has those of each priority one place further up. Entries end at the last of all.
#[kernel(draw)]
fn mark(entries: &mut [Entry; OAM_ENTRIES], cleared: u32, bits: u32) {
    let mut index = OAM_ENTRIES;
    while index > 0 {
        index -= 1;
        let entry = &mut entries[index % OAM_ENTRIES];
        if entry.attr01 & (Entry::AFFINE | Entry::DOUBLED) == Entry::HIDDEN.attr01 {
            return;
        }
        if entry.attr01 & Entry::MASK == 0 {
            let its = bits >> entry.priority();
            entry.attr01 =
                entry.attr01 & !cleared | its & Entry::TRANSLUCENT | its >> 4 & Entry::PENDING;
        }
    }
}
