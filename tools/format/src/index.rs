//! The pack's two tables of all its levels: where each object is, and where each level lies.

use std::collections::HashMap;

use destructure_engine::assets::{AssetId, LevelId};
use destructure_engine::level::ObjectId;
use destructure_engine::state::State;

/// Gathers the record that finds an object by its stable id.
#[derive(Clone, Debug, Default)]
pub struct ObjectsWriter {
    rows: Vec<[u32; 3]>,
}

impl ObjectsWriter {
    /// Adds the object that starts `offset` bytes into its level's objects.
    pub fn add(&mut self, id: ObjectId, level: LevelId, offset: usize) {
        self.rows.push([id.to_bits(), level.key(), offset as u32]);
    }

    /// The record, unless there are no objects. Of those with one id, the first is kept.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        self.rows.sort_by_key(|row| row[0]);
        self.rows.dedup_by_key(|row| row[0]);
        table(&self.rows)
    }
}

/// Where a level lies in its world.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// The level. It may have only one site in a pack.
    pub level: LevelId,
    /// Its top-left corner, in pixels from anywhere.
    pub corner: [i64; 2],
    /// Its width and height in pixels.
    pub size: [u32; 2],
    /// Only levels of one depth are neighbours.
    pub depth: i32,
}

/// Why a world cannot be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldError {
    /// It has a side of this many pixels, which is over [`WorldsWriter::MOST_SIDE`].
    TooLarge(u64),
    /// Its levels lie in a heap, so that over a million pairs of them touch.
    TooCrowded,
}

/// Gathers the record that places levels in worlds.
#[derive(Clone, Debug, Default)]
pub struct WorldsWriter {
    levels: Vec<Placed>,
    worlds: u32,
}

#[derive(Clone, Debug)]
struct Placed {
    key: u32,
    world: u32,
    depth: i32,
    min: [u32; 2],
    max: [u32; 2],
    /// Their keys.
    neighbours: Vec<u32>,
}

impl WorldsWriter {
    /// The longest side of a world, in pixels: what a `Fix` holds, less room to stray outside.
    pub const MOST_SIDE: u64 = 500_000;

    /// Adds a world, moved so that its top-left corner is the origin. Gives its size.
    pub fn add(&mut self, sites: &[Site]) -> Result<[u32; 2], WorldError> {
        let origin = [0, 1].map(|axis| sites.iter().map(|it| it.corner[axis]).min().unwrap_or(0));
        let near = |site: &Site, axis: usize| site.corner[axis].abs_diff(origin[axis]);
        let far =
            |site: &Site, axis: usize| near(site, axis).saturating_add(site.size[axis].into());
        let size = [0, 1].map(|axis| sites.iter().map(|it| far(it, axis)).max().unwrap_or(0));
        if let Some(&side) = size.iter().find(|&&side| side > Self::MOST_SIDE) {
            return Err(WorldError::TooLarge(side));
        }

        let mut levels = Vec::from_iter(sites.iter().map(|site| Placed {
            key: site.level.key(),
            world: self.worlds,
            depth: site.depth,
            min: [0, 1].map(|axis| near(site, axis) as u32),
            max: [0, 1].map(|axis| far(site, axis) as u32),
            neighbours: Vec::new(),
        }));
        find_neighbours(&mut levels)?;
        self.levels.extend(levels);
        self.worlds += 1;
        Ok(size.map(|side| side as u32))
    }

    /// The record, unless there is no world.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        self.levels.sort_by_key(|level| level.key);
        let row_of = |key: &u32| self.levels.partition_point(|level| level.key < *key) as u32;
        let (mut rows, mut list) = (Vec::new(), Vec::new());
        for &Placed { key, world, depth, min, max, ref neighbours } in &self.levels {
            let first = list.len() as u32;
            list.extend(neighbours.iter().map(row_of));
            let (depth, end) = (depth.cast_unsigned(), list.len() as u32);
            rows.push([key, world, depth, min[0], min[1], max[0], max[1], first, end]);
        }
        let mut record = table(&rows)?;
        list.iter().for_each(|row| row.write(&mut record));
        Some(record)
    }
}

/// Only levels that share a square of a coarse grid are compared. Each list is in the levels' order.
fn find_neighbours(levels: &mut [Placed]) -> Result<(), WorldError> {
    const SQUARE: u32 = 512;
    const MOST_PAIRS: usize = 1_000_000;

    let (mut squares, mut pairs) = (HashMap::<_, Vec<usize>>::new(), 0);
    for this in 0..levels.len() {
        let Placed { key, depth, min, max, .. } = levels[this];
        let touches = |it: &Placed| (0..2).all(|n| it.min[n] <= max[n] && min[n] <= it.max[n]);
        let span = |axis: usize| min[axis] / SQUARE..=max[axis] / SQUARE;
        let mut found = Vec::new();
        for square in span(0).flat_map(|x| span(1).map(move |y| (depth, x, y))) {
            let earlier = squares.entry(square).or_default();
            found.extend(earlier.iter().copied().filter(|&other| touches(&levels[other])));
            earlier.push(this);
        }
        found.sort_unstable();
        found.dedup();
        pairs += found.len();
        if pairs > MOST_PAIRS {
            return Err(WorldError::TooCrowded);
        }
        levels[this].neighbours = found.iter().map(|&other| levels[other].key).collect();
        found.into_iter().for_each(|other| levels[other].neighbours.push(key));
    }
    Ok(())
}

fn table<const N: usize>(rows: &[[u32; N]]) -> Option<Vec<u8>> {
    let mut record = Vec::new();
    (rows.len() as u32).write(&mut record);
    rows.as_flattened().iter().for_each(|word| word.write(&mut record));
    (!rows.is_empty()).then_some(record)
}
