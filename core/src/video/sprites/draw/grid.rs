//! Divides a repainted frame into rows and columns, each cell of which is a hardware sprite.

use super::axis::Axis;
use crate::assets::AssetId;
use crate::video::sprites::format::Format;
use crate::video::sprites::oam::Stretch;
use crate::video::sprites::raster::{Resized, Segment, TileSource, hashed_key};
use crate::video::sprites::sheet::Sheet;
use crate::video::sprites::vram::TileCache;
use crate::video::{HEIGHT, WIDTH};

/// The most rows, or columns, that the screen can touch.
pub const MAX_STRIPS: usize = 10;

/// A row or a column.
#[derive(Clone, Copy)]
pub struct Strip {
    /// The pixels that it covers, counted from the sprite's position.
    pub start: i32,
    pub length: u8,
    pub is_on_screen: bool,
    /// The earliest segment that shows the same art.
    pub segment: Segment,
}

impl Strip {
    /// Whether their cells differ at most in their art.
    #[inline(always)]
    pub const fn has_shape_of(&self, other: &Self) -> bool {
        self.length == other.length && self.segment.length == other.segment.length
    }

    /// Whether their cells differ only in where they are.
    #[inline(always)]
    pub const fn repeats(&self, other: &Self) -> bool {
        self.segment.difference(other.segment) == 0 && self.is_on_screen == other.is_on_screen
    }

    #[inline(always)]
    pub const fn stretch(&self, side: i32, axis: &Axis) -> Stretch {
        let (used, length) = (self.segment.length as i32, self.length as i32);
        Stretch { side, used, start: self.start, length, flipped: axis.flipped }
    }
}

/// What a frame's art on the screen lacks in the tile cache.
#[derive(Clone, Copy)]
pub struct Lack {
    /// About how many cycles it takes to load.
    pub cost: u32,
    /// Whether none of the art is there.
    pub is_all: bool,
}

pub struct Grid {
    pub columns: heapless::Vec<Strip, MAX_STRIPS>,
    pub rows: heapless::Vec<Strip, MAX_STRIPS>,
    /// The pixel of the art that the first cell begins at.
    pub first: [i32; 2],
}

impl Grid {
    pub const fn new() -> Self {
        Self { columns: heapless::Vec::new(), rows: heapless::Vec::new(), first: [0; 2] }
    }

    /// Takes the strips that are on the screen with the sprite `at` a pixel of it, or else `all`.
    #[inline(never)]
    pub fn divide(&mut self, sheet: &Sheet, axes: &[Axis; 2], at: [i32; 2], all: bool) {
        for (index, strips) in [&mut self.columns, &mut self.rows].into_iter().enumerate() {
            let (axis, screen) = (&axes[index], [WIDTH, HEIGHT][index]);
            let [mut from, end] = axis.window;
            let mut near = axis.edge(from);
            strips.clear();
            while from < end {
                let to = from + axis.segment_at(from);
                let far = axis.edge(to);
                let (start, length) = axis.between(near, far);
                let is_on_screen = at[index] + start < screen && at[index] + start + length > 0;
                if is_on_screen || all {
                    if strips.is_empty() {
                        self.first[index] = from;
                    }
                    let [first, used, total] = [from, to - from, axis.art].map(|it| it as u16);
                    let segment = Segment { start: first, length: used, total };
                    let segment = segment.canonical(sheet.size[index], sheet.border[index]);
                    let _ =
                        strips.push(Strip { start, length: length as u8, is_on_screen, segment });
                }
                (from, near) = (to, far);
            }
        }
    }

    /// Whether a frame has the cell in the middle of what shows: a quick guess at the rest.
    pub fn has_middle(&self, sheet: &Sheet, frame: u16, tiles: &TileCache) -> bool {
        let middle = |strips: &[Strip]| {
            let mut shown = strips.iter().filter(|it| it.is_on_screen);
            shown.nth(shown.clone().count() / 2).map(|it| it.segment)
        };
        middle(&self.columns).zip(middle(&self.rows)).is_some_and(|(column, row)| {
            Cell::new(sheet, frame, [column, row]).find_shown(tiles).is_some()
        })
    }

    #[inline(never)]
    pub fn lack(&self, sheet: &Sheet, frame: u16, tiles: &TileCache) -> Lack {
        let mut lack = Lack { cost: 0, is_all: true };
        for row in distinct(&self.rows) {
            for column in distinct(&self.columns) {
                let cell = Cell::new(sheet, frame, [column.segment, row.segment]);
                match cell.find_shown(tiles) {
                    Some(_) => lack.is_all = false,
                    None => lack.cost += cell.cost(sheet),
                }
            }
        }
        lack
    }
}

/// Those that are on the screen, without the repeats of a nine-slice's middle.
#[inline(always)]
fn distinct(strips: &[Strip]) -> impl Iterator<Item = &Strip> {
    let mut last = None;
    strips
        .iter()
        .filter(move |&it| it.is_on_screen && last.replace(it).is_none_or(|last| !it.repeats(last)))
}

/// The image of one cell.
pub struct Cell {
    /// Its key in the tile cache.
    pub key: u32,
    pub source: TileSource,
    lengths: [u16; 2],
}

impl Cell {
    #[inline(always)]
    pub fn new(sheet: &Sheet, frame: u16, segments: [Segment; 2]) -> Self {
        Self::with_margin(sheet, frame, segments, [0; 2])
    }

    /// One that has clear pixels before its art.
    #[inline(always)]
    pub fn with_margin(sheet: &Sheet, frame: u16, segments: [Segment; 2], margin: [u8; 2]) -> Self {
        let hash = segments.iter().fold(sheet.id.key() ^ u32::from(frame), |hash, it| {
            hash.rotate_left(13) ^ u32::from(it.start) << 16 ^ u32::from(it.total)
        });
        let source = TileSource::Resized(Resized { sheet: sheet.id, frame, segments, margin });
        Self { key: hashed_key(hash), source, lengths: segments.map(|it| it.length) }
    }

    #[inline(always)]
    pub const fn format(&self) -> Format {
        Format::holding(self.lengths[0] as i32, self.lengths[1] as i32)
    }

    #[inline(always)]
    pub fn find_shown(&self, tiles: &TileCache) -> Option<u8> {
        tiles.find_shown(self.key, &self.source)
    }

    /// About how many cycles it takes to paint and upload.
    #[inline(never)]
    pub const fn cost(&self, sheet: &Sheet) -> u32 {
        self.cost_in(self.format(), sheet)
    }

    /// The same, in a format that may be larger than it needs.
    #[inline(always)]
    pub const fn cost_in(&self, format: Format, sheet: &Sheet) -> u32 {
        match &self.source {
            TileSource::Resized(resized) => resized.cost(format, sheet),
            _ => 0,
        }
    }
}
