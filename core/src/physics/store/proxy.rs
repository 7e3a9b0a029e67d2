//! A body's packed bounding box, which the broad phase sorts and compares in place of the body.

use super::slot::{Slot, flag};
use crate::math::FRACTION;
use crate::physics::geometry::{PX, Span, X, Y};
use crate::state::State;

/// The whole pixels that a body swept in the last step, packed so that two words rule out a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
#[repr(C)]
pub struct Proxy {
    /// The left edge in the high half; `MOVING`, `SLOW` and the slot's offset in bytes in the low.
    /// Proxies are sorted by this.
    pub key: u32,
    /// The last row in the high half, and the first in the low.
    rows: u32,
}

impl Proxy {
    /// Fills the array after the last body, and sorts after every other.
    pub const SENTINEL: Self = Self { key: u32::MAX, rows: 0 };
    /// The body moves. A pair of bodies that do not is passed over.
    pub const MOVING: u32 = 1 << 15;
    /// The body is not a plain box that is awake.
    pub const SLOW: u32 = 1 << 14;
    /// Makes every column of the world positive.
    pub const BIAS: i32 = 1 << 14;

    pub const fn of(slot: &Slot, is_moving: bool) -> Self {
        let mut rows = slot.now[Y].union(slot.was[Y]);
        if slot.is(flag::CHARACTER) {
            // Include the pixel under his feet, so that he is paired with what he stands on.
            rows.high += PX;
        }
        let kind = match (is_moving, slot.is(flag::SLOW_PATH | flag::CIRCLE)) {
            (true, false) => Self::MOVING,
            (true, true) => Self::MOVING | Self::SLOW,
            (false, _) => Self::SLOW,
        };
        let (left, offset) =
            (slot.now[X].union(slot.was[X]).low, slot.index as usize * size_of::<Slot>());
        Self { key: Self::column(left) | kind | offset as u32, rows: Self::rows(rows) }
    }

    /// The least key of a proxy whose left edge is in this pixel.
    #[inline(always)]
    pub const fn column(x: i32) -> u32 {
        (((x >> FRACTION) + Self::BIAS) as u32) << 16
    }

    #[inline(always)]
    pub const fn rows(span: Span) -> u32 {
        ((span.high >> FRACTION) << 16 | (span.low >> FRACTION) & 0xFFFF) as u32
    }

    #[inline(always)]
    pub const fn offset(self) -> usize {
        (self.key & (Self::SLOW - 1)) as usize
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        Self::index_at(self.offset())
    }

    #[inline(always)]
    pub const fn index_at(offset: usize) -> usize {
        // Offsets are multiples of 48 under 2^14, so this is a division by 48.
        (offset * 1366) >> 16
    }

    pub const fn is_moving(self) -> bool {
        self.key & Self::MOVING != 0
    }

    pub const fn row_range(self) -> RowRange {
        RowRange::of(self.rows)
    }
}

/// Some rows, packed so that one subtraction compares both their ends with a proxy's.
#[derive(Clone, Copy)]
pub struct RowRange(u32);

impl RowRange {
    /// Rows are compared modulo 65,536, which holds while two heights add up to under half of that.
    pub const MAX_HEIGHT: i32 = 16_384 * PX;

    #[inline(always)]
    #[expect(clippy::manual_rotate, reason = "`rotate_left` is a call into ROM")]
    pub const fn of(rows: u32) -> Self {
        Self((rows << 16 | rows >> 16).wrapping_sub(0xFFFF))
    }

    /// Whether the proxy shares a row with it. A borrow between the halves may add one row more.
    #[inline(always)]
    pub const fn crosses(self, proxy: Proxy) -> bool {
        proxy.rows.wrapping_sub(self.0) & 0x8000_8000 == 0x8000
    }
}

/// What is known of all the proxies together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, State)]
pub struct ProxyStats {
    /// How many bodies there are, and so how many proxies are in use.
    pub count: u16,
    /// No body has been wider than this since the level was loaded, in pixels.
    pub max_width: u16,
    pub characters: u16,
}

impl ProxyStats {
    pub const EMPTY: Self = Self { count: 0, max_width: 0, characters: 0 };
}
