//! `Tile`: what one cell of the collision grid is, in 16 bits.

use core::ops::BitOr;

use crate::math::Fix;
use crate::state::State;

/// What one cell of the collision grid is. Kinds combine with `|`: `Tile::SOLID | Tile::ICE`.
///
/// The low byte holds the kinds. The high byte holds a slope's two heights or, in any other tile,
/// a conveyor's speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, State)]
#[repr(transparent)]
pub struct Tile(u16);

/// A floor that crosses a cell. Heights are in pixels above the cell's bottom, from 0 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    /// The height at the cell's left edge.
    pub left: u8,
    /// The height at the cell's right edge.
    pub right: u8,
}

impl Tile {
    /// Air.
    pub const EMPTY: Self = Self(0);
    /// Blocks from every side.
    pub const SOLID: Self = Self(1 << 0);
    /// Blocks only what comes down onto its top. The top of a ladder is `LADDER | ONE_WAY`.
    pub const ONE_WAY: Self = Self(1 << 1);
    /// Any slope, for tests with [`is`](Self::is). Make one with [`sloped`](Self::sloped).
    pub const SLOPE: Self = Self(1 << 2);
    /// Can be climbed.
    pub const LADDER: Self = Self(1 << 3);
    /// Hurts a character that touches it.
    pub const HAZARD: Self = Self(1 << 4);
    /// Slows and lifts what is in it.
    pub const WATER: Self = Self(1 << 5);
    /// Has little grip.
    pub const ICE: Self = Self(1 << 6);
    /// May be removed by a shot or a blast.
    pub const BREAKABLE: Self = Self(1 << 7);

    /// Those whose sides and undersides block.
    pub(crate) const WALLS: Self = Self::SOLID.or(Self::SLOPE);
    /// Those that can be stood on.
    pub(crate) const FLOORS: Self = Self::WALLS.or(Self::ONE_WAY);

    /// A conveyor's speed is stored in sixteenths of a pixel.
    const SPEED_SHIFT: u32 = Fix::FRAC_NBITS - 4;

    /// A slope. Heights over 8 are taken as 8.
    pub const fn sloped(Slope { left, right }: Slope) -> Self {
        const fn height(pixels: u8) -> u16 {
            if pixels > 8 { 8 } else { pixels as u16 }
        }
        Self(Self::SLOPE.0 | height(left) << 8 | height(right) << 12)
    }

    /// The same tile, carrying what stands on it at `speed`: sixteenths of a pixel a tick, under
    /// 8 px either way. A slope cannot also be a conveyor, and stays as it is.
    pub fn conveying(self, speed: Fix) -> Self {
        let sixteenths = (speed.to_bits() / (1 << Self::SPEED_SHIFT)).clamp(-127, 127) as i8;
        if self.is(Self::SLOPE) {
            self
        } else {
            Self(self.0 & 0xFF | u16::from(sixteenths as u8) << 8)
        }
    }

    /// Whether it is any of these kinds.
    #[inline(always)]
    pub const fn is(self, kinds: Self) -> bool {
        self.0 & kinds.0 & 0xFF != 0
    }

    /// `|` for constants.
    #[inline(always)]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The kinds of both, with the speed or the heights of the second if it has any.
    #[inline(always)]
    pub(crate) const fn merged(self, other: Self) -> Self {
        Self(if other.0 > 0xFF { self.0 & 0xFF } else { self.0 } | other.0)
    }

    /// Its floor, if it is a slope.
    #[inline(always)]
    pub const fn slope(self) -> Option<Slope> {
        if self.is(Self::SLOPE) {
            Some(Slope { left: (self.0 >> 8) as u8 & 0xF, right: (self.0 >> 12) as u8 })
        } else {
            None
        }
    }

    /// How fast it carries what stands on it to the right: zero unless it is a conveyor.
    #[inline(always)]
    pub const fn conveyor_speed(self) -> Fix {
        let sixteenths = if self.is(Self::SLOPE) { 0 } else { self.0 as i16 >> 8 };
        Fix::from_bits((sixteenths as i32) << Self::SPEED_SHIFT)
    }

    #[inline(always)]
    pub(crate) const fn to_bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }
}

impl BitOr for Tile {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}
