//! Shares out the hardware's 32 affine matrices, and works out those that stretch a sprite.
//!
//! The hardware samples outward from a texel corner at the centre of a sprite, so a stretched one
//! keeps both of its outermost texels only when it is an odd number of pixels long. An even length
//! is therefore drawn one longer, up and to the left: an overlap never shows as a gap does.

use super::entry::{Entry, OamTemplate};
use crate::video::frame::{OAM_ENTRIES, OamEntry};

const MATRICES: usize = 32;
/// A step of one texel for each pixel.
const ONE: i32 = 256;

/// One axis of a piece that is to be stretched.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The hardware's length, and how much of that, from the start, holds art.
    pub side: i32,
    pub used: i32,
    /// The first pixel to be covered, and how many.
    pub start: i32,
    pub length: i32,
    pub flipped: bool,
}

impl Stretch {
    /// Texels for each pixel, in 256ths. It is negative if flipped.
    fn step(self) -> i32 {
        let texels = self.used * ONE;
        let mut step = ONE;
        if self.length != self.used {
            step = divide(texels - 1, (self.length & !1).max(1));
            if self.used != self.side && self.pixels(step).len() < self.length as usize {
                step = divide(texels, self.length);
            }
        }
        // A sprite's box can be doubled, and no more.
        step = step.max(ONE / 2);
        if self.flipped { -step } else { step }
    }

    /// The pixels that show art at a step, counted from the centre of the box.
    fn pixels(self, step: i32) -> core::ops::Range<i32> {
        let (size, half) = (step.abs(), self.side / 2);
        let before = divide(half * ONE, size);
        let after = if self.used == self.side {
            before + i32::from(before * size != half * ONE)
        } else if self.used >= half {
            divide((self.used - half) * ONE + size - 1, size)
        } else {
            -divide((half - self.used) * ONE, size)
        };
        if step < 0 { 1 - after..1 + before } else { -before..after }
    }
}

/// The console has no divide instruction. The numerator must be from 0 to 32,767.
#[inline]
fn divide(numerator: i32, denominator: i32) -> i32 {
    const SHIFT: u32 = 15;
    static RECIPROCALS: [u16; 1024] = {
        let (mut table, mut at) = ([0; 1024], 1);
        while at < table.len() {
            table[at] = ((1 << SHIFT) / at) as u16;
            at += 1;
        }
        table
    };
    let Some(&reciprocal) = RECIPROCALS.get(denominator as usize) else {
        return numerator / denominator;
    };
    let at_least = (numerator * i32::from(reciprocal)) >> SHIFT;
    at_least + i32::from((at_least + 1) * denominator <= numerator)
}

/// The matrices of one frame, in the order that they were asked for. Each only scales.
pub struct Matrices {
    /// PA in the low half and PD in the high: texels for each pixel, across and down.
    steps: [u32; MATRICES],
    count: usize,
}

impl Matrices {
    pub const fn new() -> Self {
        Self { steps: [0; MATRICES], count: 0 }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// The entry, made to cover what the two axes ask for.
    pub fn stretch(&mut self, entry: Entry, axes: [Stretch; 2]) -> OamTemplate {
        let [x, y] = axes;
        let wanted = u32::from(x.step() as u16) | (y.step() as u32) << 16;
        let matrix = self.find_or_add(wanted).unwrap_or_else(|| self.nearest(wanted));
        let [step_x, step_y] = self.steps_of(matrix);
        let (across, down) = (x.pixels(step_x.into()), y.pixels(step_y.into()));

        let spills = |pixels: &core::ops::Range<i32>, side: i32| {
            pixels.start < -side / 2 || pixels.end > side / 2
        };
        let doubled = spills(&across, x.side) || spills(&down, y.side);
        let half = |side: i32| if doubled { side } else { side / 2 };
        // Its bottom edge is exact. Any error in its width is shared between its sides.
        let excess = across.len() as i32 - x.length;
        let left = x.start + x.length + (excess >> 1) - across.end - half(x.side);
        let top = y.start + y.length - down.end - half(y.side);
        OamTemplate::new(entry.affine(matrix, doubled), [left, top])
    }

    /// The same entry with no stretch, standing where it stood. It takes a scanline far less time.
    /// `None` for art that is about doubled both ways, which would fall apart.
    pub fn unstretch(&self, entry: Entry) -> Option<Entry> {
        let [step_x, step_y] = self.steps_of(entry.matrix()?);
        if i32::from(step_x.unsigned_abs().max(step_y.unsigned_abs())) < ONE * 5 / 8 {
            return None;
        }
        let ([left, top], [width, height]) = (entry.corner(), entry.extent());
        let (format, flips) = (entry.format(), [step_x < 0, step_y < 0]);
        let side = format.height();
        let down = Stretch { side, used: side, start: 0, length: 0, flipped: false };
        let bottom = top + height / 2 + down.pixels(step_y.into()).end;
        Some(entry.without_matrix(flips).at(left + (width - format.width()) / 2, bottom - side))
    }

    /// The matrix with these steps, which is a new one if need be. `None` if all are taken.
    #[inline(always)]
    pub const fn find_or_add(&mut self, wanted: u32) -> Option<usize> {
        let (mut index, count) = (0, self.count);
        while index < count {
            if self.steps[index % MATRICES] == wanted {
                return Some(MATRICES - 1 - index);
            }
            index += 1;
        }
        if count >= MATRICES {
            return None;
        }
        (self.steps[count], self.count) = (wanted, count + 1);
        Some(MATRICES - 1 - count)
    }

    /// The steps of a matrix that has just been handed out. `None` once all are taken, as it may
    /// then be only the nearest to what was asked for.
    pub const fn exact_steps(&self, matrix: usize) -> Option<u32> {
        if self.count < MATRICES { Some(self.steps[MATRICES - 1 - matrix]) } else { None }
    }

    const fn steps_of(&self, matrix: usize) -> [i16; 2] {
        split(self.steps[(MATRICES - 1 - matrix) % MATRICES])
    }

    #[cold]
    fn nearest(&self, wanted: u32) -> usize {
        let distance = |&matrix: &usize| {
            let ([x, y], wanted) = (self.steps_of(matrix), split(wanted));
            u32::from(x.abs_diff(wanted[0])) + u32::from(y.abs_diff(wanted[1]))
        };
        (0..MATRICES).rev().min_by_key(distance).unwrap_or(0)
    }

    /// Writes them from the last entry down, as sprites are, and returns the lowest entry written.
    pub fn write(&self, entries: &mut [OamEntry; OAM_ENTRIES]) -> usize {
        for (four, &steps) in entries.rchunks_exact_mut(4).zip(&self.steps[..self.count]) {
            let [x, y] = split(steps);
            for (entry, value) in four.iter_mut().zip([x, 0, 0, y]) {
                entry.matrix = value;
            }
        }
        OAM_ENTRIES - 4 * self.count
    }
}

const fn split(steps: u32) -> [i16; 2] {
    [steps as i16, (steps >> 16) as i16]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_covers_its_length_and_at_most_two_pixels_more() {
        for side in [8, 16, 32, 64] {
            for (used, flipped) in (side / 2..=side).flat_map(|it| [(it, false), (it, true)]) {
                for length in (used / 4).max(2)..2 * used {
                    let axis = Stretch { side, used, start: 0, length, flipped };
                    let step = axis.step();
                    let sampled: Vec<_> = (-2 * side..2 * side)
                        .filter(|pixel| (0..used).contains(&(((pixel * step) >> 8) + side / 2)))
                        .collect();
                    assert_eq!(sampled, axis.pixels(step).collect::<Vec<_>>());
                    let excess = sampled.len() as i32 - length;
                    assert!((0..=2).contains(&excess), "{used} of {side} over {length}: {excess}");
                }
            }
        }
    }
}
