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

/// 2¹⁵ over a number below 1,024. The console has no divide instruction.
#[inline(always)]
pub const fn reciprocal(of: i32) -> i32 {
    static RECIPROCALS: [u16; 1024] = {
        let (mut table, mut at) = ([0; 1024], 1);
        while at < table.len() {
            table[at] = ((1 << 15) / at) as u16;
            at += 1;
        }
        table
    };
    RECIPROCALS[of as usize % 1024] as i32
}

/// The numerator must be from 0 to 32,767.
#[inline]
const fn divide(numerator: i32, denominator: i32) -> i32 {
    if denominator as u32 >= 1024 {
        return numerator / denominator;
    }
    let at_least = (numerator * reciprocal(denominator)) >> 15;
    at_least + ((at_least + 1) * denominator <= numerator) as i32
}

/// The hardware's PA, PB, PC and PD: texels for each pixel, in 256ths.
#[derive(Clone, Copy)]
pub struct Matrix {
    /// PA in the low half and PD in the high.
    steps: u32,
    /// PB and PC, which are 0 unless it rotates.
    shears: u32,
}

impl Matrix {
    #[inline(always)]
    pub const fn new([a, b, c, d]: [i32; 4]) -> Self {
        Self {
            steps: a as u16 as u32 | (d as u32) << 16,
            shears: b as u16 as u32 | (c as u32) << 16,
        }
    }

    #[inline(always)]
    pub const fn values(self) -> [i32; 4] {
        let (steps, shears) = (self.steps as i32, self.shears as i32);
        [steps as i16 as i32, shears as i16 as i32, shears >> 16, steps >> 16]
    }

    #[inline(always)]
    const fn distance(self, other: Self) -> i32 {
        #[inline(always)]
        const fn apart(one: i32, other: i32) -> i32 {
            if one < other { other - one } else { one - other }
        }
        let ([a, b, c, d], to) = (self.values(), other.values());
        apart(a, to[0]) + apart(b, to[1]) + apart(c, to[2]) + apart(d, to[3])
    }

    /// Whether it about doubles art both ways, so that without it the art would fall apart.
    pub const fn doubles(self) -> bool {
        let [a, b, c, d] = self.values();
        a.abs() + b.abs() < ONE * 5 / 8 && c.abs() + d.abs() < ONE * 5 / 8
    }
}

/// The matrices of one frame, in the order that they were asked for. The first has the last number.
pub struct Matrices {
    list: [Matrix; MATRICES],
    count: usize,
    /// A bit for the hash of each that [`share`](Self::share) has added, to spare most searches.
    shared: [u32; 8],
    /// A bit for the number of each of those. They may turn or scale by any amount.
    turned: u32,
}

impl Matrices {
    pub const fn new() -> Self {
        Self { list: [Matrix::new([0; 4]); MATRICES], count: 0, shared: [0; _], turned: 0 }
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub const fn get(&self, matrix: usize) -> Matrix {
        self.list[(MATRICES - 1 - matrix) % MATRICES]
    }

    /// Whether there is a matrix that only stretches, or room for one.
    #[inline(always)]
    pub const fn can_stretch(&self) -> bool {
        self.turned != u32::MAX
    }

    /// The entry, made to cover what the two axes ask for.
    pub fn stretch(&mut self, entry: Entry, axes: [Stretch; 2]) -> OamTemplate {
        let [x, y] = axes;
        let wanted = Matrix::new([x.step(), 0, 0, y.step()]);
        let matrix = self.find_or_add(wanted.steps).unwrap_or_else(|| self.nearest_stretch(wanted));
        let [step_x, _, _, step_y] = self.get(matrix).values();
        let (across, down) = (x.pixels(step_x), y.pixels(step_y));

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

    /// The same entry with no matrix, which takes a scanline far less time. One that was stretched
    /// stands where it stood, and one that was rotated keeps its middle. `None` if it
    /// [`doubles`](Matrix::doubles).
    pub fn unstretch(&self, entry: Entry) -> Option<Entry> {
        let matrix = Some(self.get(entry.matrix()?)).filter(|it| !it.doubles())?;
        let [step_x, _, _, step_y] = matrix.values();
        let ([left, top], [width, height]) = (entry.corner(), entry.extent());
        let (format, flips) = (entry.format(), [step_x < 0, step_y < 0]);
        let side = format.height();
        let below = if matrix.shears == 0 { pixels(side, step_y).end } else { side / 2 };
        let bottom = top + height / 2 + below;
        Some(entry.flipped(flips).at(left + (width - format.width()) / 2, bottom - side))
    }

    /// For a stretched template that [`wraps`](OamTemplate::wraps) at a row, one that shows only the
    /// half of its image that is on the screen. `None` if it is rotated.
    pub fn halve(&self, template: &OamTemplate, y: i32) -> Option<OamTemplate> {
        let matrix = Some(self.get(template.entry.matrix()?)).filter(|it| it.shears == 0)?;
        let ([left, top], step) = (template.offset, matrix.values()[3]);
        let (whole, half, is_above) = (pixels(64, step), pixels(32, step), y + top < 0);
        // The edge that is on the screen stays where it was.
        let shift = if is_above { whole.end - half.end } else { whole.start - half.start };
        Some(OamTemplate::new(
            template.entry.half(is_above == (step > 0)),
            [left, top + 32 + shift],
        ))
    }

    /// The matrix with these steps and no rotation, which is a new one if need be. `None` if all
    /// are taken.
    #[inline(always)]
    pub const fn find_or_add(&mut self, steps: u32) -> Option<usize> {
        match self.find(Matrix { steps, shears: 0 }) {
            None => self.add(Matrix { steps, shears: 0 }),
            found => found,
        }
    }

    /// The same for any matrix, or else the nearest. Most are new, so it searches only for one that it
    /// may have added.
    #[inline(always)]
    pub const fn share(&mut self, wanted: Matrix) -> usize {
        let hash = (wanted.steps ^ wanted.shears << 5).wrapping_mul(0x9E37_79B9) >> 24;
        let (word, bit) = (hash as usize / 32, 1 << (hash % 32));
        let shared = self.shared[word];
        if shared & bit != 0
            && let Some(found) = self.find(wanted)
        {
            return found;
        }
        let Some(added) = self.add(wanted) else { return self.nearest(wanted) };
        (self.shared[word], self.turned) = (shared | bit, self.turned | 1 << added);
        added
    }

    #[inline(always)]
    const fn find(&self, wanted: Matrix) -> Option<usize> {
        let (mut index, count) = (0, self.count);
        while index < count {
            let matrix = &self.list[index % MATRICES];
            if matrix.steps == wanted.steps && matrix.shears == wanted.shears {
                return Some(MATRICES - 1 - index);
            }
            index += 1;
        }
        None
    }

    #[inline(always)]
    const fn add(&mut self, matrix: Matrix) -> Option<usize> {
        let count = self.count;
        if count >= MATRICES {
            return None;
        }
        (self.list[count], self.count) = (matrix, count + 1);
        Some(MATRICES - 1 - count)
    }

    /// The steps of a matrix that has just been handed out. `None` once all are taken, as it may
    /// then be only the nearest to what was asked for.
    pub const fn exact_steps(&self, matrix: usize) -> Option<u32> {
        if self.count < MATRICES { Some(self.get(matrix).steps) } else { None }
    }

    /// The one that is most like another, once all are taken.
    #[inline(always)]
    const fn nearest(&self, wanted: Matrix) -> usize {
        let (mut index, mut nearest, mut least) = (0, 0, i32::MAX);
        while index < self.count {
            let distance = self.list[index % MATRICES].distance(wanted);
            if distance < least {
                (nearest, least) = (index, distance);
            }
            index += 1;
        }
        MATRICES - 1 - nearest
    }

    /// The same, of those that only stretch.
    #[cold]
    fn nearest_stretch(&self, wanted: Matrix) -> usize {
        let level = (0..MATRICES).rev().filter(|&it| self.turned >> it & 1 == 0);
        level.min_by_key(|&it| self.get(it).distance(wanted)).unwrap_or(0)
    }

    /// Writes them from the last entry down, as sprites are, and forgets them. Returns the lowest
    /// entry written.
    pub fn take(&mut self, entries: &mut [OamEntry; OAM_ENTRIES]) -> usize {
        for (four, matrix) in entries.rchunks_exact_mut(4).zip(&self.list[..self.count]) {
            for (entry, value) in four.iter_mut().zip(matrix.values()) {
                entry.matrix = value as i16;
            }
        }
        (self.shared, self.turned) = ([0; _], 0);
        OAM_ENTRIES - 4 * core::mem::take(&mut self.count)
    }
}

/// The pixels that a hardware sprite of some length covers at a step, counted from its middle.
fn pixels(side: i32, step: i32) -> core::ops::Range<i32> {
    Stretch { side, used: side, start: 0, length: 0, flipped: false }.pixels(step)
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
