//! All that comes of one reading of a map's marks: the grid, the bodies and the things.

use std::collections::HashSet;

use destructure_engine::level::Tile as Cell;

use super::Options;
use super::grid::{Area, Grid};
use super::ground::Ground;
use super::marks::Marks;
use super::notes::Notes;
use super::objects::Sorted;
use super::{Map, tiles};
use crate::Diagnostic;

pub(super) struct Collision {
    pub grid: Grid,
    /// The rectangles that lie off the grid.
    pub bodies: Vec<(Area, Cell)>,
    pub objects: Sorted,
    /// The layer and the tile of whatever can be broken.
    pub breakable: HashSet<(usize, u32)>,
    pub notes: Notes,
    pub warnings: Vec<Diagnostic>,
}

impl Collision {
    pub fn of(map: &Map, marks: &Marks, options: &Options<'_>) -> Result<Self, Diagnostic> {
        let (mut ground, mut notes) = (Ground::new(map.size), Notes::default());
        let mut objects = Sorted::default();
        for (index, layer) in map.layers.iter().enumerate() {
            objects.add(layer, Some(index), marks, options, &mut ground, &mut notes)?;
        }
        let (markers, breakable) =
            tiles::add(map, marks, options.vocabulary, &mut ground, &mut notes)?;
        objects.add(&markers, None, marks, options, &mut ground, &mut notes)?;

        let mut warnings = Vec::new();
        let (grid, bodies) = ground.finish(&mut warnings);
        Ok(Self { grid, bodies, objects, breakable, notes, warnings })
    }

    /// The grid, with the cells that the bodies touch.
    pub fn with_bodies(&self) -> Grid {
        let mut all = self.grid.clone();
        self.bodies.iter().for_each(|&(area, kind)| all.fill(area, kind));
        all
    }
}
