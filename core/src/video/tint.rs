//! Applies a fade, a flash or a grade to the palettes. That leaves the hardware's one effect free for
//! blending, and allows any colour.

use destructure_macros::inner_kernel;

use super::colour::Colour;
use super::frame::Palettes;
use crate::memory::overlay::Overlay;

const FULL: u32 = Tint::FULL;

/// Two colours to a word.
type Bank = [u32; 8];

/// A change to every colour: it is scaled, then added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    /// From 0 to [`FULL`].
    strength: u32,
    /// The same colour twice.
    added: u32,
}

impl Tint {
    pub const NONE: Self = Self { strength: 0, added: 0 };
    /// The strength at which nothing is left of the colours under it.
    pub const FULL: u32 = 32;

    #[inline]
    pub const fn toward(colour: Colour, strength: u32) -> Self {
        Self { strength, added: scale(colour.to_bits() as u32 * 0x1_0001, strength) }
    }

    /// This one, and then another.
    pub const fn under(self, over: Self) -> Self {
        let kept = (FULL - self.strength) * (FULL - over.strength) / FULL;
        Self { strength: FULL - kept, added: over.apply(self.added) }
    }

    #[inline(always)]
    const fn apply(self, pair: u32) -> u32 {
        scale(pair, FULL - self.strength) + self.added
    }
}

/// A lasting change to every colour: toward grey, and then by a tint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    /// From 0 to [`FULL`].
    grey: u32,
    tint: Tint,
}

impl Grade {
    pub const NONE: Self = Self { grey: 0, tint: Tint::NONE };

    /// Both strengths are in sixteenths.
    #[inline]
    pub fn new(grey: u8, tint: Colour, strength: u8) -> Self {
        if grey | strength == 0 {
            return Self::NONE;
        }
        let [grey, strength] = [grey, strength].map(|it| (2 * u32::from(it)).min(FULL));
        Self { grey, tint: Tint::toward(tint, strength) }
    }

    #[inline(always)]
    pub const fn is_none(&self) -> bool {
        self.grey | self.tint.strength == 0
    }

    #[inline(never)]
    const fn apply(&self, pair: u32) -> u32 {
        const RED: u32 = 0x001f_001f;
        let light = (5 * (pair & RED) + 9 * (pair >> 5 & RED) + 2 * (pair >> 10 & RED)) >> 4 & RED;
        self.tint.apply(scale(pair, FULL - self.grey) + scale(light * 0x421, self.grey))
    }
}

/// All that a colour goes through, for one that is in no palette.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Filter {
    pub grade: Grade,
    pub tint: Tint,
}

impl Filter {
    #[inline]
    pub const fn apply(&self, colour: Colour) -> u16 {
        let bits = colour.to_bits() as u32;
        self.tint.apply(if self.grade.is_none() { bits } else { self.grade.apply(bits) }) as u16
    }
}

/// Multiplies six channels by `by / 32`, three at a time with room between them.
#[inline(always)]
const fn scale(pair: u32, by: u32) -> u32 {
    const EVEN: u32 = 0x03e0_7c1f;
    const ODD: u32 = 0x7c1f_03e0;
    (((pair & EVEN) * by) >> 5) & EVEN | (((pair & ODD) >> 5) * by) & ODD
}

/// The palettes as they are without a tint, and the tints that the frame's have.
#[repr(C)]
pub struct Tints {
    flash: Tint,
    fade: Tint,
    /// A bit for each bank that has any colour but black. Most of the others are not in use.
    lit: u32,
    grade: Grade,
    /// A bit for each bank that has the grade.
    graded: u32,
    plain: [Bank; 32],
}

impl Tints {
    pub const fn new() -> Self {
        let (flash, fade, grade) = (Tint::NONE, Tint::NONE, Grade::NONE);
        Self { flash, fade, lit: 0, grade, graded: 0, plain: [[0; _]; _] }
    }

    pub const fn has_grade(&self) -> bool {
        !self.grade.is_none()
    }

    /// Has some banks graded from this frame on. It must come before [`apply`](Self::apply).
    #[inline]
    pub fn set_grade(&mut self, palettes: &mut Palettes, grade: Grade, banks: u32) {
        let banks = if grade.is_none() { 0 } else { banks };
        let mut stale = if grade == self.grade { banks ^ self.graded } else { banks | self.graded };
        // A grade keeps black as it is, unless it tints.
        stale &= if grade.tint.added | self.grade.tint.added == 0 { self.lit } else { u32::MAX };
        stale &= !palettes.changed;
        (self.grade, self.graded) = (grade, banks);
        while stale != 0 {
            let index = stale.trailing_zeros() as usize;
            palettes.banks[index] = bytemuck::cast(self.plain[index]);
            (palettes.changed, stale) = (palettes.changed | 1 << index, stale & (stale - 1));
        }
    }

    /// Takes the banks that changed on this tick, which must be whole and plain, and tints what
    /// needs it: the layers with both tints, and the sprites with the fade alone.
    #[inline]
    pub fn apply(&mut self, palettes: &mut Palettes, flash: Tint, fade: Tint) {
        let mut stale = if fade != self.fade {
            u32::MAX
        } else if flash != self.flash {
            0xffff
        } else {
            0
        };
        if stale | palettes.changed != 0 {
            let before = self.flash.added | self.fade.added;
            if flash.added | fade.added | before | self.grade.tint.added == 0 {
                stale &= self.lit;
            }
            (self.flash, self.fade) = (flash, fade);
            self.redo(palettes, stale);
        }
    }

    #[inline(never)]
    fn redo(&mut self, palettes: &mut Palettes, stale: u32) {
        Overlay::Paint.load();
        let fresh = palettes.changed;
        palettes.changed |= stale;
        let tints = [self.flash.under(self.fade), self.fade];
        let banks: &mut [Bank] = bytemuck::cast_slice_mut(&mut palettes.banks);
        let (mut waiting, mut index) = (palettes.changed, 0);
        while waiting != 0 {
            if waiting & 1 == 1 {
                let (bank, plain) = (&mut banks[index % 32], &mut self.plain[index % 32]);
                if fresh >> index & 1 == 1 {
                    *plain = *bank;
                    let is_lit = bank.iter().any(|&pair| pair != 0);
                    self.lit = self.lit & !(1 << index) | u32::from(is_lit) << index;
                }
                let tint = &tints[index / 16 % 2];
                if self.graded >> index & 1 == 1 {
                    grade_bank(plain, bank, &self.grade, tint);
                } else {
                    tint_bank(plain, bank, tint);
                }
            }
            (waiting, index) = (waiting >> 1, index + 1);
        }
    }
}

#[inline(never)]
fn grade_bank(plain: &Bank, graded: &mut Bank, grade: &Grade, tint: &Tint) {
    tint_bank(&plain.map(|pair| grade.apply(pair)), graded, tint);
}

#[inner_kernel(paint)]
fn tint_bank(plain: &Bank, tinted: &mut Bank, &tint: &Tint) {
    // Opaque, or the loop would be unrolled into half of the layers' share of IWRAM.
    let (mut at, step) = (0, core::hint::black_box(1));
    while at < plain.len() {
        tinted[at] = tint.apply(plain[at]);
        at += step;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn channels(bits: u32) -> [u32; 3] {
        [0, 5, 10].map(|shift| bits >> shift & 31)
    }

    #[test]
    fn each_channel_moves_toward_the_colour_by_itself() {
        let (low, high, toward) = (0x7fff, 0x1234, Colour::rgb(255, 0, 136));
        for strength in 0..=FULL {
            let pair = Tint::toward(toward, strength).apply(high << 16 | low);
            for (before, after) in [(low, pair & 0xffff), (high, pair >> 16)] {
                let (from, to) = (channels(before), channels(toward.to_bits().into()));
                let mix = |at: usize| from[at] * (32 - strength) / 32 + to[at] * strength / 32;
                assert_eq!(channels(after), [0, 1, 2].map(mix));
            }
        }
    }

    #[test]
    fn a_full_fade_covers_any_flash() {
        let fade = Tint::toward(Colour::rgb(8, 16, 24), FULL);
        assert_eq!(Tint::toward(Colour::WHITE, 20).under(fade), fade);
    }
}
