//! How sprites were last drawn. One that looks like an earlier one needs only placing.
//!
//! A memo only saves time: with or without it, a sprite gets the same entries.

use destructure_macros::kernel;

use super::Sprites;
use super::list::Stamp;
use super::sprite::{Extra, Sprite, Style};
use crate::assets::{AssetId, SpriteId};

/// How many bits of a hash choose a memo, and how many memos from that one on may hold its key.
pub(super) const HASH_BITS: u32 = 7;
pub(super) const PROBES: usize = 4;
pub(super) const SCATTER: u32 = 0x9E37_79B9;
const MEMOS: usize = (1 << HASH_BITS) + PROBES - 1;
/// The most parts that a sprite can be remembered in.
pub(super) const MOST_PARTS: usize = 8;

/// All that decides a sprite's entries, but its position.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(super) struct Key {
    id: SpriteId,
    /// In place of any ticks, it has the first piece of the frame that they come to, plus one.
    style: Style,
    extra: Extra,
}

impl Key {
    /// `first_piece` gives that for some ticks.
    #[inline(always)]
    pub fn of(sprite: &Sprite, first_piece: impl FnOnce(u32) -> u16) -> Self {
        let Sprite { id, mut style, .. } = *sprite;
        if style.ticks() != 0 {
            style = sprite.ticks(u32::from(first_piece(style.ticks())) + 1).style;
        }
        Self { id, style, extra: if style.has(Style::EXTRA) { sprite.extra } else { Extra::NONE } }
    }

    #[inline(always)]
    fn first_place(&self) -> usize {
        let Extra { fill, rest, filter } = self.extra;
        let terms = [self.style.0, fill.0 << 3, rest.0 << 5, filter.0];
        let sum = terms.into_iter().fold(self.id.key(), u32::wrapping_add);
        (sum.wrapping_mul(SCATTER) >> (32 - HASH_BITS)) as usize
    }
}

/// What a memo can be brought up to date from.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum Basis {
    /// Nothing: it has a mix of colours or a borrowed matrix, which are one frame's.
    Fleeting,
    /// Its slot, for as long as that is the one born then, and its matrix's steps or else 0.
    Slot { born: u32, steps: u32 },
    /// It has no stamp of its own, but these of the parts of one era.
    Parts { start: u8, end: u8, era: u32 },
}

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Memo {
    pub key: Key,
    /// The era or the frame that its stamp is right for.
    pub good_for: u32,
    /// Those of its entry.
    pub marks: u32,
    pub stamp: Stamp,
    pub basis: Basis,
    _padding: u32,
}

#[repr(C)]
pub(super) struct Memos {
    /// Even. Within an era, no art and no palette moves.
    pub era: u32,
    /// Odd, and later than the era.
    pub frame: u32,
    pub table: [Memo; MEMOS],
    pub parts: heapless::Vec<Stamp, 96>,
    /// Takes turns at which of a key's places is given up.
    hand: usize,
}

impl Memos {
    pub const fn new() -> Self {
        let memo = Memo {
            key: Key { id: SpriteId::ZERO, style: Style(0), extra: Extra::NONE },
            good_for: 0,
            marks: 0,
            stamp: Stamp::ZERO,
            basis: Basis::Fleeting,
            _padding: 0,
        };
        Self { era: 0, frame: 0, table: [memo; _], parts: heapless::Vec::new(), hand: 0 }
    }

    pub fn clear(&mut self) {
        for memo in &mut self.table {
            (memo.key.id, memo.good_for, memo.basis) = (SpriteId::ZERO, 0, Basis::Fleeting);
        }
        self.begin_era();
    }

    pub const fn begin_frame(&mut self) {
        self.frame = (self.frame | 1).wrapping_add(2);
    }

    pub fn begin_era(&mut self) {
        self.begin_frame();
        self.era = self.frame - 1;
        self.parts.clear();
    }

    #[inline]
    pub fn find(&self, key: &Key) -> Option<usize> {
        let first = key.first_place();
        (first..first + PROBES).find(|&place| self.table[place].key == *key)
    }

    /// Where a key that has no memo is to have one.
    pub fn vacancy(&mut self, key: &Key) -> usize {
        let first = key.first_place();
        (first..first + PROBES).find(|&it| self.table[it].good_for < self.era).unwrap_or_else(
            || {
                self.hand = (self.hand + 1) % PROBES;
                first + self.hand
            },
        )
    }

    pub fn put(&mut self, place: usize, key: Key, stamp: Stamp, basis: Basis) {
        let good_for = match basis {
            Basis::Slot { steps: 0, .. } => self.era,
            Basis::Slot { .. } | Basis::Fleeting => self.frame,
            // Young, but never good: the assembly cannot draw it.
            Basis::Parts { .. } => self.frame.wrapping_sub(2),
        };
        let marks = if stamp.entry.slot() == 0 { 0 } else { stamp.entry.marks() };
        self.table[place] = Memo { key, good_for, marks, stamp, basis, _padding: 0 };
    }

    #[inline]
    pub const fn is_good(&self, place: usize) -> bool {
        self.table[place].good_for == self.era || self.table[place].good_for == self.frame
    }
}

impl Sprites {
    /// Brings a memo's stamp up to date, if it can be.
    #[kernel]
    pub(super) extern "C" fn renew(&mut self, place: usize) -> bool {
        if place >= MEMOS {
            return false;
        }
        let memo = &mut self.memos.table[place];
        let Basis::Slot { born, steps } = memo.basis else { return false };
        let mut entry = memo.stamp.entry;
        let slot = self.tiles.slot(entry.slot());
        if slot.born != born {
            return false;
        }
        // If it was good in this era, only its matrix can have changed.
        if memo.good_for < self.memos.era {
            entry = entry.housed(slot.tile(), self.banks.bank(slot.palette));
        }
        let mut good_for = self.memos.era;
        if steps != 0 {
            let Some(matrix) = self.matrices.exactly(steps) else { return false };
            (entry, good_for) = (entry.with_matrix(matrix), self.memos.frame);
        }
        (memo.stamp.entry, memo.good_for) = (entry, good_for);
        true
    }
}
