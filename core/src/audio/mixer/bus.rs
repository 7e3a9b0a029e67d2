//! Where voices are added up. Sound in the centre is mixed once for both sides, for as long as there has
//! been no other.

use super::cost::{self, Cycles};
use super::kernels;
use super::sums::{Block, Bus, Side, Stage};
use crate::audio::record::{TICK_BLOCKS, TICK_SAMPLES};

/// One tick's sound.
#[derive(Clone)]
pub struct Samples {
    /// The second is not used if both sides are the same.
    sides: [Side; 2],
    is_stereo: bool,
}

impl Default for Samples {
    fn default() -> Self {
        Self::SILENCE
    }
}

impl Samples {
    /// No sound.
    pub const SILENCE: Self = Self { sides: [[0; _]; 2], is_stereo: false };

    /// The left and the right, each aligned to four.
    #[inline(always)]
    pub fn sides(&self) -> [&[i8; TICK_SAMPLES]; 2] {
        let right = &self.sides[usize::from(self.is_stereo)];
        [bytemuck::must_cast_ref(&self.sides[0]), bytemuck::must_cast_ref(right)]
    }

    /// Each sample's left and right.
    pub fn frames(&self) -> [[i8; 2]; TICK_SAMPLES] {
        let [left, right] = self.sides();
        core::array::from_fn(|at| [left[at], right[at]])
    }

    pub(super) fn silence(&mut self) {
        (self.sides[0], self.is_stereo) = ([0; _], false);
    }
}

/// The left's gain and the right's in 64ths, as the low and high halves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Gains(u32);

impl Gains {
    pub const SILENT: Self = Self(0);

    #[inline(always)]
    pub const fn new(left: u32, right: u32) -> Self {
        Self(left | right << 16)
    }
}

/// Some of a tick's blocks.
#[derive(Clone, Copy)]
pub struct Run {
    pub at: usize,
    pub count: usize,
}

pub struct Buses {
    pub sides: Sides,
    pub stage: Stage,
    pub cycles: Cycles,
}

pub struct Sides {
    buses: [Bus; 2],
    content: Content,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Nothing,
    /// The left's bus serves both sides.
    Mono,
    Stereo,
}

impl Sides {
    /// Gives `add` the run's blocks on each side that has any gain, and that gain. `UNSIGNED` says
    /// that it will add samples whose silence is 128.
    #[inline(always)]
    pub fn each<const UNSIGNED: bool>(
        &mut self,
        Run { at, count }: Run,
        Gains(mut gains): Gains,
        cycles: &mut Cycles,
        block_cycles: usize,
        mut add: impl FnMut(&mut [Block], u32),
    ) {
        if !matches!(self.content, Content::Stereo) && gains >> 16 == gains & 0xFFFF {
            (self.content, gains) = (Content::Mono, gains >> 16);
        } else {
            if let (Content::Mono, [left, right]) = (self.content, &mut self.buses) {
                *right = *left;
                cycles.add(cost::SPLIT);
            }
            self.content = Content::Stereo;
        }
        let (end, mut side) = (at + count, 0);
        while gains != 0 && side < 2 && at < end && end <= TICK_BLOCKS {
            let (Bus { blocks, gain_changes }, gain) = (&mut self.buses[side], gains & 0xFFFF);
            if gain != 0 {
                if UNSIGNED {
                    gain_changes[at] = gain_changes[at].wrapping_add(gain as i16);
                    gain_changes[end] = gain_changes[end].wrapping_sub(gain as i16);
                }
                cycles.add(cost::CALL + count * block_cycles);
                add(&mut blocks[at..end], gain);
            }
            (gains, side) = (gains >> 16, side + 1);
        }
    }
}

impl Buses {
    pub const fn new() -> Self {
        let empty = Bus { blocks: [[0; _]; _], gain_changes: [0; _] };
        let sides = Sides { buses: [empty; 2], content: Content::Nothing };
        Self { sides, stage: Stage([0; _]), cycles: Cycles::ZERO }
    }

    /// Ends the tick.
    #[inline(always)]
    pub fn finish(&mut self, out: &mut Samples) {
        let [left, right] = &mut self.sides.buses;
        kernels::drain(left, &mut out.sides[0]);
        self.cycles.add(cost::TICK + cost::SIDE);
        out.is_stereo =
            core::mem::replace(&mut self.sides.content, Content::Nothing) == Content::Stereo;
        if out.is_stereo {
            kernels::drain(right, &mut out.sides[1]);
            self.cycles.add(cost::SIDE);
        }
    }
}
