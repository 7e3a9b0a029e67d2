//! Works out the matrix of a sprite that is rotated or scaled, and where that puts its art.
//!
//! Art is mirrored, then scaled, then rotated. A body's squish comes last, so that it stays level
//! while the body's art turns.

use crate::math::{Angle, FRACTION};
use crate::video::sprites::oam::{Entry, Matrix, OamTemplate, reciprocal};
use crate::video::sprites::sprite::{Sprite, SpriteStyle, Turn};

/// A scale of one, or a step of one texel for each pixel.
pub const ONE: i32 = 256;

/// How [`Sprite::filling`] stretches the art, across and down.
#[derive(Clone, Copy)]
pub struct Fill {
    /// Pixels for each texel, and texels for each pixel, in 256ths.
    scales: [u16; 2],
    steps: [u16; 2],
}

impl Fill {
    pub const NONE: Self = Self { scales: [ONE as u16; 2], steps: [ONE as u16; 2] };

    pub fn new(art: [i32; 2], size: [i32; 2]) -> Self {
        let ratio = |over: i32, under: i32| match over == under {
            true => ONE as u16,
            false => (over * ONE / under).clamp(1, i16::MAX.into()) as u16,
        };
        Self {
            scales: [ratio(size[0], art[0]), ratio(size[1], art[1])],
            steps: [ratio(art[0], size[0]), ratio(art[1], size[1])],
        }
    }
}

/// How much room an image needs round it. A hardware sprite's box is at most twice its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Zoom(pub u8);

impl Zoom {
    /// It is not rotated, and is at most doubled, so any format holds it. With any other, it needs
    /// a square format of its own size, doubled so many times.
    pub const UPRIGHT: Self = Self(u8::MAX);
}

/// All of a sprite's transform but its angle.
#[derive(Clone, Copy)]
pub struct Scaling {
    /// From texels to pixels, and from pixels to texels, row by row and in 256ths. Rotating multiplies
    /// the first and the last of each by the cosine, and the others by the sine.
    scales: [i32; 4],
    steps: [i32; 4],
    /// The greatest of the scales.
    pub most: i32,
    pub zoom: Zoom,
    /// The size of the rectangle that it turns in the middle of, or zeros.
    pub filled: [i32; 2],
}

impl Scaling {
    /// `None` if the sprite is too small to show.
    #[inline(always)]
    pub const fn new(sprite: &Sprite, fill: &Fill) -> Option<Self> {
        let [across, down] = sprite.turn.scales();
        if across == 0 || down == 0 {
            return None;
        }
        let (x, y) = (abs(across), abs(down));
        let (mut scales, (x, y)) = ([2 * x, 2 * y, 2 * x, 2 * y], (reciprocal(x), reciprocal(y)));
        let mut steps = [x, x, y, y];
        let filled = sprite.extra.fill.0 as i32;
        if filled != 0 {
            let (one, other) = if sprite.extra.resized.0 == 0 { (1, 0) } else { (0, 1) };
            scales = times(scales, &fill.scales, one, other);
            steps = times(steps, &fill.steps, other, one);
        }
        if steps[0] | steps[1] | steps[2] | steps[3] > i16::MAX as i32 {
            return None;
        }

        let most = max(max(scales[0], scales[1]), max(scales[2], scales[3]));
        let flips_x = (across < 0) != sprite.style.has(SpriteStyle::MIRRORED);
        let flips_y = (down < 0) != sprite.style.has(SpriteStyle::UPSIDE_DOWN);
        if flips_x {
            (scales[0], scales[2], steps[0], steps[1]) =
                (-scales[0], -scales[2], -steps[0], -steps[1]);
        }
        if flips_y {
            (scales[3], steps[3]) = (-scales[3], -steps[3]);
        } else {
            (scales[1], steps[2]) = (-scales[1], -steps[2]);
        }
        // A square's diagonal fits its doubled box up to this scale, which is just under √2.
        const FITS: i32 = 360;
        let zoom = match sprite.turn.angle() {
            0 if most + (flips_x | flips_y) as i32 <= 2 * ONE => Zoom::UPRIGHT,
            _ => Zoom((most > FITS) as u8 + (most > 2 * FITS) as u8 + (most > 4 * FITS) as u8),
        };
        Some(Self { scales, steps, most, zoom, filled: [filled & 0xFFFF, filled >> 16] })
    }

    /// The most that each of the art's axes is scaled, in 256ths.
    pub const fn of_axes(&self) -> [i32; 2] {
        let [a, b, c, d] = self.scales;
        [max(a.abs(), c.abs()), max(b.abs(), d.abs())]
    }

    #[inline(always)]
    pub const fn matrix(&self, Sines { sin, cos }: Sines) -> Matrix {
        let [a, b, c, d] = self.steps;
        Matrix::new([rounded(a * cos), rounded(b * sin), rounded(c * sin), rounded(d * cos)])
    }

    /// The way from the pivot to a point so many half texels from it.
    #[inline(always)]
    pub const fn arm(&self, [x, y]: [i32; 2]) -> Arm {
        let [a, b, c, d] = self.scales;
        Arm([(a * x) >> 4, (b * y) >> 4, (c * x) >> 4, (d * y) >> 4])
    }

    /// From the sprite's position to the middle of a box whose image has its middle at an arm's end.
    #[inline(always)]
    pub const fn middle(&self, &Arm([a, b, c, d]): &Arm, Sines { sin, cos }: Sines) -> [i32; 2] {
        const BITS: u32 = FRACTION + 5;
        let mut x = a * cos + b * sin + (self.filled[0] << (BITS - 1));
        let mut y = c * sin + d * cos + (self.filled[1] << (BITS - 1));
        if sin == 0 || cos == 0 {
            // The hardware shows art that runs straight backwards a pixel late.
            let [a, b, c, d] = self.scales;
            x -= (a * cos + b * sin < 0) as i32;
            y -= (c * sin + d * cos < 0) as i32;
        }
        [x >> BITS, y >> BITS]
    }

    /// Whether art that goes `extents` from the middle of an image needs a doubled box. If it is
    /// rotated, that is whether it does at any angle.
    #[inline(always)]
    pub const fn spills(&self, extents: [u8; 2], [width, height]: [u8; 2]) -> bool {
        let (x, y) = (extents[0] as i32, extents[1] as i32);
        if self.zoom.0 == Zoom::UPRIGHT.0 {
            let [across, .., down] = self.scales;
            return abs(across) * x + (across < 0) as i32 > width as i32 * ONE / 2
                || abs(down) * y + (down < 0) as i32 > height as i32 * ONE / 2;
        }
        let (scale, half) = ((self.most + 15) >> 4, 8 * width as i32);
        (x * x + y * y) * scale * scale >= half * half
    }
}

/// In 32nds of a pixel, and laid out as [`Scaling::scales`] is.
pub struct Arm([i32; 4]);

/// Those of a sprite's angle, with [`FRACTION`] bits.
#[derive(Clone, Copy)]
pub struct Sines {
    sin: i32,
    cos: i32,
}

impl Sines {
    #[inline(always)]
    pub const fn of(turn: Turn) -> Self {
        Self { sin: sine(turn.angle()), cos: sine(turn.angle() + Turn::ANGLES / 4) }
    }
}

/// Exactly what a matrix does, for the parts of a sprite that must meet.
pub struct Transform {
    pub matrix: Matrix,
    /// Its inverse, row by row, with [`FRACTION`] bits.
    forward: [i32; 4],
    /// As in [`Scaling`].
    pub filled: [i32; 2],
}

impl Transform {
    /// `None` if it flattens the art.
    pub fn new(matrix: Matrix, filled: [i32; 2]) -> Option<Self> {
        let values = matrix.values();
        // So many bits go, that the rest can be divided in 32.
        let excess = (values.iter().fold(1, |all, it| all | it.abs()).ilog2()).saturating_sub(10);
        let [a, b, c, d] = values.map(|it| it >> excess);
        let determinant = Some(a * d - b * c).filter(|&it| it != 0)?;
        let inverse = |it: i32| (it << (FRACTION + 8)).wrapping_div(determinant) >> excess;
        Some(Self { matrix, forward: [d, -b, -c, a].map(inverse), filled })
    }

    /// Whether the art's rows and columns lie along the screen's.
    pub const fn is_aligned(&self) -> bool {
        self.forward[0] == 0 || self.forward[1] == 0
    }

    /// Whether the art runs straight backwards along an axis of the screen.
    const fn is_reversed(&self, axis: usize) -> bool {
        self.is_aligned() && self.along(axis, [1, 1]) < 0
    }

    /// How far something goes along an axis of the screen, with [`FRACTION`] more bits.
    pub const fn along(&self, axis: usize, [x, y]: [i32; 2]) -> i32 {
        self.forward[2 * axis] * x + self.forward[2 * axis + 1] * y
    }

    /// As [`Scaling::middle`], for a point so many half texels from the pivot.
    pub const fn middle(&self, axis: usize, halves: [i32; 2]) -> i32 {
        let exact = self.along(axis, halves) + (self.filled[axis] << FRACTION);
        (exact - self.is_reversed(axis) as i32) >> (FRACTION + 1)
    }

    /// How many pixels from the middle of its box art goes, that goes so many texels. It is rounded
    /// up.
    pub const fn reach(&self, axis: usize, [x, y]: [u8; 2]) -> i32 {
        let (across, down) = (self.forward[2 * axis].abs(), self.forward[2 * axis + 1].abs());
        let exact = across * x as i32 + down * y as i32 + self.is_reversed(axis) as i32;
        (exact + (1 << FRACTION) - 1) >> FRACTION
    }
}

/// The template that shows an image of some size through a matrix, and is placed by its middle.
#[inline(always)]
pub const fn centred(entry: Entry, size: [u8; 2], matrix: usize, doubled: bool) -> OamTemplate {
    let (width, height) = (size[0] << doubled as u8, size[1] << doubled as u8);
    OamTemplate {
        entry: entry.affine(matrix, doubled),
        offset: [-((width / 2) as i32), -((height / 2) as i32)],
        cycles: Entry::affine_cycles(width as u16),
        height,
        width,
    }
}

/// Interpolating would take longer than all the rest of a matrix.
#[inline(always)]
const fn sine(angle: usize) -> i32 {
    static SINES: [i16; Turn::ANGLES] = {
        let (mut table, mut at) = ([0; _], 0);
        while at < Turn::ANGLES {
            table[at] = Angle::from_bits(((at << 16) / Turn::ANGLES) as u16).sin().to_bits() as i16;
            at += 1;
        }
        table
    };
    SINES[angle % Turn::ANGLES] as i32
}

/// Multiplies a matrix's diagonal by a pair, and its other two by the ones of the pair named.
#[inline(always)]
const fn times([a, b, c, d]: [i32; 4], by: &[u16; 2], for_b: usize, for_c: usize) -> [i32; 4] {
    let (by_b, by_c) = (by[for_b % 2] as i32, by[for_c % 2] as i32);
    [(a * by[0] as i32) >> 8, (b * by_b) >> 8, (c * by_c) >> 8, (d * by[1] as i32) >> 8]
}

#[inline(always)]
const fn rounded(value: i32) -> i32 {
    (value + (1 << (FRACTION - 1))) >> FRACTION
}

// A kernel cannot call those of `i32`.
#[inline(always)]
const fn abs(value: i32) -> i32 {
    if value < 0 { -value } else { value }
}

#[inline(always)]
const fn max(one: i32, other: i32) -> i32 {
    if one > other { one } else { other }
}
