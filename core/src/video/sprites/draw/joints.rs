//! Cuts a turned sprite that is too large for one hardware sprite, and joins its parts with no gaps.
//!
//! The middle of each part's box is a whole pixel, so each shows its art up to a pixel from where it
//! belongs. Those pixels are chosen so that a part never lies further from the parts that are left
//! of it, or above it, than it should. Neighbours may overlap by about a pixel, and never part.

use super::transform::{ONE, Scaling, Transform, Zoom};
use crate::math::FRACTION;
use crate::video::sprites::format::Format;
use crate::video::sprites::sheet::{Piece, Sheet};

/// More would not fit a scanline at most angles.
const MAX_PARTS: usize = 16;

pub type Parts = heapless::Vec<Part, MAX_PARTS>;

/// A rectangle of the art, and the hardware sprite that shows it.
#[derive(Clone, Copy)]
pub struct Part {
    pub start: [i16; 2],
    pub length: [u8; 2],
    /// The clear texels before it in its format.
    pub margin: [u8; 2],
    pub format: Format,
    /// From the sprite's position to the middle of its box, once [`join`] has chosen that.
    pub middle: [i32; 2],
}

impl Part {
    pub fn of_piece(sheet: &Sheet, piece: Piece) -> Self {
        Self {
            start: [0, 1].map(|it| (piece.offset()[it] as i16).wrapping_add(sheet.origin[it])),
            length: piece.used().map(|it| it as u8),
            margin: [0; 2],
            format: piece.format(),
            middle: [0; 2],
        }
    }

    /// In the middle of a square format that is at least `side` pixels long.
    pub fn in_square(start: [i32; 2], length: [i32; 2], side: i32) -> Self {
        let side = side.max(length[0]).max(length[1]);
        let format = Format::holding(side, side);
        Self {
            start: start.map(|it| it as i16),
            length: length.map(|it| it as u8),
            margin: length.map(|it| ((format.width() - it) / 2) as u8),
            format,
            middle: [0; 2],
        }
    }

    pub const fn size(&self) -> [u8; 2] {
        [self.format.width() as u8, self.format.height() as u8]
    }

    /// From a pivot to the middle of its format, both in half texels.
    pub fn halves_from(&self, pivot: [i32; 2]) -> [i32; 2] {
        let corner = |axis: usize| i32::from(self.start[axis]) - i32::from(self.margin[axis]);
        let [width, height] = self.size().map(i32::from);
        [2 * corner(0) + width - pivot[0], 2 * corner(1) + height - pivot[1]]
    }

    /// How far its art goes from the middle of its format, in texels.
    pub const fn extents(&self) -> [u8; 2] {
        let [width, height] = self.size();
        [width / 2 - self.margin[0], height / 2 - self.margin[1]]
    }
}

/// Cuts art into parts that each fit a box of 64 pixels, at any angle. Those take a scanline half
/// the time of larger ones, and never wrap round the screen. `None` if they would be too many.
#[inline(never)]
pub fn cut(art: [i32; 2], scaling: &Scaling, parts: &mut Parts) -> Option<()> {
    let longest = if scaling.zoom == Zoom::UPRIGHT { 62 } else { 44 };
    let [across, down] = scaling.of_axes();
    let (columns, rows) = (strips(art[0], across, longest)?, strips(art[1], down, longest)?);
    for (top, height) in rows {
        for (left, width) in columns.clone() {
            // Half the box that its diagonal needs.
            let side = ((((width + 1) & !1) * across).max(((height + 1) & !1) * down) * 23) >> 13;
            let part = Part::in_square([left, top], [width, height], (side + 1).min(32));
            parts.push(part).ok()?;
        }
    }
    Some(())
}

/// The starts and lengths of strips of art that cover at most `longest` pixels each.
fn strips(art: i32, scale: i32, longest: i32) -> Option<impl Iterator<Item = (i32, i32)> + Clone> {
    // There are few ways to cut it, so that a sprite that grows is seldom painted again. Three
    // strips have the longest middle that they can, which keeps the outer boxes off each other's
    // scanlines.
    const SHARES: [i32; 8] = [1024, 512, 448, 342, 256, 171, 128, 86];
    let mut lengths = SHARES.into_iter().map(|share| (art * share + 2047) >> 11 << 1);
    let middle = lengths.find(|&it| it <= 64 && it * scale <= longest * ONE)?;
    let count = (1..).find(|count| count * middle >= art)?;
    let first = (art - (count - 2) * middle) / 2;
    let edge = move |index| match index {
        0 => 0,
        _ if index == count => art,
        _ => first + (index - 1) * middle,
    };
    Some((0..count).map(move |index| (edge(index), edge(index + 1) - edge(index))))
}

/// Chooses the middle of each part's box. `pivot` is in half texels.
#[inline(never)]
pub fn join(parts: &mut Parts, pivot: [i32; 2], transform: &Transform) {
    let [a, b, c, d] = transform.matrix.values();
    let spans = [a.abs() + b.abs(), c.abs() + d.abs()];
    let weight = |span: i32| 1 + 64 * span / (spans[0] + spans[1]).max(1);
    let weights = [weight(spans[1]), weight(spans[0])];
    // How far left and up from its place in the art a part lies, in 512ths of a texel.
    let error_at = |halves: [i32; 2], [x, y]: [i32; 2]| {
        let (x, y) = (2 * x - transform.filled[0], 2 * y - transform.filled[1]);
        [halves[0] * ONE - a * x - b * y, halves[1] * ONE - c * x - d * y]
    };
    // The whole pixels that move a part right and down the art by so many 512ths of a texel.
    let pixels = |by: [i32; 2]| {
        let by = by.map(|it| it >> 4);
        [0, 1].map(|axis| (transform.along(axis, by) + (16 << FRACTION)) >> (FRACTION + 5))
    };

    let mut errors = [[0; 2]; MAX_PARTS];
    for index in 0..parts.len() {
        let (earlier, [part, ..]) = parts.split_at_mut(index) else { break };
        let halves = part.halves_from(pivot);
        part.middle = [transform.middle(0, halves), transform.middle(1, halves)];
        errors[index] = error_at(halves, part.middle);
        if index == 0 {
            continue;
        }
        let least = [0, 1].map(|axis| {
            let end = |it: &Part| it.start[axis].wrapping_add(it.length[axis].into());
            let before = earlier.iter().zip(&errors).filter(|it| end(it.0) <= part.start[axis]);
            before.map(|(_, error)| error[axis]).max()
        });
        // Some pixel always gives an error within a span of this, on both axes.
        let aim = [0, 1].map(|axis| least[axis].map_or(errors[0][axis], |it| it + spans[axis]));
        let [x, y] = pixels([errors[index][0] - aim[0], errors[index][1] - aim[1]]);
        let near = [part.middle[0] + x, part.middle[1] + y];
        let (there, mut best) = (error_at(halves, near), i32::MAX);
        let cost = |axis: usize, error: i32| match least[axis] {
            Some(least) if error < least => 1 << 29,
            Some(least) => (error - least) * weights[axis],
            None => (error - errors[0][axis]).abs() * weights[axis],
        };
        for y in -1..2 {
            for x in -1..2 {
                let cost = cost(0, there[0] - 2 * (a * x + b * y))
                    + cost(1, there[1] - 2 * (c * x + d * y));
                if cost < best {
                    (best, part.middle) = (cost, [near[0] + x, near[1] + y]);
                }
            }
        }
        errors[index] = error_at(halves, part.middle);
    }

    // The overlaps have drawn them all toward the first, so they all move back together. The
    // hardware samples at the corner of a pixel, which is best allowed for by half of one.
    let right = if transform.is_aligned() { errors[0] } else { [a + b, c + d] };
    let count = parts.len().max(1) as i32;
    let drift =
        [0, 1].map(|axis| errors.iter().map(|it| it[axis]).sum::<i32>() / count - right[axis]);
    let [x, y] = pixels(drift);
    parts.iter_mut().for_each(|part| part.middle = [part.middle[0] + x, part.middle[1] + y]);
}
