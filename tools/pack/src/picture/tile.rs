//! Tiles of 8×8 pixels, each kept once whichever way round it is used.

use std::collections::HashMap;

/// A pixel that shows what is behind it. All others are 15-bit colours.
pub const CLEAR: u16 = 0x8000;

pub type Pixels = [u16; 64];

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    /// One, unless it is animated.
    pub frames: Vec<Pixels>,
    /// The tick of the cycle before which each frame ends. Empty unless it is animated.
    pub ends: Vec<u32>,
}

impl Tile {
    pub fn colours(&self) -> impl Iterator<Item = u16> {
        self.frames.iter().flatten().copied().filter(|&pixel| pixel != CLEAR)
    }

    fn flipped(&self, flips: u32) -> Self {
        let mask = [0, 7, 56, 63][flips as usize];
        let flip = |pixels: &Pixels| std::array::from_fn(|at| pixels[at ^ mask]);
        Self { frames: self.frames.iter().map(flip).collect(), ends: self.ends.clone() }
    }
}

/// A tile of a [`TileSet`], and which way round it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    pub const BLANK: Self = Self(0);

    pub const fn tile(self) -> usize {
        self.0 as usize >> 2
    }

    /// Its flips, where a map entry has them.
    pub const fn flip_bits(self) -> u16 {
        (self.0 as u16 & 3) << 10
    }

    /// Flipped once more: left to right for axis 0, and top to bottom for axis 1.
    pub const fn mirrored(self, axis: usize) -> Self {
        if self.tile() == 0 { self } else { Self(self.0 ^ 1 << axis) }
    }
}

/// Distinct tiles, in the order they were first met. The first is blank.
pub struct TileSet {
    pub tiles: Vec<Tile>,
    indices: HashMap<Tile, u32>,
}

impl TileSet {
    pub fn new() -> Self {
        let blank = Tile { frames: vec![[CLEAR; 64]], ends: Vec::new() };
        Self { tiles: vec![blank.clone()], indices: HashMap::from([(blank, 0)]) }
    }

    pub fn add(&mut self, mut tile: Tile) -> Cell {
        if tile.frames.iter().all(|frame| *frame == tile.frames[0]) {
            tile.frames.truncate(1);
            tile.ends.clear();
        }
        // A tile is kept the way it was first drawn, which deflates best beside its neighbours.
        for flips in 0..4 {
            if let Some(index) = self.indices.get(&tile.flipped(flips)) {
                return Cell(index << 2 | flips);
            }
        }
        let index = self.tiles.len() as u32;
        self.indices.insert(tile.clone(), index);
        self.tiles.push(tile);
        Cell(index << 2)
    }
}
