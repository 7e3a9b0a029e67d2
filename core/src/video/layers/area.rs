//! Rectangles of a layer's cells, and how they divide into chunks.

/// The side of a chunk in cells: that of a hardware map, so a cell has the same place in both.
pub const CHUNK: i32 = 32;

/// A rectangle of a layer's cells or chunks, without its right and bottom edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    #[inline(always)]
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    #[inline(always)]
    pub const fn width(&self) -> i32 {
        self.right - self.left
    }

    #[inline(always)]
    pub const fn height(&self) -> i32 {
        self.bottom - self.top
    }

    #[inline(always)]
    pub const fn is_empty(&self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    #[inline(always)]
    pub const fn cells(&self) -> u32 {
        if self.is_empty() { 0 } else { (self.width() * self.height()) as u32 }
    }

    #[inline(always)]
    pub const fn contains(&self, column: i32, row: i32) -> bool {
        self.left <= column && column < self.right && self.top <= row && row < self.bottom
    }

    #[inline(always)]
    pub const fn grown(&self, by: i32) -> Self {
        Self::new(self.left - by, self.top - by, self.width() + 2 * by, self.height() + 2 * by)
    }

    /// What the two share, which may be empty.
    #[inline(always)]
    pub fn within(&self, other: &Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least that holds both.
    pub fn joined(&self, other: &Self) -> Self {
        if self.is_empty() {
            return *other;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Visits what is left of it without `hole`, which lies inside it, in up to four parts.
    #[inline(always)]
    pub fn around(&self, hole: &Self, mut visit: impl FnMut(&Self)) {
        if hole.is_empty() {
            return visit(self);
        }
        if self.top < hole.top {
            visit(&Self { bottom: hole.top, ..*self });
        }
        if hole.bottom < self.bottom {
            visit(&Self { top: hole.bottom, ..*self });
        }
        if self.left < hole.left {
            visit(&Self { left: self.left, right: hole.left, ..*hole });
        }
        if hole.right < self.right {
            visit(&Self { left: hole.right, right: self.right, ..*hole });
        }
    }

    /// Visits its part in each chunk.
    #[inline(always)]
    pub fn pieces(&self, mut visit: impl FnMut(&Self)) {
        let mut top = self.top;
        while top < self.bottom {
            let bottom = self.bottom.min((top | (CHUNK - 1)) + 1);
            let mut left = self.left;
            while left < self.right {
                let right = self.right.min((left | (CHUNK - 1)) + 1);
                visit(&Self { left, top, right, bottom });
                left = right;
            }
            top = bottom;
        }
    }

    /// The chunks that these cells are in.
    #[inline(always)]
    pub const fn chunks(&self) -> Self {
        const SHIFT: u32 = CHUNK.ilog2();
        Self {
            left: self.left >> SHIFT,
            top: self.top >> SHIFT,
            right: (self.right + CHUNK - 1) >> SHIFT,
            bottom: (self.bottom + CHUNK - 1) >> SHIFT,
        }
    }

    /// Where its first cell is in a chunk, and in a hardware map.
    #[inline(always)]
    pub const fn first(&self) -> usize {
        ((self.top & (CHUNK - 1)) * CHUNK + (self.left & (CHUNK - 1))) as usize
    }

    /// Each column and row, row by row.
    pub fn iter(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom)
            .flat_map(move |row| (self.left..self.right).map(move |it| (it, row)))
    }
}
